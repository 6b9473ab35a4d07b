import { stat } from 'node:fs/promises';
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { runBatch } from '@engine/batch/batch';
import { openSource } from '@engine/source';
import { readCenters } from '@engine/tables/read-centers';
import { IMAGE_RECIPE, IMAGE_SETTINGS, type ImageRecipe } from '@shared/images/recipe';
import { IMAGE_OPTIONS } from '@shared/settings/image';
import type { Flag } from '@shared/settings/setting';
import { finish, storedRecipe } from './finish';
import { asksForFit, CENTERS_FLAG, fitFlags, settingsFrom, STABILITY_FLAG } from './fit-options';
import { flagsOf, isAnyGiven, UsageError, withGiven, type Given } from './flags';
import { batchSummary } from './image-summary';
import { outputFlags, OVERWRITE_FLAG, targetsFrom } from './outputs';
import type { Subcommand } from './subcommand';

const OUT_DIR_FLAG: Flag = {
  name: '--out-dir',
  argument: 'folder',
  help: 'segments and labels for each image, and shares.csv',
};
const SHARED_PALETTE_FLAG: Flag = { name: '--shared-palette', help: 'fit one palette to all the images' };

async function imageRecipe(job: Job, given: Given, base: ImageRecipe): Promise<ImageRecipe> {
  if (!asksForFit(given) && !isAnyGiven(IMAGE_OPTIONS, given)) return base;
  const centersPath = given.last(CENTERS_FLAG);
  const centers = centersPath === undefined ? null : await readCenters(job, centersPath, null);
  return {
    ...withGiven(IMAGE_OPTIONS, base, given),
    saved: null,
    settings: settingsFrom(given, base.settings, centers),
  };
}

const isFolder = async (path: string): Promise<boolean> => (await stat(path).catch(() => null))?.isDirectory() ?? false;

export const segment: Subcommand = {
  usage: 'segment <images...>',
  description: 'cluster the colours of images, of a folder of them, or of a project',
  flags: [
    ...fitFlags(IMAGE_SETTINGS, 'image'),
    ...flagsOf(IMAGE_OPTIONS, IMAGE_RECIPE),
    OUT_DIR_FLAG,
    SHARED_PALETTE_FLAG,
    ...outputFlags('image'),
  ],

  async run(job, paths, given) {
    const inputs = [...paths, ...given.all(CENTERS_FLAG)];
    const targets = await targetsFrom(given, 'image', inputs);
    if (paths.length === 1 && !given.has(OUT_DIR_FLAG) && !(await isFolder(paths[0]))) {
      const { source, work } = await openSource(job, paths[0]);
      if (source.kind !== 'image')
        throw new InputError(
          'wrong-kind',
          'This is not a PNG, JPEG, WebP, TIFF or GIF image. For a table, use sfumato cluster.',
        );
      const recipe = await imageRecipe(job, given, storedRecipe('image', work) ?? IMAGE_RECIPE);
      return finish(job, { source, work, recipe, targets, inputs }, given);
    }
    if (targets.length > 0 || given.has(STABILITY_FLAG))
      throw new UsageError(
        '--out, --labels, --layers and --stability are for one image. For a batch, use --out-dir alone.',
      );
    return batchSummary(
      await runBatch(job, {
        paths,
        recipe: await imageRecipe(job, given, IMAGE_RECIPE),
        palette: given.has(SHARED_PALETTE_FLAG) ? 'shared' : 'each',
        folder: given.last(OUT_DIR_FLAG) ?? null,
        overwrite: given.has(OVERWRITE_FLAG),
      }),
    );
  },
};
