import { extname } from 'node:path';
import { dequal } from 'dequal';
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { runBatch, type BatchRequest } from '@engine/batch/batch';
import { isFolder } from '@engine/files/disk';
import { readModel } from '@engine/files/model-file';
import type { ImageSource } from '@engine/images/image-source';
import { imageOnly, openSource } from '@engine/source';
import { afterAdjustments } from '@shared/images/adjustment';
import { isByRegion } from '@shared/images/by-region';
import { extentOf } from '@shared/images/named-classes';
import { applying, CURRENT_READING, IMAGE_RECIPE, IMAGE_SETTINGS, type ImageRecipe } from '@shared/images/recipe';
import { imageModelOf } from '@shared/images/result';
import { taughtClassesOf, TEACH_FLAG } from '@shared/images/teaching';
import { ofKind } from '@shared/of-kind';
import { COLOR_OPTIONS, MEASURE_OPTIONS, PIXEL_OPTIONS } from '@shared/settings/image';
import { UNADJUSTED } from '@shared/settings/adjustments';
import { LIGHT_OPTIONS } from '@shared/settings/light';
import { OBJECT_OPTIONS } from '@shared/settings/objects';
import type { Flag } from '@shared/settings/setting';
import type { Work } from '@shared/work';
import { COLOR_FLAG, colorChoices } from './annotation-options';
import { finish, storedRecipe } from './finish';
import { asksForFit, CENTERS_FLAG, fitFlags, settingsFrom, STABILITY_FLAG } from './fit-options';
import { flagsOf, isAnyGiven, UsageError, withGiven, type Given } from './flags';
import { asUsageError, classChoice, maskPaths, MEASURING_FLAGS, withMeasuring } from './image-options';
import { namedRun, withAllClassesLost } from './image-project';
import { batchSummary, noRegions } from './image-summary';
import { outputFlags, OVERWRITE_FLAG, targetsFrom } from './outputs';
import { startingColors } from './starting-colors';
import { checkStrokeCount, strokePaths, taughtOnEach, withStrokes } from './stroke-options';
import { defaultCountRemarks, withRemarks } from './remarks';
import type { Printout, Subcommand } from './subcommand';

const OUT_DIR_FLAG: Flag = {
  name: '--out-dir',
  argument: 'folder',
  help: 'pictures of each image, tables of all their shares, a contact sheet and the model',
};
const SHARED_PALETTE_FLAG: Flag = { name: '--shared-palette', help: 'fit one model to all the images (default)' };
const EACH_FLAG: Flag = { name: '--each', help: 'fit each image of a batch alone, so that no two can be compared' };
const ALL_PAGES_FLAG: Flag = { name: '--all-pages', help: 'a batch of every page of a stack' };
const MATCH_FLAG = LIGHT_OPTIONS.matchExposure.flag;
const MODEL_FLAG: Flag = { name: '--model', argument: 'file', help: "a saved model or a project's, in place of a fit" };

/** A project's named classes are only measured, in a batch or another extent, unless a flag asks for a new fit. */
async function imageRecipe(
  job: Job,
  given: Given,
  work: Work | null,
  images: ImageSource | string[],
): Promise<ImageRecipe> {
  const isBatch = Array.isArray(images);
  const stored = storedRecipe('image', work) ?? IMAGE_RECIPE;
  const base = await withMeasuring(job, stored, given);
  const [modelPath, centersPath] = [given.last(MODEL_FLAG), given.last(CENTERS_FLAG)];
  const isFit = asksForFit(given) || isAnyGiven(COLOR_OPTIONS, given);
  const isTeaching = given.has(TEACH_FLAG);
  if (isTeaching && (isFit || given.has(EACH_FLAG) || given.has(STABILITY_FLAG)))
    throw new UsageError(
      'With --teach nothing is clustered, so leave out the settings of a fit. To paint on top of clusters, save their model and give it with --model.',
    );
  if (modelPath !== undefined) {
    if (isFit) throw new UsageError('With --model nothing is fitted, so leave out the settings of a fit.');
    return applying(base, ofKind('image', await readModel(modelPath)));
  }
  if (isBatch && (given.has(EACH_FLAG) || given.has(SHARED_PALETTE_FLAG)) && !isFit && !isTeaching)
    return { ...base, saved: null, teaching: null };
  if (!isFit) {
    const named = namedRun(work);
    const isElsewhere = isBatch || !dequal(base, stored);
    // Strokes stay with their image, and take along the names that their classes have been given since.
    if (base.teaching && named && !isBatch)
      return isElsewhere || isTeaching
        ? { ...base, teaching: { ...base.teaching, classes: taughtClassesOf(named) } }
        : base;
    if (isTeaching && !named?.classifier) return { ...base, saved: null };
    const hasSameBands = stored.saved !== null || dequal(base.bands, stored.bands);
    return named && isElsewhere && hasSameBands ? applying(base, imageModelOf(named)) : base;
  }
  const asked = { ...withGiven(COLOR_OPTIONS, { ...base, ...UNADJUSTED }, given), saved: null, teaching: null };
  const centers = centersPath === undefined ? null : await startingColors(job, centersPath, images, asked);
  return afterAdjustments(base, { ...asked, settings: settingsFrom(given, base.settings, centers) });
}

/** A project among the paths is to the batch what the open image is in the window. */
async function measureBatch(
  job: Job,
  paths: string[],
  given: Given,
  files: Pick<BatchRequest, 'inputs' | 'objects' | 'labels'>,
): Promise<Printout> {
  const classes = classChoice(given);
  if (
    given.has(EACH_FLAG) &&
    (classes || [COLOR_FLAG, MODEL_FLAG, SHARED_PALETTE_FLAG, MATCH_FLAG].some((flag) => given.has(flag)))
  )
    throw new UsageError(
      '--class, --background, --color, --model, --match-exposure and --shared-palette need one model for all the images, so leave out --each.',
    );
  if (given.has(OBJECT_OPTIONS.removedObjects.flag))
    throw new UsageError('--remove-object is for one image, and not for a batch.');
  const projectPath = paths.find((path) => extname(path).toLowerCase() === '.sfumato');
  const project = projectPath === undefined ? null : await openSource(job, projectPath);
  const image = project && imageOnly(project.source);
  const asked = await imageRecipe(job, given, project?.work ?? null, paths);
  if (given.has(MEASURE_OPTIONS.byRegion.flag) && !isByRegion(asked)) throw noRegions();
  const recipe = await taughtOnEach(job, asked, paths, strokePaths(given));
  const request: BatchRequest = {
    ...files,
    paths,
    classes,
    colors: colorChoices(given),
    recipe: {
      ...recipe,
      ...extentOf(project ? await withMeasuring(job, IMAGE_RECIPE, given) : recipe),
      ...CURRENT_READING,
    },
    openExtent: project && extentOf(recipe),
    palette: given.has(EACH_FLAG) ? 'each' : 'shared',
    isEveryPage: given.has(ALL_PAGES_FLAG),
    folder: given.last(OUT_DIR_FLAG) ?? null,
    hasPdf: false,
    overwrite: given.has(OVERWRITE_FLAG),
  };
  const batch = await runBatch(job, request, image).catch(asUsageError);
  const named = namedRun(project?.work ?? null);
  const done =
    named && !recipe.saved && !classes
      ? batch.done.map((own) => ({ ...own, result: withAllClassesLost(own.result, named) }))
      : batch.done;
  return withRemarks(batchSummary({ ...batch, done }), project ? [] : defaultCountRemarks(given, recipe));
}

export const segment: Subcommand = {
  usage: 'segment <images...>',
  description: 'cluster and measure images, a folder of them, or a project',
  flags: [
    ...fitFlags(IMAGE_SETTINGS, 'image'),
    ...flagsOf(COLOR_OPTIONS, IMAGE_RECIPE),
    TEACH_FLAG,
    ...MEASURING_FLAGS,
    OUT_DIR_FLAG,
    SHARED_PALETTE_FLAG,
    EACH_FLAG,
    ALL_PAGES_FLAG,
    MODEL_FLAG,
    ...outputFlags('image'),
  ],

  async run(job, paths, given) {
    const others = [...given.all(CENTERS_FLAG), ...maskPaths(given), ...strokePaths(given)];
    checkStrokeCount(given, paths.length);
    const inputs = [...paths, ...others, ...given.all(MODEL_FLAG)];
    const targets = await targetsFrom(given, 'image', inputs);
    const isEveryPage = given.has(ALL_PAGES_FLAG);
    if (paths.length === 1 && !given.has(OUT_DIR_FLAG) && !isEveryPage && !(await isFolder(paths[0]))) {
      const { source, work } = await openSource(job, paths[0]);
      if (source.kind !== 'image')
        throw new InputError(
          'wrong-kind',
          'This is not a PNG, JPEG, WebP, TIFF or GIF image. For a table, use sfumato cluster.',
        );
      const [asked, strokes] = [await imageRecipe(job, given, work, source), given.last(TEACH_FLAG)];
      const recipe = strokes === undefined ? asked : await withStrokes(job, asked, strokes);
      if (given.has(MATCH_FLAG) && !recipe.saved)
        throw new UsageError('--match-exposure needs a model or a batch, whose exposure is then matched.');
      return finish(job, { source, work, recipe, targets, inputs }, given);
    }
    const [objects, labels] = ['objects', isEveryPage && 'labelsTiff'].map((wanted) =>
      targets.find(({ format }) => format === wanted),
    );
    if (targets.some((target) => target !== objects && target !== labels) || given.has(STABILITY_FLAG))
      throw new UsageError(
        '--out, --labels, --layers, --overlay, --measurements and --stability are for one image. For a batch, use --out-dir. A stack’s labels go to a .tif file.',
      );
    if (isEveryPage && given.has(PIXEL_OPTIONS.page.flag))
      throw new UsageError('Give --page or --all-pages, not both.');
    return measureBatch(job, paths, given, { inputs: others, objects: objects ?? null, labels });
  },
};
