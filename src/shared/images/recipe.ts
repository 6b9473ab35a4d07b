import type { Settings } from '@core/settings';
import { UNADJUSTED } from '../settings/adjustments';
import { DEFAULT_SETTINGS } from '../settings/fit';
import { settingsSchema } from '../settings/fit-schemas';
import { IMAGE_OPTIONS } from '../settings/image';
import type { LightOptions } from '../settings/light';
import { shapeOf, usualValues } from '../settings/setting';
import { z } from '../zod';
import { imageModelSchema, type ImageModel } from './saved-model';
import { teachingSchema, type Teaching } from './teaching';

export const imageRecipeSchema = z.object({
  kind: z.literal('image'),
  ...shapeOf(IMAGE_OPTIONS),
  settings: settingsSchema,
  /** With a saved model, the recipe applies it and fits nothing. */
  saved: imageModelSchema.nullable(),
  /** With strokes, the classes are learnt from them, and nothing is clustered. */
  teaching: teachingSchema.nullable().default(null),
  /** Work that was saved in format 1 goes on reading the image as that format did. */
  isFormat1: z.boolean(),
  /** The same for format 2. */
  isFormat2: z.boolean(),
});
export type ImageRecipe = z.infer<typeof imageRecipeSchema>;

export const IMAGE_SETTINGS: Settings = {
  ...DEFAULT_SETTINGS,
  clusters: 5,
  method: 'fcm',
  maxClusters: 10,
};

/** For a recipe that is to read its image as this version does. */
export const CURRENT_READING = { isFormat1: false, isFormat2: false };

export const IMAGE_RECIPE: ImageRecipe = {
  kind: 'image',
  ...usualValues(IMAGE_OPTIONS),
  settings: IMAGE_SETTINGS,
  saved: null,
  teaching: null,
  ...CURRENT_READING,
};

/** What decides the values that are read from the file. */
export interface ImageReading {
  page: number;
  bands: number[] | null;
  isFormat1: boolean;
  isFormat2: boolean;
  /** Old work keeps its areas. An old model holds none, so it measures with the file's true pixel size. */
  keepsPixelSize: boolean;
}

export function readingOf({ page, bands, saved, isFormat1, isFormat2 }: ImageRecipe): ImageReading {
  const isOld = saved ? saved.image.isFormat1 : isFormat1;
  return {
    page,
    bands: bands ?? saved?.image.bands ?? null,
    // Format 1 had no choice of page or bands.
    isFormat1: isOld && page === 1 && bands === null,
    isFormat2: saved ? saved.image.isFormat2 : isFormat2,
    keepsPixelSize: isFormat2,
  };
}

/** Without a model there is no exposure to match, and a taught one matches it by itself. */
export const lightInForce = ({ flatten, matchExposure, saved }: ImageRecipe): LightOptions => ({
  flatten,
  matchExposure: matchExposure && saved !== null && !saved.classifier,
});

export const hasRegion = ({ regions, mask }: ImageRecipe): boolean => regions !== null || mask !== null;

export const applying = (recipe: ImageRecipe, saved: ImageModel): ImageRecipe => ({
  ...recipe,
  saved,
  smooth: saved.image.smooth,
  flatten: recipe.flatten || saved.image.flatten,
  ...UNADJUSTED,
  locked: null,
  teaching: null,
});

/** The recipe that learns from strokes, and goes on reading the image as any model that it applied did. */
export function teachingWith(recipe: ImageRecipe, teaching: Teaching): ImageRecipe {
  const { bands, isFormat1, isFormat2 } = readingOf(recipe);
  return { ...recipe, ...UNADJUSTED, bands, isFormat1, isFormat2, teaching, saved: null, smooth: false, locked: null };
}

/** The name of the file of strokes, if that is all that the recipe learns from. */
export function loneStrokeFile({ teaching, page }: ImageRecipe): string | null {
  if (!teaching || teaching.base || teaching.sheets.length > 1) return null;
  const [sheet] = teaching.sheets;
  return sheet.page === page && sheet.strokes.length === 0 ? (sheet.image?.name ?? null) : null;
}

/** What the strokes were painted on: its model, or else the clusters of the recipe's settings. */
export const withoutStrokes = (recipe: ImageRecipe): ImageRecipe =>
  recipe.teaching?.base ? applying(recipe, recipe.teaching.base) : { ...recipe, teaching: null };
