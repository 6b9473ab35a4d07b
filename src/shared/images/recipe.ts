import type { Settings } from '@core/settings';
import { DEFAULT_SETTINGS, settingsSchema } from '../settings/fit';
import { IMAGE_OPTIONS } from '../settings/image';
import { shapeOf, usualValues } from '../settings/setting';
import { z } from '../zod';
import { imageModelSchema } from './saved-model';

export const imageRecipeSchema = z.object({
  kind: z.literal('image'),
  ...shapeOf(IMAGE_OPTIONS),
  settings: settingsSchema,
  /** With a saved model, the recipe applies it and fits nothing. */
  saved: imageModelSchema.nullable(),
});
export type ImageRecipe = z.infer<typeof imageRecipeSchema>;

export const IMAGE_SETTINGS: Settings = {
  ...DEFAULT_SETTINGS,
  clusters: 5,
  scale: 'none',
  method: 'fcm',
  maxClusters: 10,
};

export const IMAGE_RECIPE: ImageRecipe = {
  kind: 'image',
  ...usualValues(IMAGE_OPTIONS),
  settings: IMAGE_SETTINGS,
  saved: null,
};
