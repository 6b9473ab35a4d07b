import { sum } from '@core/arrays';
import type { Decimal } from '@shared/settings/reading';
import type { ColumnKind } from '@shared/tables/overview';
import type { ReadingRules } from '@shared/tables/reading-rules';
import { ACCOUNTING, BRACKETS, FORM_BITS, POINT_CURRENCY, ZERO_LED } from './block';
import type { Marks } from './column-marks';
import type { Declaration } from './grid';
import { Form, isNumber } from './numbers';
import { UNLISTED, type RawColumn, type Unlisted } from './column-builder';

/** What a step made a column for. One that is set aside may describe the clusters, and is not clustered unasked. */
export interface Purpose {
  role: 'feature' | 'describing' | 'rowName' | 'aside';
  reason: string;
}

export interface Column {
  name: string;
  /** A survey's code for the question. */
  code: string | null;
  /** What the file says of it, if the file has a schema. */
  declared: Declaration | null;
  kind: ColumnKind;
  /** NaN where missing. Only for a column of numbers. */
  values: Float64Array | null;
  /** The same for a column of any kind that has numbers in it. */
  numbers: Float64Array | null;
  /** Each cell's place in `words` from 1, or 0 for a number or a blank. Null if there are no words. */
  codes: Uint16Array | null;
  words: string[];
  unlisted?: Unlisted | null;
  /** How often each of the words occurs, other than those for a gap. */
  texts: Map<string, number>;
  missing: number;
  /** Rows of a numeric column that hold something else. */
  unreadable: { count: number; rows: number[] };
  /** Dashes that were read as 0. */
  zeroDashes: number;
  hasLeadingZeros: boolean;
  hasBrackets: boolean;
  /** For an unclear column, a row whose number could be read two ways. */
  unclearRow: number;
  marks: Marks;
  unit: string | null;
  purpose?: Purpose;
}

const MAX_EXAMPLES = 5;
const MONTH = '(jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\\.?';
const DATE = new RegExp(
  String.raw`^(1[6-9]|2[01])\d\d([-/.]\d\d?\b|[- ]?[QMW]\d\d?$|[- ]${MONTH})|^\d\d?([-/.])\d\d?\4\d{2,4}\b|^\d\d?[-/](19|20)\d\d$|^\d\d?:\d\d|^Q[1-4][- ]\d{4}$|\b${MONTH}[-, ]+\d|^\d\d?[-. ]*${MONTH}(\d{2,4})?$`,
  'i',
);

export const areDates = (words: string[]): boolean => 2 * words.filter((word) => DATE.test(word)).length > words.length;

/** How many of a column's cells have each `Form`. `bits` joins the flags of block.ts that any of them has. */
export interface FormCounts {
  counts: Uint32Array;
  numbers: number;
  bits: number;
}

export function countForms({ forms }: RawColumn, rows: number): FormCounts {
  const counts = new Uint32Array(Form.Text + 1);
  const fours = new DataView(forms.buffer, forms.byteOffset, rows);
  let bits = 0;
  // Most columns have long runs of one form, which are passed four at a time.
  for (let row = 0, end = 0; row < rows; row = end) {
    const form = forms[end++];
    const same = Math.imul(form, 0x01010101);
    while (end + 4 <= rows && fours.getInt32(end, true) === same) end += 4;
    counts[form & FORM_BITS] += end - row;
    bits |= form;
  }
  return { counts, numbers: sum(counts.subarray(0, Form.Missing)), bits };
}

export const isNumeric = ({ numbers, counts }: FormCounts): boolean => numbers > 0 && numbers >= 2 * counts[Form.Text];

/** The mark that a column's clear cells use. A few strays typed the other way do not upset it. */
export function clearDecimal({ counts }: FormCounts): Decimal | 'both' | null {
  const [points, commas] = [counts[Form.PointDecimal], counts[Form.CommaDecimal]];
  if (points + commas === 0) return null;
  return points >= 10 * commas ? 'point' : commas >= 10 * points ? 'comma' : 'both';
}

/** What can be told from one column alone, where no cell in the file is clear. */
export function likelyDecimal({ counts, bits }: FormCounts, pointsAreDecimal: boolean): Decimal | null {
  if (bits & POINT_CURRENCY) return 'point';
  // Beside plain numbers such as 950, the comma of 1,200 groups thousands.
  return pointsAreDecimal && (counts[Form.CommaEither] === 0 || counts[Form.Plain] > 0) ? 'point' : null;
}

/** Gives each cell its final value, or NaN. With `isStrict`, the user chose the mark, and a cell that uses the other is unreadable. */
export function settleNumbers(
  column: RawColumn,
  rows: number,
  tally: FormCounts,
  decimal: Decimal | null,
  isStrict: boolean,
): void {
  const { forms, numbers } = column;
  const [grouping, stray] =
    decimal === 'comma' ? [Form.PointEither, Form.PointDecimal] : [Form.CommaEither, Form.CommaDecimal];
  if (!numbers || (tally.numbers === rows && tally.counts[grouping] + tally.counts[stray] === 0)) return;
  for (let row = 0; row < rows; row++) {
    const form: Form = forms[row] & FORM_BITS;
    if (form === grouping && decimal) numbers[row] = Number((numbers[row] * 1000).toPrecision(15));
    else if (form === Form.Dash && tally.bits & ACCOUNTING) numbers[row] = 0;
    else if (!isNumber(form)) numbers[row] = NaN;
    else if (isStrict && form === stray) [numbers[row], forms[row]] = [NaN, Form.Text];
  }
}

/** Among words, "None" is an answer and no gap. */
export function readNoneAsWord({ forms, codes, words }: RawColumn, rows: number, tally: FormCounts): void {
  const isNone = words.map((word) => /^n(one|il)$/i.test(word));
  if (!codes || !isNone.includes(true) || isNumeric(tally) || tally.counts[Form.Text] === 0) return;
  for (let row = 0; row < rows; row++) {
    if (!isNone[codes[row] - 1]) continue;
    forms[row] = Form.Text;
    tally.counts[Form.Text]++;
    tally.counts[Form.Missing]--;
  }
}

export function blankRow({ forms, numbers, codes }: RawColumn, row: number): void {
  forms[row] = Form.Missing;
  if (numbers) numbers[row] = NaN;
  if (codes) codes[row] = 0;
}

function countWords(counts: Uint32Array, forms: Uint8Array, codes: Uint16Array, rows: number): void {
  for (let row = 0; row < rows; row++)
    if (codes[row] !== UNLISTED && (forms[row] & FORM_BITS) === Form.Text) counts[codes[row]]++;
}

function textsIn({ forms, codes, words }: RawColumn, rows: number): Map<string, number> {
  const counts = new Uint32Array(words.length + 1);
  if (codes) countWords(counts, forms, codes, rows);
  return new Map(words.flatMap((word, i) => (counts[i + 1] > 0 ? [[word, counts[i + 1]]] : [])));
}

function rowsWith({ forms }: RawColumn, rows: number, most: number, ...wanted: Form[]): number[] {
  const found: number[] = [];
  for (let row = 0; row < rows && found.length < most; row++)
    if (wanted.includes(forms[row] & FORM_BITS)) found.push(row);
  return found;
}

/** Many different numbers beside one or two words, such as "ND" or "refused", are measurements with gaps. */
const hasWordsForGaps = (numbers: Float64Array, texts: Map<string, number>): boolean =>
  texts.size <= 2 && new Set(numbers.subarray(0, 1000)).size > 3 * texts.size + 2;

/** What is known of a column besides its cells. */
interface About {
  name: string;
  code?: string;
  unit?: string;
  declared?: Declaration;
  decimal: Decimal | null;
  marks: Marks;
  /** How many of its rows were blanked as no data. */
  asides: number;
  rules: ReadingRules;
}

export function columnOf(
  raw: RawColumn,
  rows: number,
  tally: FormCounts,
  { name, code, unit, declared, decimal, marks, asides, rules }: About,
): Column {
  const { counts, bits } = tally;
  const [texts, numbers] = [textsIn(raw, rows), tally.numbers > 0 ? (raw.numbers?.subarray(0, rows) ?? null) : null];
  const missing = counts[Form.Missing] + counts[Form.Dash] - asides;
  const column: Column = {
    name,
    code: code ?? null,
    declared: declared ?? null,
    kind: 'text',
    values: null,
    numbers,
    codes: raw.codes?.subarray(0, rows) ?? null,
    words: raw.words,
    unlisted: raw.unlisted,
    texts,
    missing,
    unreadable: { count: 0, rows: [] },
    zeroDashes: 0,
    hasLeadingZeros: (bits & ZERO_LED) > 0,
    hasBrackets: (bits & BRACKETS) > 0,
    unclearRow: -1,
    marks,
    unit: marks.unit ?? unit ?? null,
  };
  if (missing + asides === rows) return { ...column, kind: 'empty' };
  if (!numbers && declared && declared.type !== 'number' && declared.type !== 'annotation' && rules.followsFormat)
    return declared.type === 'date' ? { ...column, kind: 'date' } : column;
  if (marks.mixedUnits.length > 0) return { ...column, kind: 'mixed' };
  if (!numbers || !(isNumeric(tally) || (rules.readsMarks && hasWordsForGaps(numbers, texts))))
    return areDates([...texts.keys()]) ? { ...column, kind: 'date' } : column;
  if (!decimal && counts[Form.PointEither] + counts[Form.CommaEither] > 0)
    return { ...column, kind: 'unclear', unclearRow: rowsWith(raw, rows, 1, Form.PointEither, Form.CommaEither)[0] };

  const zeroDashes = bits & ACCOUNTING ? counts[Form.Dash] : 0;
  const unreadable = {
    count: counts[Form.Text],
    rows: rowsWith(raw, rows, Math.min(MAX_EXAMPLES, counts[Form.Text]), Form.Text),
  };
  return {
    ...column,
    kind: 'number',
    values: numbers,
    zeroDashes,
    unreadable,
    missing: missing - zeroDashes + unreadable.count,
  };
}
