// The part of `predict` that is about images.
import type { Job } from '@core/job';
import type { ImageSource } from '@engine/images/image-source';
import { IMAGE_RECIPE, type ImageRecipe } from '@shared/images/recipe';
import type { ImageModel } from '@shared/images/saved-model';
import type { Given } from './flags';
import { MEASURING_FLAGS, withMeasuring } from './image-options';

export const IMAGE_PREDICT_FLAGS = MEASURING_FLAGS;

export const imageRecipeApplying = async (
  job: Job,
  source: ImageSource,
  saved: ImageModel,
  given: Given,
  stored: ImageRecipe | null,
): Promise<ImageRecipe> => source.withModel(await withMeasuring(job, stored ?? IMAGE_RECIPE, given), saved);
