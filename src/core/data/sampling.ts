import { sum } from '../arrays';
import type { Random } from '../random';
import { pickRows, type Points } from './points';
import type { ColumnStatistics } from './statistics';

/** How often each row is drawn, with one draw from each of `draws` equal stretches of the total mass. */
export function stratifiedDraws(masses: Float64Array, draws: number, random: Random): Map<number, number> {
  const stretch = sum(masses) / draws;
  const counts = new Map<number, number>();
  let row = -1;
  let passed = 0;
  for (let draw = 0; draw < draws; draw++) {
    const target = (draw + random()) * stretch;
    while (passed <= target && row < masses.length - 1) passed += masses[++row];
    if (masses[row] > 0) counts.set(row, (counts.get(row) ?? 0) + 1);
  }
  return counts;
}

export const weightedRows = (points: Points, weights: Map<number, number>): Points => ({
  columns: pickRows(points, [...weights.keys()]).columns,
  weights: Float64Array.from(weights.values()),
});

/** A plain sample: rows drawn in proportion to their weight, weighted by how often they were drawn. */
export const sampleOf = (points: Points, draws: number, random: Random): Points =>
  weightedRows(points, stratifiedDraws(points.weights, draws, random));

/** Fresh memory that is read before it is written costs two page faults in place of one. */
export const zeroTotals = (rows: number): Float64Array => new Float64Array(rows).fill(0);

export function addSquaredScores(totals: Float64Array, values: Float64Array, mean: number, perDeviation: number): void {
  for (let i = 0; i < totals.length; i++) {
    const z = (values[i] - mean) * perDeviation;
    if (!Number.isNaN(z)) totals[i] += z * z;
  }
}

const knownMasses = new WeakMap<Points, Float64Array>();

/** How much each row deserves to be drawn. `statistics` are the points' own. */
export function massesOf(points: Points, statistics: ColumnStatistics[]): Float64Array {
  const [{ columns, weights }, known] = [points, knownMasses.get(points)];
  if (known) return known;
  const masses = zeroTotals(weights.length);
  const varying = statistics.filter(({ deviation }) => deviation > 0).length;
  statistics.forEach(
    ({ mean, deviation }, k) => deviation > 0 && addSquaredScores(masses, columns[k], mean, 1 / deviation),
  );
  for (let i = 0; i < masses.length; i++) masses[i] = weights[i] && weights[i] * (masses[i] + (varying || 1));
  knownMasses.set(points, masses);
  return masses;
}

/**
 * A weighted stand-in for large data (a lightweight coreset). Half the draws go by weight and half by
 * squared distance from the mean, so that small, far groups are not missed. The `required` rows are always in.
 */
export function summaryOf(
  points: Points,
  statistics: ColumnStatistics[],
  draws: number,
  required: number[],
  random: Random,
): Points {
  const { weights } = points;
  const masses = massesOf(points, statistics);
  const stretch = sum(masses) / draws;
  const chosen = new Map(required.map((row) => [row, Math.min(1, stretch / masses[row]) * weights[row] * 1e-3]));
  for (const [row, count] of stratifiedDraws(masses, draws, random)) {
    chosen.set(row, (count * stretch * weights[row]) / masses[row]);
  }
  return weightedRows(points, chosen);
}
