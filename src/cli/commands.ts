import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { stabilityOf, USUAL_RESAMPLES } from '@core/measures/stability';
import { DEFAULT_SETTINGS } from '@core/settings';
import { readModel } from '@engine/files/model-file';
import { imagesIn, runBatch } from '@engine/batch/batch';
import { openSource, type Source } from '@engine/source';
import { readCenters } from '@engine/tables/read-centers';
import { requireColumns } from '@engine/tables/roles';
import type { TableSource } from '@engine/tables/table-source';
import {
  IMAGE_RECIPE,
  IMAGE_SETTINGS,
  imageRecipeSchema,
  type ImageRecipe,
  type Recipe,
  type TableRecipe,
} from '@shared/recipe';
import { checked, inlineCenters, namesFrom, readingFrom, settingsFrom, UsageError, type Flags } from './options';
import { targetsFrom, writeTargets, type Target } from './outputs';
import { jsonBatch, jsonSummary, textBatch, textSummary } from './summary';

/** What to print, and any files of a batch that failed. */
export interface Printout {
  json: object;
  text: string;
  failures: string[];
}

const inputsOf = (flags: Flags, ...paths: string[]): string[] =>
  flags.centers === undefined ? paths : [...paths, flags.centers];
const startOf = ({ start }: Flags): number[][] | null => (start === undefined ? null : inlineCenters(start));

async function finish(
  job: Job,
  source: Source,
  recipe: Recipe,
  targets: Target[],
  flags: Flags,
  inputs: string[],
): Promise<Printout> {
  const fitted = await source.fit(job, recipe);
  const stability = flags.stability
    ? await stabilityOf(job, await source.data(recipe), fitted.model, fitted.settings, USUAL_RESAMPLES)
    : null;
  const result = { ...fitted, stability };
  await writeTargets(job, source, result, targets, flags, inputs);
  return { json: jsonSummary(result), text: textSummary(result), failures: [] };
}

/** The suggested roles, with those that the flags name in their place. */
async function tableRecipe(source: TableSource, flags: Flags): Promise<TableRecipe> {
  const recipe = await source.firstRecipe(readingFrom(flags));
  const table = await source.table(recipe.reading);
  const placeOf = (name: string | undefined): number | null =>
    name === undefined ? null : requireColumns(table, [name])[0];
  const [label, weight] = [placeOf(flags.label), placeOf(flags.weight)];
  const features =
    flags.columns === undefined
      ? recipe.roles.features.filter((k) => k !== label && k !== weight)
      : requireColumns(table, namesFrom(flags.columns));
  const unlessTaken = (k: number | null): number | null =>
    k === null || k === weight || features.includes(k) ? null : k;
  return {
    ...recipe,
    roles: {
      features,
      weight,
      rowName: unlessTaken(recipe.roles.rowName),
      knownClass: label ?? unlessTaken(recipe.roles.knownClass),
    },
  };
}

export async function cluster(job: Job, path: string, flags: Flags): Promise<Printout> {
  const usual = settingsFrom(flags, DEFAULT_SETTINGS, startOf(flags));
  const { decimal } = readingFrom(flags);
  const inputs = inputsOf(flags, path);
  const targets = await targetsFrom(flags, 'table', inputs);
  const { source } = await openSource(job, path);
  if (source.kind !== 'table')
    throw new InputError('wrong-kind', 'This is an image, not a table. Use sfumato segment.');
  const recipe = await tableRecipe(source, flags);
  const { columns } = await source.table(recipe.reading);
  const features = recipe.roles.features.map((k) => columns[k].name);
  const settings =
    flags.centers === undefined
      ? usual
      : settingsFrom(flags, DEFAULT_SETTINGS, await readCenters(job, flags.centers, features, decimal));
  return finish(job, source, { ...recipe, settings }, targets, flags, inputs);
}

async function imageRecipe(job: Job, flags: Flags): Promise<ImageRecipe> {
  const centers = flags.centers === undefined ? startOf(flags) : await readCenters(job, flags.centers, null);
  const settings = settingsFrom(flags, IMAGE_SETTINGS, centers);
  return checked(imageRecipeSchema, {
    ...IMAGE_RECIPE,
    settings,
    colorSpace: flags.colorSpace ?? IMAGE_RECIPE.colorSpace,
    smooth: flags.smooth ?? false,
  });
}

export async function segment(job: Job, given: string[], flags: Flags): Promise<Printout> {
  const recipe = await imageRecipe(job, flags);
  const paths = await imagesIn(given);
  const inputs = inputsOf(flags, ...paths);
  const targets = await targetsFrom(flags, 'image', inputs);
  if (paths.length === 1 && paths[0] === given[0] && flags.outDir === undefined) {
    const { source } = await openSource(job, paths[0]);
    if (source.kind !== 'image')
      throw new InputError(
        'wrong-kind',
        'This is not a PNG, JPEG, WebP, TIFF or GIF image. For a table, use sfumato cluster.',
      );
    return finish(job, source, recipe, targets, flags, inputs);
  }
  if (targets.length > 0 || flags.stability)
    throw new UsageError(
      '--out, --labels, --layers and --stability are for one image. For a batch, use --out-dir alone.',
    );
  const batch = await runBatch(job, paths, recipe, flags.sharedPalette ? 'shared' : 'each', flags.outDir ?? null);
  return {
    json: jsonBatch(batch),
    text: textBatch(batch),
    failures: batch.failed.map(({ name, message }) => `${name}: ${message}`),
  };
}

export async function predict(job: Job, modelPath: string, path: string, flags: Flags): Promise<Printout> {
  const saved = await readModel(modelPath);
  const { source } = await openSource(job, path);
  const inputs = [modelPath, path];
  const targets = await targetsFrom(flags, source.kind, inputs);
  const recipe = await source.withModel(
    source.kind === 'table' ? await tableRecipe(source, flags) : IMAGE_RECIPE,
    saved,
  );
  return finish(job, source, recipe, targets, flags, inputs);
}
