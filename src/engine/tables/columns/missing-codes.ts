// Numbers that stand for "missing". They look like codes, and stand apart from the rest of their column as chance would
// not put them. The column's name has no say.
import { range, sum } from '@core/arrays';
import { factsOf } from '@core/data/column-facts';
import { oncePer } from '@core/once-per';
import type { Column } from '../reading/column';

/** A survey may have several, such as 97, 98 and 99. */
const MAX_CODES = 4;
const SAMPLE_ROWS = 2000;

/** A value with the number of rows that hold it. */
type ValueCount = [value: number, rows: number];

/** Counts a value among the few that are lowest, after all are multiplied by `sign`. Returns the last of those. */
function admit(found: ValueCount[], value: number, sign: number): number {
  let at = 0;
  while (at < found.length && sign * found[at][0] < sign * value) at++;
  if (at < found.length && found[at][0] === value) found[at][1]++;
  else {
    found.splice(at, 0, [value, 1]);
    found.splice(MAX_CODES + 1);
  }
  return found.length > MAX_CODES ? found[MAX_CODES][0] : sign * Infinity;
}

function nextOutside(values: Float64Array, row: number, low: number, high: number): number {
  while (row < values.length && !(values[row] <= low || values[row] >= high)) row++;
  return row;
}

/** The lowest values and the highest, each from the end inward. */
function endsOf(values: Float64Array): ValueCount[][] {
  const [lowest, highest]: ValueCount[][] = [[], []];
  let [low, high] = [Infinity, -Infinity];
  for (let row = -1; (row = nextOutside(values, row + 1, low, high)) < values.length;) {
    if (values[row] <= low) low = admit(lowest, values[row], 1);
    if (values[row] >= high) high = admit(highest, values[row], -1);
  }
  return [lowest, highest];
}

/** What people type for "missing": nines and those just short of them, a digit repeated, 1234, or a number type's limit. */
const FAR_CODE =
  /^(-?(9+[6-9]|9{2,}\.9+|([5-8])\3+|12345?6?|3276[78]|65535|214748364[78])|-(9|9\.9+|0\.99+|9+0|[1-9]0{2,}))$/;

const isFarCode = (value: number): boolean => Math.abs(value) >= 1e20 || FAR_CODE.test(String(value));

/** These are everyday values too, and can be codes only just past the end of a scale or below amounts. */
const isNearCode = (value: number): boolean =>
  Number.isInteger(value) && (value === 8 || value === 9 || (value < 0 && value > -9));

const looksLikeCode = (value: number): boolean => isFarCode(value) || isNearCode(value);

/** Values that look like codes, beyond all the rest of their column. */
interface Outlying {
  /** From the column's end inward. */
  codes: ValueCount[];
  /** The values of the rest that are nearest to them, from the nearest, and the farthest. */
  nearest: ValueCount[];
  far: number;
  /** A sample of the rest. */
  rest: number[];
}

/**
 * Sure by itself; sure if several columns show the same; likely, and so believed where the code is sure in another
 * column; or possible, which is only offered.
 */
type Strength = 'sure' | 'shared' | 'likely' | 'possible';

/** The steps of a scale: whole numbers with none left out. */
const isScale = (distinct: number[], span: number): boolean =>
  distinct.length === span + 1 && distinct.every(Number.isInteger);

function weigh({ codes, nearest, far, rest }: Outlying): Strength | null {
  const [[code, codeRows], [near, nearRows]] = [codes[codes.length - 1], nearest[0]];
  const [gap, span] = [Math.abs(code - near), Math.abs(far - near)];
  const isRepeated = sum(codes.map(([, rows]) => rows)) >= 2;
  const distinct = [...new Set(rest)].sort((a, b) => a - b);
  const onScale = isScale(distinct, span);
  const isOnlyNegative = code < 0 && near >= 0;
  if (span === 0) return null;

  if (code === 8 || code === 9) {
    const endsFull = onScale && near < code - 1 && nearRows >= 0.02 * rest.length && rest.length >= 15;
    return endsFull && codeRows < rest.length / 3 ? (isRepeated ? 'shared' : 'likely') : null;
  }
  // Beside a repeated -9 or -99, a repeated -8 or -1 is judged as they are.
  if (isNearCode(code) && !(isFarCode(codes[0][0]) && codes.every(([, rows]) => rows > 1))) {
    // A scale from -2 to 2 may have no middle step.
    if (!isOnlyNegative || distinct.length < 3 || far <= -codes[0][0]) return null;
    const step = Math.min(1, ...distinct.slice(1).map((value, i) => value - distinct[i]));
    const emptyByChance = (2 / (gap / step + 1)) ** (codeRows + nearRows);
    const isBelowScale = onScale && near === 1 && 2 * nearRows * distinct.length >= rest.length;
    const isHeap = distinct.length > 20 && codeRows >= 5 && nearest.every(([, rows]) => codeRows > 3 * rows);
    const bound = codes.length > 1 ? 1e-6 : isBelowScale && code === -1 ? 0.03 : 1e-3;
    if (isRepeated && (emptyByChance <= bound || (isHeap && code === -1))) return 'sure';
    return isBelowScale || gap > Math.max(1, span / 4) ? 'likely' : null;
  }
  // Among prices that end in 9, or amounts in round hundreds, it is one more.
  const ending = /(9|00)$/.exec(String(code))?.[0];
  if (ending && distinct.filter((value) => value && String(value).endsWith(ending)).length > distinct.length / 2)
    return null;
  if (isOnlyNegative && (gap > span / 10 || /^-9/.test(String(codes[0][0]))))
    return distinct.length >= 3 && (isRepeated || (code <= -99 && gap > 2 * span)) ? 'sure' : 'likely';
  // A short column shows little of its range, and a few tiers say nothing of the next.
  const needed = onScale ? (distinct.length < 3 ? 10 : 2) : distinct.length < 5 ? 50 : 2 + 10 / rest.length;
  if (isRepeated ? gap > needed * span : /^-?9{3}/.test(String(code)) && gap > 5 * needed * span) return 'sure';
  return gap > (isRepeated ? span / 2 : span) || isOnlyNegative
    ? 'likely'
    : isRepeated && gap > span / 4
      ? 'possible'
      : null;
}

interface Candidate {
  codes: number[];
  strength: Strength;
}

/** A step passes most columns on as they are. */
const candidatesIn = oncePer(({ values, declared }: Column): Candidate[] => {
  if (!values || (declared && declared.type !== 'number')) return [];
  const { min, max } = factsOf(values);
  if (!looksLikeCode(min) && !looksLikeCode(max)) return [];
  const ends = endsOf(values);
  return ends.flatMap((end, side) => {
    const count = end.findIndex(([value], i) => !looksLikeCode(value) || i === end.length - 1);
    if (count < 1) return [];
    // The other end may hold a code too, which is no part of the rest.
    const other = ends[1 - side];
    const [far] = other.find(([value, rows]) => !(isFarCode(value) && rows > 1)) ?? other[other.length - 1];
    const sample = [...values.subarray(0, SAMPLE_ROWS)];
    return range(count).flatMap((last) => {
      const [codes, nearest] = [end.slice(0, last + 1), end.slice(last + 1)];
      const [low, high] = [Math.min(far, nearest[0][0]), Math.max(far, nearest[0][0])];
      const strength = weigh({ codes, nearest, far, rest: sample.filter((value) => value >= low && value <= high) });
      return strength ? [{ codes: codes.map(([code]) => code), strength }] : [];
    });
  });
});

export interface Codes {
  missing: number[];
  /** Values that stay for want of proof, though they look like codes. */
  doubtful: number[];
}

/** For each column. A code that is sure in one column is believed more readily in the others. */
export function findMissingCodes(columns: Column[]): Codes[] {
  const candidates = columns.map(candidatesIn);
  const codesOf = (own: Candidate[], test: (candidate: Candidate) => boolean): number[] =>
    [...new Set(own.filter(test).flatMap(({ codes }) => codes))].sort((a, b) => a - b);
  const known = new Set(codesOf(candidates.flat(), ({ strength }) => strength === 'sure'));
  // Among many columns, a few will have a repeated 9 by chance.
  const shared = candidates.flatMap((own) => codesOf(own, ({ strength }) => strength === 'shared'));
  const enough = Math.max(3, columns.filter(({ values }) => values).length / 4);
  for (const code of new Set(shared)) if (shared.filter((other) => other === code).length >= enough) known.add(code);
  return candidates.map((own) => {
    const missing = codesOf(
      own,
      ({ codes, strength }) => strength !== 'possible' && codes.every((code) => known.has(code)),
    );
    const isWorthOffering = ({ codes, strength }: Candidate): boolean =>
      strength !== 'likely' || codes.every((code) => code < 8 || code > 9);
    return { missing, doubtful: codesOf(own, isWorthOffering).filter((code) => !missing.includes(code)) };
  });
}

export const withoutCodes = (values: Float64Array, codes: number[]): Float64Array =>
  codes.length === 0 ? values : values.map((value) => (codes.includes(value) ? NaN : value));
