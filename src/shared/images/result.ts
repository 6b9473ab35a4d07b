import { FORMAT_VERSION, hasSize, MISMATCH, MODEL_FORMAT } from '../model';
import { hasAllSizes, solutionSchema } from '../solution';
import { z } from '../zod';
import { imageRecipeSchema } from './recipe';
import type { ImageModel } from './saved-model';
import { imageSpaceSchema } from './spaces';

/** `levels` is sRGB from 0 to 255, or the grey level. */
const swatchSchema = z.object({
  levels: z.array(z.number()),
  hex: z.string().regex(/^#[0-9a-f]{6}$/),
  lab: z.array(z.number()),
});

export const imageResultSchema = solutionSchema
  .extend({
    kind: z.literal('image'),
    recipe: imageRecipeSchema,
    space: imageSpaceSchema,
    palette: z.array(swatchSchema),
    /** The clusters, from 0, that are background. */
    background: z.array(z.int().min(0)),
  })
  .refine(
    (result) =>
      hasAllSizes(result) &&
      hasSize(result, result.columns.length) &&
      result.palette.length === result.model.centers.length,
    MISMATCH,
  );
export type ImageResult = z.infer<typeof imageResultSchema>;

export const imageModelOf = ({
  recipe,
  space,
  columns,
  names,
  background,
  settings,
  model,
}: ImageResult): ImageModel => ({
  format: MODEL_FORMAT,
  version: FORMAT_VERSION,
  kind: 'image',
  image: { space, smooth: recipe.smooth },
  columns,
  names,
  background,
  settings: { ...settings, centers: null },
  model,
});
