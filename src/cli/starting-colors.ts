// `--centers` for images, whose columns are matched to the bands by name.
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { imagesIn } from '@engine/batch/inputs';
import type { ImageSource } from '@engine/images/image-source';
import { imageOnly, openSource } from '@engine/source';
import { readColors } from '@engine/tables/read-centers';
import type { ImageRecipe } from '@shared/images/recipe';

/** Of the first image that can be read. The batch itself tells of those that cannot. */
async function bandNamesAmong(job: Job, paths: string[], recipe: ImageRecipe): Promise<string[]> {
  for (const { path } of await imagesIn(paths, null, () => [])) {
    try {
      if (path) return (await imageOnly((await openSource(job, path)).source).picture(recipe)).bandNames;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return [];
}

/** `images` is the open image, or a batch's paths. */
export async function startingColors(
  job: Job,
  path: string,
  images: ImageSource | string[],
  recipe: ImageRecipe,
): Promise<number[][]> {
  const names = Array.isArray(images)
    ? await bandNamesAmong(job, images, recipe)
    : (await images.picture(recipe)).bandNames;
  return readColors(job, path, names);
}
