// A column's different values, for a category, a flag or a scale.
import { levelFinder, levelKey } from '@core/features/level-key';
import { oncePer } from '@core/once-per';
import { MAX_LEVELS, type ColumnReading, type ColumnType } from '@shared/tables/columns';
import type { Column } from '../reading/column';
import { UNLISTED } from '../reading/column-builder';

export interface Levels {
  names: string[];
  /** Each row's level from 1, or 0 for none. */
  codes: Uint16Array;
}

const YES = /^(y|yes|t|true|ja|j|oui|s[ií]|sim|wahr|vrai|on|present|checked|selected|да|是)$/;
const NO = /^(n|no|f|false|nein|nee|nej|non|não|falsch|faux|off|absent|unchecked|not selected|нет|否)$/;

/** Null for a word that says neither yes nor no. */
export const truthOf = (text: string): boolean | null =>
  YES.test(levelKey(text)) ? true : NO.test(levelKey(text)) ? false : null;

/** The "no" of a column of ticks, where a cell is ticked or empty. */
export const UNTICKED = '(blank)';

/** Numbers in rising order, then words as they first come, each in its usual spelling. Null if there are too many. */
export const levelNames = oncePer(({ texts, numbers, declared, hasBrackets }: Column): string[] | null => {
  const stated = declared?.type === 'category' ? declared.levels : [];
  const keyOf = new Set(stated.map(levelKey)).size < stated.length ? String : levelKey;
  const names = new Map<string, string>();
  for (const word of texts.keys()) {
    const rival = names.get(keyOf(word));
    if (rival === undefined || (texts.get(word) ?? 0) > 2 * (texts.get(rival) ?? 0)) names.set(keyOf(word), word);
  }
  const distinct = new Set<number>();
  for (let row = 0; numbers && row < numbers.length && distinct.size <= MAX_LEVELS; row++)
    if (!Number.isNaN(numbers[row])) distinct.add(numbers[row]);
  const sorted = [...distinct].sort((a, b) => a - b);
  // Brackets mean a minus only beside numbers that have none.
  const areSteps = hasBrackets && sorted.every((value) => value <= 0 && Number.isInteger(value));
  const all = [...(areSteps ? sorted.reverse().map((value) => `(${-value})`) : sorted.map(String)), ...names.values()];
  return all.length <= MAX_LEVELS ? all : null;
});

const LEADING = /^\(?([-+−]?\d{1,2})(?:\)|\s*[-–=:.]\s*|\s)\s*[(\p{L}]|^\(?([-+−]?\d{1,2})\)?$/u;
const TRAILING = /\p{L}[!?.]*\s*(?:[-–=:] |[(=:])?([-+−]?\d{1,2})\)?$/u;

/** The number that an answer carries, as in "1 - Poor", "(3)" and "I hate it!-5", or NaN. A dash may be no minus: "Poor-1". */
export function stepNumber(text: string): number {
  const parts = LEADING.exec(text) ?? (/[^\p{L}\d]\d+\)?$/u.test(text) ? TRAILING.exec(text) : null);
  return Number(parts?.slice(1).find(Boolean)?.replace('−', '-') ?? NaN);
}

/** Among numbers, a word is a gap, unless the column is a category or a scale. */
const namesFor = (column: Column, type: ColumnType): string[] | undefined =>
  levelNames(column)?.filter(
    (name) => !column.values || type === 'category' || type === 'scale' || !column.texts.has(name),
  );

/** A value that is none of the given levels is missing. Null if there are too many levels. */
export function levelsOf(column: Column, rows: number, { type, levels, missingCodes }: ColumnReading): Levels | null {
  const names = levels ?? namesFor(column, type)?.filter((name) => !missingCodes.includes(Number(name)));
  if (!names) return null;
  const placeOf = levelFinder(names);
  const truths = names.map(truthOf);
  const codeOf = (word: string): number =>
    placeOf(word) + 1 || (type === 'flag' && truthOf(word) !== null ? truths.indexOf(truthOf(word)) + 1 : 0);
  const blank = names.indexOf(UNTICKED) + 1;
  const tickOf = (word: string): number => (column.texts.has(word) && truthOf(word) !== false ? 3 - blank : blank);
  const ofWord = column.words.map(blank ? tickOf : codeOf);
  const ofNumber = new Map<number, number>();
  names.forEach((name, i) => {
    if (type === 'scale') ofNumber.set(stepNumber(name), i + 1);
    if (truths[i] !== null && type === 'flag') ofNumber.set(Number(truths[i]), i + 1);
  });
  // The cell "(3)" has been read as -3.
  names.forEach((name, i) => ofNumber.set(Number(levelKey(name)) + 0, i + 1));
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
