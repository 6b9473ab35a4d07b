// A column's different cells, however many there are. The reader lists only the first thousand words of a column.
import { cached } from '@core/arrays';
import { factsOf } from '@core/data/column-facts';
import { levelKey } from '@core/features/level-key';
import type { Job } from '@core/job';
import { digestOf, isDigest } from '@shared/tables/step-privacy';
import type { Frame } from '../frame';
import type { Column } from '../reading/column';
import { UNLISTED } from '../reading/column-builder';
import type { Cell } from '../reading/grid';
import { Form, readCell } from '../reading/numbers';
import type { RowRun } from '../reading/source-rows';

export interface Key {
  cell: Cell;
  /** NaN for a word. */
  value: number;
  /** Whether it is blank, or a word for a gap such as NA. */
  isGap: boolean;
  /** The digest of the withheld value that the cell was recoded to. The cell shows in its place, as it was typed. */
  standsFor?: string;
}

export const BLANK: Key = { cell: '', value: NaN, isGap: true };

/** The first key is the blank. A step that drops rows keeps the list, so a key's place in it does not depend on filters. */
export interface Keys {
  list: Key[];
  codes: Uint32Array;
}

/** Whole numbers that lie this close together are looked up in an array, which is several times as quick as a map. */
const MAX_DENSE_SPAN = 1 << 22;

const RUNS_PER_PAUSE = 8;

function numberKeys(values: Float64Array, min: number, max: number): Keys {
  const [list, codes, known] = [[BLANK], new Uint32Array(values.length), new Map<number, number>()];
  const dense = new Uint32Array(
    max - min < Math.min(MAX_DENSE_SPAN, 8 * values.length) ? Math.floor(max - min) + 1 : 0,
  );
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (value !== value) continue;
    const isDense = dense.length > 0 && Number.isInteger(value);
    let code = isDense ? dense[(value - min) | 0] : known.get(value);
    if (!code) {
      code = list.push({ cell: value, value, isGap: false }) - 1;
      if (isDense) dense[(value - min) | 0] = code;
      else known.set(value, code);
    }
    codes[row] = code;
  }
  return { list, codes };
}

function wordKey(word: string, { texts }: Column): Key {
  const form = texts.has(word) ? Form.Text : readCell(word).form;
  return { cell: word, value: NaN, isGap: form === Form.Missing || form === Form.Dash };
}

/** Gives rows the codes that their words have had before, and stops at the first row that needs more than that. */
function copyKnown(
  codes: Uint32Array,
  listed: Uint16Array,
  entries: Uint32Array,
  ofWord: Uint32Array,
  ofEntry: Uint32Array,
  row: number,
  end: number,
): number {
  for (; row < end; row++) {
    const word = listed[row];
    const code = word === UNLISTED ? ofEntry[entries[row]] : ofWord[word];
    if (code === 0) break;
    codes[row] = code;
  }
  return row;
}

/** A run of rows is split into its cells again only if the reader did not keep one of its words, or it has a number as typed. */
async function typedKeys(job: Job, frame: Frame, place: number): Promise<Keys> {
  const column = frame.columns[place];
  const { numbers, words, unlisted, codes: listed } = column;
  const [list, codes, known] = [[BLANK], new Uint32Array(frame.rows), new Map<Cell, number>([['', 0]])];
  const [ofWord, ofEntry] = [new Uint32Array(words.length + 1), new Uint32Array((unlisted?.lexicon.size ?? 0) + 1)];
  const entries = unlisted?.entries ?? new Uint32Array(frame.rows);

  function codeOf(typed: Cell, row: number): number {
    const cell = typeof typed === 'number' ? typed : typed.trim();
    let code = known.get(cell);
    if (code === undefined) {
      const value = numbers?.[row] ?? NaN;
      known.set(cell, (code = list.length));
      list.push(Number.isNaN(value) ? wordKey(String(cell), column) : { cell, value, isGap: false });
    }
    return code;
  }

  function readRun(run: RowRun, end: number): void {
    let cells: Cell[][] | undefined;
    for (let row = run.firstRow; row < end; row++) {
      if (listed && (row = copyKnown(codes, listed, entries, ofWord, ofEntry, row, end)) === end) return;
      const word = listed ? listed[row] : 0;
      const entry = unlisted && word === UNLISTED ? entries[row] : 0;
      if (unlisted && entry > 0) codes[row] = ofEntry[entry] = codeOf(unlisted.lexicon.textOf(entry), row);
      else if (word > 0 && word !== UNLISTED) codes[row] = ofWord[word] = codeOf(words[word - 1], row);
      else if (word > 0 || (numbers && !Number.isNaN(numbers[row])))
        codes[row] = codeOf((cells ??= run.cells())[row - run.firstRow][place], row);
    }
  }

  for (const [i, run] of frame.runs.entries()) {
    if (i % RUNS_PER_PAUSE === 0) {
      await job.pause();
      job.report({ stage: 'Preparing the table', fraction: run.firstRow / frame.rows });
    }
    readRun(run, frame.runs.at(i + 1)?.firstRow ?? frame.rows);
  }
  return { list, codes };
}

/** Among the codes of countries, NA is Namibia. */
function withNamibia({ list, codes }: Keys): Keys {
  const areCodes = list.length > 50 && list.every(({ cell }) => /^([A-Z]{2})?$/.test(String(cell)));
  return { codes, list: areCodes ? list.map((key) => ({ ...key, isGap: key.cell === '' })) : list };
}

async function readKeys(job: Job, frame: Frame, place: number): Promise<Keys> {
  const { values, codes, hasLeadingZeros, hasBrackets } = frame.columns[place];
  if (values && !codes && !hasLeadingZeros && !hasBrackets) {
    const { min, max } = factsOf(values);
    if (min <= max && Math.max(-min, max) < 2 ** 53) return numberKeys(values, min, max);
  }
  return withNamibia(await typedKeys(job, frame, place));
}

const sources = new WeakMap<Column, (job: Job) => Keys | Promise<Keys>>();
const known = new WeakMap<Column, Keys>();

/** Says where a column that a step made gets its keys, in place of its cells. */
export function keyedBy(column: Column, source: (job: Job) => Keys | Promise<Keys>): Column {
  sources.set(column, source);
  return column;
}

export async function keysOf(job: Job, frame: Frame, place: number): Promise<Keys> {
  const column = frame.columns[place];
  const keys = known.get(column) ?? (await (sources.get(column)?.(job) ?? readKeys(job, frame, place)));
  known.set(column, keys);
  return keys;
}

/** Only a blank is a gap here, so NA is a value. */
export function keyFor(text: string): Key {
  const { value } = readCell(text);
  return text === '' ? BLANK : { cell: String(value) === text ? value : text, value, isGap: false };
}

/** A key for each row, as a list and codes. */
export function listedKeys(keys: Key[]): Keys {
  const [list, known] = [[BLANK], new Map<Cell, number>([['', 0]])];
  return {
    list,
    codes: Uint32Array.from(keys, (key) => cached(known, key.standsFor ?? key.cell, () => list.push(key) - 1)),
  };
}

/** How many rows hold each key. */
export function keyCounts({ list, codes }: Keys): Uint32Array {
  const counts = new Uint32Array(list.length);
  for (let row = 0; row < codes.length; row++) counts[codes[row]]++;
  return counts;
}

export const digestOfKey = ({ cell, standsFor }: Key): string => standsFor ?? digestOf(String(cell));

/** Finds which of the values that a user typed a key stands for, or -1. Case and spacing do not matter, nor how a number is written. */
export function keyFinder(values: string[]): (key: Key) => number {
  const [byText, byNumber] = [new Map<string, number>(), new Map<number, number>()];
  const bySpelling = new Map(values.map((value, i) => [value, i]));
  values.forEach((value, i) => {
    cached(byText, levelKey(value), () => i);
    if (value.trim() !== '' && Number.isFinite(Number(value))) cached(byNumber, Number(value), () => i);
  });
  const hasDigests = values.some(isDigest);
  return (key) =>
    bySpelling.get(String(key.cell)) ??
    byText.get(levelKey(String(key.cell))) ??
    byNumber.get(key.value) ??
    (hasDigests ? bySpelling.get(digestOfKey(key)) : undefined) ??
    -1;
}
