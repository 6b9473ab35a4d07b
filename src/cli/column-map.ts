import { MAP_FLAG } from '@shared/tables/matching';
import type { TableModel } from '@shared/tables/saved-model';
import { listed } from '@shared/wording/format';
import { UsageError, type Given } from './flags';

const loosely = (name: string): string => name.trim().toLowerCase();

/** A name may itself hold an equals sign, so the pair is parted where its left side is one of the model's columns. */
function pairIn(text: string, columns: string[]): [string, string] {
  const splits = [...text.matchAll(/=/g)]
    .map(({ index }) => [text.slice(0, index), text.slice(index + 1).trim()])
    .reverse();
  for (const [left, right] of splits) {
    const own = columns.find((name) => name === left) ?? columns.find((name) => loosely(name) === loosely(left));
    if (own !== undefined && right) return [own, right];
  }
  const names = listed(
    columns.map((name) => `"${name}"`),
    12,
  );
  throw new UsageError(
    `--map needs "model's name=file's name", and was given "${text}". The model's columns are ${names}.`,
  );
}

/** The table's name for each of the model's columns that `--map` names. */
export const renamedFrom = (given: Given, { columns }: TableModel): Map<string, string> =>
  new Map(given.all(MAP_FLAG).map((text) => pairIn(text, columns)));
