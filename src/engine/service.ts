// Everything that main may ask of the engine. The engine keeps no results: each call brings the one it is about.
import { InputError } from '@core/input-error';
import { sweep } from '@core/fit';
import type { Job } from '@core/job';
import { stabilityOf, USUAL_RESAMPLES } from '@core/measures/stability';
import type { engineCalls, Handlers, Overview } from '@shared/ipc/contract';
import type { BatchPalette, BatchReport } from '@shared/images/views';
import { AUTO_READING, IMAGE_RECIPE, type ImageRecipe, type Recipe } from '@shared/recipe';
import { sharesOf, type Result } from '@shared/result';
import { USUAL_REPORT, type ReportOptions, type Work } from '@shared/work';
import { compareRuns } from './compare';
import { checkNotInput, writeAtomically } from './files/disk';
import { readModel } from './files/model-file';
import { projectFile } from './files/project-file';
import { imagesIn, runBatch } from './batch/batch';
import { colorCloud, imageOverview, paintDraft, paintOriginal, paintResult, pixelAt } from './images/views';
import { reportHtml } from './outputs/report/report';
import { writeOutput, type Output } from './outputs/write';
import { imageOnly, openSource, tableOnly, type Source } from './source';
import { overviewOf } from './tables/overview';
import { readCenters } from './tables/read-centers';
import { membershipMap, plotOf } from './tables/views/plot';
import { profilesOf } from './tables/views/profiles';
import { findRow, rowPage } from './tables/views/row-list';

export interface Opened {
  name: string;
  overview: Overview;
  work: Work;
  isProject: boolean;
}

/** The window opens a table on its suggested count. */
async function firstWork(source: Source): Promise<Work> {
  const table = source.kind === 'table' && (await source.firstRecipe(AUTO_READING));
  const recipe: Recipe = table ? { ...table, settings: { ...table.settings, clusters: 'auto' } } : IMAGE_RECIPE;
  return { recipe, runs: [], shownId: null, report: USUAL_REPORT };
}

/** `steady` is a job that is never cancelled, for work that calls share. */
export function createService(steady: Job) {
  let opened: Source | null = null;
  const source = (): Source => {
    if (!opened) throw new InputError('nothing-open', 'No file is open.');
    return opened;
  };
  const analyse = (result: Result) => tableOnly(source()).analyse(result);
  const image = () => imageOnly(source());

  const report = (job: Job, result: Result, options: ReportOptions) => reportHtml(job, source(), result, options);

  const forThePage: Handlers<keyof typeof engineCalls, [Job]> = {
    reread: async (_, reading) => overviewOf(await tableOnly(source()).table(reading)),
    fit: (job, recipe) => source().fit(job, recipe),
    sweep: async (job, { recipe }, minClusters, maxClusters) =>
      sweep(job, await source().data(recipe), { ...recipe.settings, minClusters, maxClusters }),
    stability: async (job, { recipe, model, settings }) =>
      stabilityOf(job, await source().data(recipe), model, settings, USUAL_RESAMPLES),
    compare: (_, shown, other) => compareRuns(source(), shown, other),
    rowPage: async (_, result, ...query) => rowPage(await analyse(result), ...query),
    findRow: async (_, result, ...query) => findRow(await analyse(result), ...query),
    plot: async (_, result, ...query) => plotOf(await analyse(result), ...query),
    membershipMap: async (_, result, ...query) => membershipMap(await analyse(result), ...query),
    profiles: async (_, result) => profilesOf(await analyse(result)),
    original: (job, tile) => paintOriginal(job, image(), tile),
    paint: (job, ...query) => paintResult(job, image(), ...query),
    draft: (job, ...query) => paintDraft(job, image(), ...query),
    pixel: (_, ...query) => pixelAt(image(), ...query),
    colorCloud: (_, result) => colorCloud(image(), result),
  };

  return {
    ...forThePage,

    /** `known` is work that main kept. With `copyTo`, the data is also written there, to outlive its file. */
    open: async (_: Job, path: string, name: string, known: Work | null, copyTo: string | null): Promise<Opened> => {
      const { source: read, work: stored } = await openSource(steady, path, name);
      const work = known ?? stored ?? (await firstWork(read));
      const { recipe } = work;
      const overview =
        recipe.kind === 'table'
          ? overviewOf(await tableOnly(read).table(recipe.reading))
          : await imageOverview(imageOnly(read));
      if (copyTo) await writeAtomically(copyTo, [read.file.bytes]);
      opened = read;
      return { name: read.file.name, overview, work, isProject: stored !== null };
    },

    write: (job: Job, result: Result, output: Output) => writeOutput(job, source(), result, output),
    report,
    /** The same under another name, so that a new preview does not end it. */
    printableReport: report,
    withModel: async (_: Job, recipe: Recipe, path: string): Promise<Recipe> =>
      source().withModel(recipe, await readModel(path)),
    centers: (job: Job, path: string, features: string[]) => readCenters(job, path, features),

    saveProject: async (job: Job, work: Work, path: string, inputs: string[]): Promise<void> => {
      await checkNotInput(path, inputs);
      await writeAtomically(path, projectFile(job, source().file, work));
    },

    batch: async (
      job: Job,
      paths: string[],
      recipe: ImageRecipe,
      palette: BatchPalette,
      folder: string,
    ): Promise<BatchReport> => {
      const { done, failed } = await runBatch(job, await imagesIn(paths), recipe, palette, folder);
      const rows = done.map(({ name, result }) => ({
        name,
        names: result.names,
        colors: result.image?.palette.map(({ hex }) => hex) ?? [],
        shares: sharesOf(result),
      }));
      return { folder, done: rows, failed };
    },
  };
}

export type Service = ReturnType<typeof createService>;
