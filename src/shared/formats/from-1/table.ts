// From format 1 to 2: tables.
import type { Result1, SavedModel1, TableRecipe1 } from '../format-1';
import { upgradedEncoding, upgradedSavedFit, upgradedSolution } from './fit';

const readAs = (type: string) => ({ type, missingCodes: [], levels: null });

export const upgradedTableModel = (saved: SavedModel1) => ({
  ...upgradedSavedFit(saved),
  kind: 'table',
  encoding: upgradedEncoding(saved),
  readAs: saved.columns.map(() => readAs('number')),
  shares: null,
});

export function upgradedTableRecipe({ roles, saved, reading, ...rest }: TableRecipe1) {
  const spec = (place: number | null, role: string, type: string) =>
    place === null ? [] : [{ place, role, ...readAs(type), transform: 'auto', label: null }];
  return {
    ...rest,
    reading: { ...reading, edition: 1, layout: null },
    saved: saved && upgradedTableModel(saved),
    columns: [
      ...roles.features.flatMap((place) => spec(place, 'feature', 'number')),
      ...spec(roles.rowName, 'rowName', 'text'),
      ...spec(roles.knownClass, 'knownClass', 'category'),
      ...spec(roles.weight, 'weight', 'number'),
    ],
  };
}

export const upgradedTableResult = (run: Result1, recipe: TableRecipe1) => ({
  ...upgradedSolution(run),
  recipe: upgradedTableRecipe(recipe),
  encoding: upgradedEncoding(run),
});
