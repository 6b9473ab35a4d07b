// A column's different values, for a category, a flag or a scale.
import { MAX_LEVELS, type ColumnReading } from '@shared/tables/columns';
import type { Column } from '../reading/column';
import { UNLISTED } from '../reading/scan';

export interface Levels {
  names: string[];
  /** Each row's level from 1, or 0 for none. */
  codes: Uint16Array;
}

const YES = /^(y|yes|t|true|ja|j|oui|s[ií]|sim|wahr|vrai|on|present|checked|selected|да|是)$/;
const NO = /^(n|no|f|false|nein|nee|nej|non|não|falsch|faux|off|absent|unchecked|not selected|нет|否)$/;

/** Letter case, spacing, a full stop and the kind of dash or apostrophe do not tell levels apart. */
export const levelKey = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_]+/g, ' ')
    .replace(/[–—]/g, '-')
    .replace(/’/g, "'")
    .trim()
    .replace(/(?<=\p{L})[.!]$/u, '');

/** Null for a word that says neither yes nor no. */
export const truthOf = (text: string): boolean | null =>
  YES.test(levelKey(text)) ? true : NO.test(levelKey(text)) ? false : null;

/** The "no" of a column of ticks, where a cell is ticked or empty. */
export const UNTICKED = '(blank)';

const known = new WeakMap<Column, string[] | null>();

function findLevelNames({ texts, numbers, values }: Column): string[] | null {
  // Among numbers, a word is a gap.
  const spelled = values ? [] : texts.keys();
  const names = new Map<string, string>();
  for (const word of spelled) {
    const rival = names.get(levelKey(word));
    if (rival === undefined || (texts.get(word) ?? 0) > 2 * (texts.get(rival) ?? 0)) names.set(levelKey(word), word);
  }
  const distinct = new Set<number>();
  for (let row = 0; numbers && row < numbers.length && distinct.size <= MAX_LEVELS; row++)
    if (!Number.isNaN(numbers[row])) distinct.add(numbers[row]);
  const all = [...[...distinct].sort((a, b) => a - b).map(String), ...names.values()];
  return all.length <= MAX_LEVELS ? all : null;
}

/** Numbers in rising order, then words as they first come, each in its usual spelling. Null if there are too many. */
export function levelNames(column: Column): string[] | null {
  if (!known.has(column)) known.set(column, findLevelNames(column));
  return known.get(column) ?? null;
}

/** "1 - Poor" stands for a bare 1 too. */
export const leadingNumber = (text: string): number =>
  Number(
    (
      /^\(?(-?\d{1,2})(?:\)|\s*[-–=:.]\s*|\s)\s*[(\p{L}]|^(-?\d{1,2})$|\p{L}\s*(?:\(|[-–=:] ?)(\d{1,2})\)?$/u.exec(
        text,
      ) ?? []
    )
      .slice(1)
      .find(Boolean) ?? NaN,
  );

/** A value that is none of the given levels is missing. Null if there are too many levels. */
export function levelsOf(column: Column, rows: number, { type, levels, missingCodes }: ColumnReading): Levels | null {
  const names = levels ?? levelNames(column)?.filter((name) => !missingCodes.includes(Number(name)));
  if (!names) return null;
  const byKey = new Map(names.map((name, i) => [levelKey(name), i + 1]));
  const truths = names.map(truthOf);
  const codeOf = (word: string): number =>
    byKey.get(levelKey(word)) ?? (type === 'flag' && truthOf(word) !== null ? truths.indexOf(truthOf(word)) + 1 : 0);
  const blank = names.indexOf(UNTICKED) + 1;
  const tickOf = (word: string): number => (column.texts.has(word) && truthOf(word) !== false ? 3 - blank : blank);
  const ofWord = column.words.map(blank ? tickOf : codeOf);
  const ofNumber = new Map<number, number>();
  names.forEach((name, i) => {
    if (type === 'scale') ofNumber.set(leadingNumber(name), i + 1);
    if (truths[i] !== null && type === 'flag') ofNumber.set(Number(truths[i]), i + 1);
  });
  names.forEach((name, i) => ofNumber.set(Number(name), i + 1));
  for (const code of [NaN, ...missingCodes]) ofNumber.delete(code);

  const codes = new Uint16Array(rows);
  for (let row = 0; row < rows; row++) {
    const word = column.codes?.[row] ?? 0;
    codes[row] =
      (word > 0 && word !== UNLISTED && ofWord[word - 1]) ||
      (column.numbers ? (ofNumber.get(column.numbers[row]) ?? 0) : 0) ||
      blank;
  }
  return { names, codes };
}
