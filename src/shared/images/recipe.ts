import type { Settings } from '@core/settings';
import { DEFAULT_SETTINGS, settingsSchema } from '../settings/fit';
import { IMAGE_OPTIONS } from '../settings/image';
import { shapeOf, usualValues } from '../settings/setting';
import { z } from '../zod';
import { imageModelSchema, type ImageModel } from './saved-model';

export const imageRecipeSchema = z.object({
  kind: z.literal('image'),
  ...shapeOf(IMAGE_OPTIONS),
  settings: settingsSchema,
  /** With a saved model, the recipe applies it and fits nothing. */
  saved: imageModelSchema.nullable(),
  /** Work that was saved in format 1 goes on reading the image as that format did. */
  isFormat1: z.boolean(),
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
  isFormat1: false,
};

/** What decides the values that are read from the file. */
export interface ImageReading {
  page: number;
  bands: number[] | null;
  isFormat1: boolean;
}

export function readingOf({ page, bands, saved, isFormat1 }: ImageRecipe): ImageReading {
  const isOld = saved ? saved.image.isFormat1 : isFormat1;
  // Format 1 had no choice of page or bands.
  return { page, bands: bands ?? saved?.image.bands ?? null, isFormat1: isOld && page === 1 && bands === null };
}

export const hasRegion = ({ regions, mask }: ImageRecipe): boolean => regions !== null || mask !== null;

export const applying = (recipe: ImageRecipe, saved: ImageModel): ImageRecipe => ({
  ...recipe,
  saved,
  smooth: saved.image.smooth,
  locked: null,
});
