// Single rows that lie far beyond all the others, such as a mistyped income, would each take a cluster and squeeze the
// scaling of the rest. A fence sets them aside.
import { standardised, type MeasuredColumn } from './view';
import { dot, gather, indicesWhere, range, sum } from '../arrays';
import type { Job } from '../job';
import { logFor, loggedColumn } from '../data/logs';
import { pickRows, type Points } from '../data/points';
import { prepare, SEARCHED_ROWS, type Prepared } from './prepare';
import { addSquaredScores, zeroTotals } from '../data/sampling';
import { columnStatistics } from '../data/statistics';
import { ascending } from '../data/sort-order';
import { isSkewed, stepOfSorted } from './traits';

/** A row is beyond it when the length of its z-scores is over the radius. */
export interface Fence {
  columns: MeasuredColumn[];
  radius: number;
}

const MIN_ROWS = 20;
/** An extreme row lies this many times as far out as the furthest ordinary one, and at least MIN_RADIUS deviations. */
const LEAP = 2;
const MIN_RADIUS = 6;
const MAX_SHARE = 0.01;
const MAX_EXTREMES = 200;
/** This many far rows that lie together are a group. In a short table, fewer are. */
const groupRows = (rows: number): number => (rows < 200 ? 3 : 5);
const mostExtremes = (rows: number): number => Math.ceil(Math.max(rows * MAX_SHARE, Math.min(4, rows / MIN_ROWS)));

function hasStepOver(sorted: Float64Array, size: number): boolean {
  for (let i = 1; i < sorted.length; i++) if (sorted[i] - sorted[i - 1] > size) return true;
  return false;
}

/** A column's middle and spread without its ends, and after a logarithm if it is skewed even without them. */
function trimmedColumn(values: Float64Array, dimension: number): MeasuredColumn[] {
  const sorted = ascending(values);
  const ends = mostExtremes(sorted.length);
  const inner = sorted.subarray(ends, sorted.length - ends);
  if (!(inner[0] < inner[inner.length - 1])) return [];
  const ones = new Float64Array(inner.length).fill(1);
  const possible = logFor(inner, inner[0] > 0 && sorted[0] >= 0 ? sorted[0] : inner[0]);
  const log = isSkewed(inner, ones, possible) ? possible : null;
  const transformed = loggedColumn(inner, log);
  const { mean, deviation } = columnStatistics(transformed, ones);
  return [
    {
      dimension,
      log,
      mean,
      spread: hasStepOver(transformed, deviation) ? Math.max(deviation, stepOfSorted(transformed)) : deviation,
    },
  ];
}

function radii(columns: MeasuredColumn[], points: Points): Float64Array {
  const squares = zeroTotals(points.weights.length);
  for (const { dimension, log, mean, spread } of columns)
    addSquaredScores(squares, loggedColumn(points.columns[dimension], log), mean, 1 / spread);
  for (let i = 0; i < squares.length; i++) squares[i] = Math.sqrt(squares[i]);
  return squares;
}

export function rowsBeyond({ columns, radius }: Fence, points: Points): Uint8Array {
  const lengths = radii(columns, points);
  const beyond = new Uint8Array(lengths.length);
  for (let i = 0; i < lengths.length; i++) if (lengths[i] > radius) beyond[i] = 1;
  return beyond;
}

/** The dimension in which a row lies furthest out. */
export function furthestDimension({ columns }: Fence, points: Points, row: number): number {
  const alone = pickRows(points, [row]);
  const sizes = columns.map((column) => Math.abs(standardised(column, alone)[0]) || 0);
  return columns[sizes.indexOf(Math.max(...sizes))].dimension;
}

function holdsAGroup(columns: MeasuredColumn[], far: Points, width: number, leastWeight: number): boolean {
  const scores = columns.map((column) => standardised(column, far));
  const rows = range(far.weights.length);
  const isNear = (a: number, b: number): boolean => sum(scores.map((z) => (z[a] - z[b]) ** 2 || 0)) <= width * width;
  return rows.some(
    (a) =>
      dot(
        rows.map((b) => Number(isNear(a, b))),
        far.weights,
      ) >= leastWeight,
  );
}

/** Null where no row is extreme. */
export async function fenceOf(
  job: Job,
  { points, sample, dimensions, weightsRepeatRows }: Prepared,
): Promise<Fence | null> {
  const { weights } = points;
  let rows = 0;
  for (let i = 0; i < weights.length; i++) if (weights[i] > 0) rows++;
  if (rows < MIN_ROWS) return null;
  const stride = Math.ceil(sample.weights.length / SEARCHED_ROWS);
  const some = indicesWhere(sample.weights.length, (i) => i % stride === 0);
  const columns: MeasuredColumn[] = [];
  for (const [k, values] of sample.columns.entries()) {
    await job.pause();
    if (dimensions?.[k].kind === 'amount') columns.push(...trimmedColumn(gather(values, some), k));
  }
  const lengths = radii(columns, points);
  const outer = indicesWhere(weights.length, (i) => lengths[i] > MIN_RADIUS && weights[i] > 0).sort(
    (a, b) => lengths[b] - lengths[a],
  );
  if (outer.length === 0) return null;
  let inner = 0;
  for (let i = 0; i < weights.length; i++)
    if (weights[i] > 0 && lengths[i] <= MIN_RADIUS && lengths[i] > inner) inner = lengths[i];
  const leastWeight = (groupRows(rows) - 0.5) * Math.min(weightsRepeatRows ? 1 : Infinity, sum(weights) / rows);
  for (let count = Math.min(outer.length, MAX_EXTREMES, mostExtremes(rows)); count > 0; count--) {
    const [nearest, ordinary] = [lengths[outer[count - 1]], count < outer.length ? lengths[outer[count]] : inner];
    if (!(nearest > LEAP * ordinary)) continue;
    const far = pickRows(points, outer.subarray(0, count));
    if (holdsAGroup(columns, far, ordinary, leastWeight)) continue;
    return { columns, radius: Math.max(MIN_RADIUS, LEAP * ordinary) };
  }
  return null;
}

const known = new WeakMap<Fence, { whole: Prepared; inside: Prepared }>();

/** The data with a weight of 0 for the rows beyond the fence, unless that would leave none. */
export function insideFence(whole: Prepared, fence: Fence | null | undefined): Prepared {
  if (!fence) return whole;
  const last = known.get(fence);
  if (last?.whole === whole) return last.inside;
  const beyond = rowsBeyond(fence, whole.points);
  const weights = whole.points.weights.map((weight, i) => (beyond[i] ? 0 : weight));
  const inside =
    sum(weights) > 0
      ? prepare({ columns: whole.points.columns, weights }, whole.missing, whole.dimensions, whole.weightsRepeatRows)
      : whole;
  known.set(fence, { whole, inside });
  return inside;
}
