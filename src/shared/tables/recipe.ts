import { dequal } from 'dequal';
import { settingsSchema } from '../settings/fit';
import { readingSchema } from '../settings/reading';
import { z } from '../zod';
import { columnSpecSchema, having, type ColumnSpec } from './columns';
import { tableModelSchema } from './saved-model';

export const tableRecipeSchema = z.object({
  kind: z.literal('table'),
  reading: readingSchema,
  /** The features are clustered in this order. A column that is not listed is ignored. */
  columns: z.array(columnSpecSchema),
  settings: settingsSchema,
  /** With a saved model, the recipe applies it and fits nothing. */
  saved: tableModelSchema.nullable(),
});
export type TableRecipe = z.infer<typeof tableRecipeSchema>;

/** Whether a row's number means the same row under both recipes. */
export const haveSameRows = (a: TableRecipe, b: TableRecipe): boolean => dequal(a.reading, b.reading);

/** Starting centres have a value for each feature, so they end when the features change. */
export function withColumns(recipe: TableRecipe, columns: ColumnSpec[]): TableRecipe {
  const features = (specs: ColumnSpec[]) => having(specs, 'feature').map(({ place, type }) => [place, type]);
  return dequal(features(columns), features(recipe.columns))
    ? { ...recipe, columns }
    : { ...recipe, columns, settings: { ...recipe.settings, centers: null } };
}
