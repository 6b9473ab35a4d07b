// Columns that the arithmetic shows to be a total, a mean or a score of others, or a copy of one in other units.
import { addScaled, bestBy, combined, dot, gather, range, sum } from '@core/arrays';
import { correlation } from '@core/data/correlation';
import { columnStatistics } from '@core/data/statistics';
import { decimalsOf, distinctOf, filled, isWithin, median, sortedOf, type Measure } from './measures';

/** The search costs the square of this. Wider tables are of like columns, among which a total weighs little. */
const MAX_COLUMNS = 120;
/** With fewer rows or values, small numbers add up by chance. */
const [MIN_ROWS, MIN_VALUES] = [10, 6];
/** A rating has few values, and needs this many rows away from its middle one. */
const MIN_UNUSUAL_ROWS = 40;
/** A column is looked at when the columns before it leave less than this share of its spread unexplained. */
const MAX_RESIDUAL = 0.06;
/** Rounding may excuse a difference of at most this share of a column's spread. */
const MAX_ROUNDING = 0.12;
const MAX_MISFIT_SHARE = 0.02;

/** A score's parts leave less than this share of its spread unexplained, and none of them is much like it alone. */
const [MAX_SCORE_RESIDUAL, MAX_SCORE_CORRELATION] = [0.025, 0.85];

/** The column is `offset` plus `factor` times the sum of its parts. A score weighs each part in its own way. */
interface Sum {
  kind: 'total' | 'mean' | 'copy' | 'score';
  column: Measure;
  parts: Measure[];
  factor: number;
  offset: number;
}

interface Standardised {
  measure: Measure;
  mean: number;
  deviation: number;
  /** About its mean, and of length 1. */
  vector: Float64Array;
}

/** Over rows with no gaps. Columns with many gaps are given up, so as to keep enough rows. */
function standardised(measures: Measure[]): Standardised[] {
  let rows = range(measures[0].sample.length);
  const least = Math.max(MIN_ROWS, rows.length / 4);
  const kept = new Set<Measure>();
  for (const measure of measures.toSorted((a, b) => sortedOf(b).length - sortedOf(a).length)) {
    const left = rows.filter((row) => !Number.isNaN(measure.sample[row]));
    if (left.length < least) continue;
    rows = left;
    kept.add(measure);
  }
  const ones = new Float64Array(rows.length).fill(1);
  return measures.flatMap((measure) => {
    const values = gather(measure.sample, rows);
    const { mean, deviation } = columnStatistics(values, ones);
    const vector = values.map((value) => (value - mean) / deviation / Math.sqrt(rows.length - 1));
    return kept.has(measure) && deviation > 0 ? [{ measure, mean, deviation, vector }] : [];
  });
}

const halfStep = (measure: Measure): number => 0.5 * 10 ** -decimalsOf(measure);

/** Whether nearly every row of the table bears it out, to within the rounding of its numbers. */
function holds({ column, parts, factor, offset }: Sum, deviation: number): boolean {
  const rounding = halfStep(column) + Math.abs(factor) * sum(parts.map(halfStep));
  // Counts must add up exactly, however coarse they are.
  const tolerance = Math.max(1e-5 * deviation, Math.min(1.2 * rounding, MAX_ROUNDING * deviation));
  const { values } = column;
  let [rows, misfits] = [0, 0];
  for (let row = 0; row < values.length && misfits <= MAX_MISFIT_SHARE * values.length; row++) {
    let difference = values[row] - offset;
    for (let k = 0; k < parts.length; k++) difference -= factor * parts[k].values[row];
    if (Number.isNaN(difference)) continue;
    rows++;
    if (Math.abs(difference) > tolerance) misfits++;
  }
  const [sorted, middle] = [sortedOf(column), median(sortedOf(column))];
  const isTelling =
    distinctOf(column).length >= MIN_VALUES || sorted.filter((value) => value !== middle).length >= MIN_UNUSUAL_ROWS;
  return isTelling && misfits <= MAX_MISFIT_SHARE * rows;
}

function copyOf(first: Standardised, copy: Standardised): Sum | null {
  const factor = (dot(first.vector, copy.vector) * copy.deviation) / first.deviation;
  const offset = copy.mean - factor * first.mean;
  const found: Sum = { kind: 'copy', column: copy.measure, parts: [first.measure], factor, offset };
  return holds(found, copy.deviation) ? found : null;
}

/** The terms, each times its factor, nearly cancel. A total is the one that stands alone on its side. */
function totalAmong(terms: { own: Standardised; factor: number }[]): Sum | null {
  const sides = [terms.filter(({ factor }) => factor > 0), terms.filter(({ factor }) => factor < 0)];
  const whole = sides.find(({ length }) => length === 1)?.[0].own;
  if (!whole || terms.length < 3) return null;
  const parts = terms.flatMap(({ own }) => (own === whole ? [] : [own.measure]));
  // Of three columns, any is the sum or the difference of the others. Only its place can tell which was worked out.
  const ahead = parts.map(({ place }) => place - whole.measure.place);
  if (parts.length === 2 && ahead[1] > 0 && ahead.join() !== '1,2') return null;
  const sums: Sum[] = [
    { kind: 'total', column: whole.measure, parts, factor: 1, offset: 0 },
    { kind: 'mean', column: whole.measure, parts, factor: 1 / parts.length, offset: 0 },
  ];
  return sums.find((found) => holds(found, whole.deviation)) ?? null;
}

/** A table's last column, which several others all but fix between them, as a decathlon's events do its points. */
function scoreOf(columns: Standardised[], makeUp: Float64Array, left: number): Sum | null {
  const last = columns[columns.length - 1];
  const parts = columns.filter((own, j) => own !== last && Math.abs(makeUp[j]) > 2 * MAX_SCORE_RESIDUAL);
  const isScore =
    left < MAX_SCORE_RESIDUAL &&
    parts.length >= 3 &&
    last.vector.length >= 3 * columns.length &&
    columns.every(
      (own, j) =>
        own === last ||
        (Math.abs(makeUp[j]) < MAX_SCORE_CORRELATION && Math.abs(dot(own.vector, last.vector)) < MAX_SCORE_CORRELATION),
    ) &&
    // Shares of a whole fix one another too, and each falls as the others rise.
    makeUp.some((share) => share < -2 * MAX_SCORE_RESIDUAL);
  return isScore
    ? { kind: 'score', column: last.measure, parts: parts.map(({ measure }) => measure), factor: NaN, offset: NaN }
    : null;
}

/** `makeUp` says how much of each column cancels out the last one, `k`, but for a residue of length `left`. */
function relationOf(columns: Standardised[], k: number, makeUp: Float64Array, left: number): Sum | null {
  const terms = columns.map((own, j) => ({ own, share: Math.abs(makeUp[j]), factor: makeUp[j] / own.deviation }));
  const main = bestBy(terms, ({ own, share }) => (own === columns[k] ? -1 : share));
  // The parts of a sum all have factors of one size. Rounding gives the other columns far smaller ones.
  const size = Math.min(Math.abs(main.factor), Math.abs(terms[k].factor)) / (main.share > 2 ? 2 * k : 2);
  const real = terms.filter(({ factor, share }) => Math.abs(factor) > size && share > left / 2);
  return (
    totalAmong(real) ??
    totalAmong(terms.filter(({ share }) => share > Math.max(2 * left, 1e-6))) ??
    copyOf(main.own, columns[k]) ??
    (k === columns.length - 1 ? scoreOf(columns, makeUp, left) : null)
  );
}

/** Gram-Schmidt, column by column: one that has next to nothing left depends on those before it. */
export function sumsAmong(measures: Measure[]): Sum[] {
  if (measures.length < 2 || measures.length > MAX_COLUMNS) return [];
  const columns = standardised(measures);
  const found: Sum[] = [];
  const axes: { k: number; vector: Float64Array; makeUp: Float64Array }[] = [];
  for (let k = 0; k < columns.length; k++) {
    if (found.some(({ column }) => column === columns[k].measure)) continue;
    const [vector, makeUp] = [columns[k].vector.slice(), new Float64Array(columns.length).fill(1, k, k + 1)];
    for (const axis of axes) {
      const along = dot(vector, axis.vector);
      addScaled(vector, -along, axis.vector);
      addScaled(makeUp, -along, axis.makeUp);
    }
    const left = Math.sqrt(dot(vector, vector));
    const relation =
      left < MAX_RESIDUAL * Math.max(...makeUp.map(Math.abs)) ? relationOf(columns, k, makeUp, left) : null;
    if (relation) {
      found.push(relation);
      // A total may stand before its parts. The search then goes on from there without it.
      const at = axes.findIndex((axis) => columns[axis.k].measure === relation.column);
      if (at >= 0) k = axes.splice(at)[0].k;
    } else if (left > 1e-7 && axes.length < vector.length - 3) {
      axes.push({ k, vector: vector.map((value) => value / left), makeUp: makeUp.map((value) => value / left) });
    }
  }
  return found;
}

const MIN_PARTS = 4;

/** The first or last column, if all the others are parts of it that make up much of it, though some part is not listed. */
export function wholeAmong(measures: Measure[]): Measure | undefined {
  if (
    measures.length <= MIN_PARTS ||
    measures.length > MAX_COLUMNS ||
    !measures.every((own) => isWithin(own, 0, Infinity))
  )
    return undefined;
  const all = combined(
    measures.map(({ sample }) => sample),
    measures.map(() => 1),
  );
  return [measures[0], measures[measures.length - 1]].find(({ sample }) => {
    const parts = all.map((total, row) => total - sample[row]);
    const shares = filled(parts.map((part, row) => part / sample[row]));
    return (
      shares.length >= 2 * MIN_ROWS &&
      shares.every((share) => share <= 1.001) &&
      median(shares) > 0.4 &&
      correlation(parts, sample) > 0.8
    );
  });
}
