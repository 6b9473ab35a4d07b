// Numbers that stand for "missing": a value that is repeated, and lies far outside the rest of its column.
import type { Column } from '../reading/column';

/** A survey may have several, such as 97, 98 and 99. */
const MAX_CODES = 4;
const SAMPLE_ROWS = 2000;
const PRICE = /price|cost|fee|amount|preis|prix|precio|rent|fare|salary|spend|\p{Sc}/iu;

/** A value with the number of rows that hold it. */
type Tally = [value: number, rows: number];

/** Counts a value among the few that are lowest, after all are multiplied by `sign`. Returns the last of those. */
function admit(found: Tally[], value: number, sign: number): number {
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
function endsOf(values: Float64Array): Tally[][] {
  const [lowest, highest]: Tally[][] = [[], []];
  let [low, high] = [Infinity, -Infinity];
  for (let row = -1; (row = nextOutside(values, row + 1, low, high)) < values.length;) {
    if (values[row] <= low) low = admit(lowest, values[row], 1);
    if (values[row] >= high) high = admit(highest, values[row], -1);
  }
  return [lowest, highest];
}

/** Nines such as 99, -999 and 99.9 and those just short of them, a digit repeated, or the limit of a number type. */
const CODE = /^(-?(9+[6-9]|9{2,}\.9+|([5-8])\3+|3276[78]|65535|214748364[78])|-([1-9]|9\.9+|0\.99+|9+0|[1-9]0{2,}))$/;

const looksLikeCode = (value: number): boolean =>
  Math.abs(value) >= 1e20 || ((Number.isInteger(value) || Math.abs(value % 1) > 0.89) && CODE.test(String(value)));

interface Candidate {
  codes: Tally[];
  /** Sure by itself, sure if other columns show the same, or only where the code is known from other columns. */
  evidence: 'strong' | 'shared' | 'weak';
}

/** What speaks for `codes`, which lie beyond the rest of the column. `near` is its nearest value, and `far` its farthest. */
function weigh(
  { name }: Column,
  first: Float64Array,
  codes: Tally[],
  [near, nearRows]: Tally,
  far: number,
): Candidate['evidence'] | null {
  const code = codes[codes.length - 1][0];
  const [gap, span] = [Math.abs(code - near), Math.abs(far - near)];
  const rows = codes.reduce((total, [, own]) => total + own, 0);
  if (code === 0 || span === 0) return null;
  const isRepeated = rows >= 2;
  const isOnlyNegative = code < 0 && near >= 0;
  const areLikeCodes = codes.every(([value]) => looksLikeCode(value) || value === 9 || value === 8);
  if (!areLikeCodes && (codes.length > 1 || !Number.isInteger(code) || gap <= span)) return null;
  const sample = first.filter((value) => !Number.isNaN(value));
  const rest = sample.filter((value) => codes.every(([own]) => own !== value));
  const distinct = [...new Set(rest)];
  if (!areLikeCodes) {
    if (rows >= 3 && distinct.length >= 8 && gap > 20 * span && !PRICE.test(name)) return 'strong';
    return isRepeated && distinct.length >= 5 && (gap > 3 * span || (isOnlyNegative && gap > span)) ? 'shared' : 'weak';
  }
  if (code > 0 && code < 10) {
    // 9 after a scale that ends at 5 or 7, and whose last step is well used.
    const isScale = distinct.length === span + 1 && distinct.every(Number.isInteger) && nearRows >= 0.02 * rest.length;
    return isScale && gap >= 2 && distinct.length >= 2 && sample.length >= 20 && rest.length >= 0.75 * sample.length
      ? 'shared'
      : null;
  }
  if (isOnlyNegative && code > -9) {
    if (distinct.length < 3) return null;
    const standsApart = near >= 1 || gap > Math.min(span, 5) || (distinct.length > 20 && rows > nearRows);
    return isRepeated && standsApart && (gap > span / 10 || distinct.length > 20)
      ? 'strong'
      : isRepeated && distinct.length > 20
        ? 'shared'
        : 'weak';
  }
  if (isOnlyNegative && distinct.length >= 3 && (gap > span / 10 || /^-9/.test(String(code))))
    return isRepeated || (code <= -99 && gap > 2 * span) ? 'strong' : 'weak';
  const endInNine = distinct.filter((value) => /9$/.test(String(value))).length > distinct.length / 2;
  if (endInNine) return null;
  const needed = PRICE.test(name) && code > 0 ? 10 : distinct.length < 3 ? 10 : 2;
  if (gap > needed * span && (isRepeated || (/^-?9{3}/.test(String(code)) && gap > 10 * span && !PRICE.test(name))))
    return 'strong';
  return gap > (needed / 4) * span || isOnlyNegative ? 'weak' : null;
}

function candidatesIn(column: Column): Candidate[] {
  const { values } = column;
  if (!values) return [];
  const ends = endsOf(values);
  return ends.flatMap((end, side) => {
    // The other end may hold a code too, which is no part of the rest.
    const other = ends[1 - side];
    const far = (other.find(
      ([value, rows], i) => !(looksLikeCode(value) && rows > 1 && Math.abs(value) > 9) || i === other.length - 1,
    ) ?? other[0])[0];
    const found: Candidate[] = [];
    for (let count = 1; count < end.length; count++) {
      const codes = end.slice(0, count);
      if (count > 1 && !codes.every(([value]) => looksLikeCode(value) || value === 8 || value === 9)) break;
      const evidence = weigh(column, values.subarray(0, SAMPLE_ROWS), codes, end[count], far);
      if (evidence) found.push({ codes, evidence });
    }
    return found;
  });
}

/** For each column. A code that one column shows clearly is believed more readily in the others. */
export function findMissingCodes(columns: Column[]): number[][] {
  const candidates = columns.map(candidatesIn);
  const votes = new Map<number, number>();
  for (const { codes, evidence } of candidates.flat())
    for (const [code] of codes)
      votes.set(
        code,
        (votes.get(code) ?? 0) + { strong: 1, shared: code > 0 && code < 10 ? 0.34 : 0.5, weak: 0 }[evidence],
      );
  // Among many columns, a few will have a repeated extreme by chance.
  const enough = (code: number): number => (code > 0 && code < 10 ? Math.max(1, columns.length / 12) : 1);
  return candidates.map((own) => {
    const believed = own.filter(
      ({ codes, evidence }) => evidence === 'strong' || codes.every(([code]) => (votes.get(code) ?? 0) >= enough(code)),
    );
    return [...new Set(believed.flatMap(({ codes }) => codes.map(([code]) => code)))].sort((a, b) => a - b);
  });
}
