// The part of `predict` that is about images.
import type { Job } from '@core/job';
import type { ImageSource } from '@engine/images/image-source';
import { IMAGE_RECIPE, type ImageRecipe } from '@shared/images/recipe';
import type { ImageModel } from '@shared/images/saved-model';
import type { Flag } from '@shared/settings/setting';
import type { Given } from './flags';

export const IMAGE_PREDICT_FLAGS: Flag[] = [];

export const imageRecipeApplying = (
  _job: Job,
  source: ImageSource,
  saved: ImageModel,
  _given: Given,
  stored: ImageRecipe | null,
): Promise<ImageRecipe> => source.withModel(stored ?? IMAGE_RECIPE, saved);
