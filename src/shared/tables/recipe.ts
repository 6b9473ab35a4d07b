import { dequal } from 'dequal';
import { settingsSchema } from '../settings/fit';
import { readAlike, readingSchema, type Reading } from '../settings/reading';
import { z } from '../zod';
import { columnSpecSchema, having, SINGLE_ROLES, withRole, type ColumnSpec } from './columns';
import type { TableOverview } from './overview';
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
export const haveSameRows = (a: TableRecipe, b: TableRecipe): boolean => readAlike(a.reading, b.reading);

/** `rows` count from 0, and join those that are left out already. */
export function withRowsLeftOut(recipe: TableRecipe, rows: Iterable<number>): TableRecipe {
  const leftOut = [...new Set([...recipe.reading.leftOut, ...rows])].sort((a, b) => a - b);
  return { ...recipe, reading: { ...recipe.reading, leftOut } };
}

/** Starting centres have a value for each feature, so they end when the features change. */
export function withColumns(recipe: TableRecipe, columns: ColumnSpec[]): TableRecipe {
  const features = (specs: ColumnSpec[]) =>
    having(specs, 'feature').map(({ place, type, levels }) => [place, type, levels]);
  return dequal(features(columns), features(recipe.columns))
    ? { ...recipe, columns }
    : { ...recipe, columns, settings: { ...recipe.settings, centers: null } };
}

/** The recipe under another reading. What the user said of a column stays, if it is still there and of the same kind. */
export function withReading(
  recipe: TableRecipe,
  reading: Reading,
  before: TableOverview,
  after: TableOverview,
): TableRecipe {
  const keyOf = ({ columns }: TableOverview, place: number): string => `${columns[place].kind} ${columns[place].name}`;
  const own = new Map(recipe.columns.map((spec) => [spec.place, spec]));
  const changed = new Map(
    before.specs.flatMap((usual) => {
      const spec = own.get(usual.place) ?? { ...usual, role: 'ignored' as const };
      return dequal(spec, usual) ? [] : [[keyOf(before, usual.place), spec]];
    }),
  );
  let columns = after.specs.map((spec) => ({ ...(changed.get(keyOf(after, spec.place)) ?? spec), place: spec.place }));
  for (const role of SINGLE_ROLES) {
    const chosen = having(columns, role).find(({ place }) => changed.has(keyOf(after, place)));
    if (chosen) columns = withRole(columns, role, [chosen.place]);
  }
  const keysOf = (overview: TableOverview): string[] => overview.specs.map(({ place }) => keyOf(overview, place));
  const read = { ...recipe, reading: { ...reading, layout: after.layout } };
  // A model, and the order of the features, hold only for the very same columns.
  if (dequal(keysOf(before), keysOf(after)) && (recipe.saved || recipe.settings.centers)) return read;
  return { ...read, columns, saved: null, settings: { ...recipe.settings, centers: null } };
}
