import { stat } from 'node:fs/promises';
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { runBatch } from '@engine/batch/batch';
import { readModel } from '@engine/files/model-file';
import { openSource } from '@engine/source';
import { readCenters } from '@engine/tables/read-centers';
import { applying, IMAGE_RECIPE, IMAGE_SETTINGS, type ImageRecipe } from '@shared/images/recipe';
import { ofKind } from '@shared/of-kind';
import { COLOR_OPTIONS, PIXEL_OPTIONS } from '@shared/settings/image';
import type { Flag } from '@shared/settings/setting';
import { finish, storedRecipe } from './finish';
import { asksForFit, CENTERS_FLAG, fitFlags, settingsFrom, STABILITY_FLAG } from './fit-options';
import { flagsOf, isAnyGiven, UsageError, withGiven, type Given } from './flags';
import { asUsageError, classChoice, maskPaths, MEASURING_FLAGS, withMeasuring } from './image-options';
import { batchSummary } from './image-summary';
import { outputFlags, OVERWRITE_FLAG, targetsFrom } from './outputs';
import type { Subcommand } from './subcommand';

const OUT_DIR_FLAG: Flag = {
  name: '--out-dir',
  argument: 'folder',
  help: 'pictures of each image, tables of all their shares, a contact sheet and the model',
};
const SHARED_PALETTE_FLAG: Flag = { name: '--shared-palette', help: 'fit one palette to all the images' };
const ALL_PAGES_FLAG: Flag = { name: '--all-pages', help: 'a batch of every page of a stack, with one palette' };
const MODEL_FLAG: Flag = { name: '--model', argument: 'file', help: "a saved model or a project's, in place of a fit" };

async function imageRecipe(job: Job, given: Given, stored: ImageRecipe): Promise<ImageRecipe> {
  const base = await withMeasuring(job, stored, given);
  const [modelPath, centersPath] = [given.last(MODEL_FLAG), given.last(CENTERS_FLAG)];
  const isFit = asksForFit(given) || isAnyGiven(COLOR_OPTIONS, given);
  if (modelPath !== undefined) {
    if (isFit) throw new UsageError('With --model nothing is fitted, so leave out the settings of a fit.');
    return applying(base, ofKind('image', await readModel(modelPath)));
  }
  if (!isFit) return base;
  const centers = centersPath === undefined ? null : await readCenters(job, centersPath, null);
  return {
    ...withGiven(COLOR_OPTIONS, base, given),
    saved: null,
    settings: settingsFrom(given, base.settings, centers),
  };
}

const isFolder = async (path: string): Promise<boolean> => (await stat(path).catch(() => null))?.isDirectory() ?? false;

export const segment: Subcommand = {
  usage: 'segment <images...>',
  description: 'cluster and measure images, a folder of them, or a project',
  flags: [
    ...fitFlags(IMAGE_SETTINGS, 'image'),
    ...flagsOf(COLOR_OPTIONS, IMAGE_RECIPE),
    ...MEASURING_FLAGS,
    OUT_DIR_FLAG,
    SHARED_PALETTE_FLAG,
    ALL_PAGES_FLAG,
    MODEL_FLAG,
    ...outputFlags('image'),
  ],

  async run(job, paths, given) {
    const others = [...given.all(CENTERS_FLAG), ...maskPaths(given)];
    const inputs = [...paths, ...others, ...given.all(MODEL_FLAG)];
    const [targets, classes] = [await targetsFrom(given, 'image', inputs), classChoice(given)];
    const isEveryPage = given.has(ALL_PAGES_FLAG);
    if (paths.length === 1 && !given.has(OUT_DIR_FLAG) && !isEveryPage && !(await isFolder(paths[0]))) {
      const { source, work } = await openSource(job, paths[0]);
      if (source.kind !== 'image')
        throw new InputError(
          'wrong-kind',
          'This is not a PNG, JPEG, WebP, TIFF or GIF image. For a table, use sfumato cluster.',
        );
      const recipe = await imageRecipe(job, given, storedRecipe('image', work) ?? IMAGE_RECIPE);
      return finish(job, { source, work, recipe, targets, inputs }, given);
    }
    if (targets.some(({ format }) => format !== 'objects') || given.has(STABILITY_FLAG))
      throw new UsageError(
        '--out, --labels, --layers, --overlay, --measurements and --stability are for one image. For a batch, use --out-dir.',
      );
    if (isEveryPage && given.has(PIXEL_OPTIONS.page.flag))
      throw new UsageError('Give --page or --all-pages, not both.');
    const batch = runBatch(job, {
      paths,
      classes,
      isEveryPage,
      inputs: others,
      recipe: await imageRecipe(job, given, IMAGE_RECIPE),
      palette: given.has(SHARED_PALETTE_FLAG) ? 'shared' : 'each',
      folder: given.last(OUT_DIR_FLAG) ?? null,
      objects: targets.at(0) ?? null,
      hasPdf: false,
      overwrite: given.has(OVERWRITE_FLAG),
    });
    return batchSummary(await batch.catch(asUsageError));
  },
};
