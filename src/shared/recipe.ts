// A recipe is everything that the user asked for. With the source file, it decides the result.
import { imageRecipeSchema } from './images/recipe';
import { tableRecipeSchema } from './tables/recipe';
import { z } from './zod';

export const recipeSchema = z.discriminatedUnion('kind', [tableRecipeSchema, imageRecipeSchema]);
export type Recipe = z.infer<typeof recipeSchema>;
