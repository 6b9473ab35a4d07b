import { having, withRole, type ColumnSpec } from '@shared/tables/columns';
import type { TableRecipe } from '@shared/tables/recipe';
import type { TableModel } from '@shared/tables/saved-model';
import { requireColumns } from './roles';
import type { TableReader } from './table-reader';

/** The recipe that applies a model. Its columns are matched by name, and read as they were for the fit. */
export async function recipeApplying(
  reader: TableReader,
  recipe: TableRecipe,
  saved: TableModel,
): Promise<TableRecipe> {
  const places = requireColumns(await reader.table(recipe.reading), saved.columns);
  const specs = withRole(recipe.columns, 'feature', places);
  const features = having(specs, 'feature').map((spec, k): ColumnSpec => ({ ...spec, ...saved.readAs[k] }));
  return {
    ...recipe,
    saved,
    columns: [...features, ...specs.filter(({ role }) => role !== 'feature')],
    settings: { ...recipe.settings, centers: null },
  };
}
