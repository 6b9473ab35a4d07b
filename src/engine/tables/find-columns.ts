import Papa from 'papaparse';
import { InputError } from '@core/input-error';
import { oncePer } from '@core/once-per';
import { listed, shortened } from '@shared/wording/format';
import type { Frame } from './frame';

/** An item that holds a comma is quoted, as in a CSV. */
export const listFrom = (list: string): string[] =>
  Papa.parse<string[]>(list, { delimiter: ',' })
    .data.flat()
    .map((item) => item.trim());

const loosely = (text: string): string =>
  text
    .normalize()
    .toLowerCase()
    .replace(/[\s_]+|^'|'$/g, '');

/** A step looks up its columns one by one, and a table can have thousands. */
const placesByName = oncePer((columns: Frame['columns']) => {
  const exact = new Map(columns.map(({ name }, k) => [name, k]));
  const alike = new Map<string, number>();
  columns.forEach(({ name, code }, k) => {
    for (const key of new Set([name, code ?? name].map(loosely))) alike.set(key, alike.has(key) ? -1 : k);
  });
  return { exact, alike };
});

/** Each name's column, or -1. Letter case and spacing matter only where they tell two columns apart. */
export function findColumns({ columns }: Frame, names: string[]): number[] {
  const { exact, alike } = placesByName(columns);
  return names.map((name) => exact.get(name) ?? alike.get(loosely(name)) ?? -1);
}

export const hasColumns = (table: Frame, names: string[]): boolean => !findColumns(table, names).includes(-1);

export function requireColumns(table: Frame, names: string[]): number[] {
  const places = findColumns(table, names);
  const absent = names.filter((_, i) => places[i] < 0).map((name) => `"${name}"`);
  if (absent.length === 0) return places;
  const present = table.columns.map(({ name }) => shortened(name, 60));
  const hint = table.hasHiddenColumns ? ' The sheet also has hidden columns.' : '';
  throw new InputError(
    'no-column',
    `The table has no column named ${listed(absent, 20)}. Its columns are ${listed(present, 12)}.${hint}`,
  );
}
