// The rows on which groupings are compared. They are drawn and ordered by their values alone, so that no later step
// can feel the order of the table's rows or columns, or their units.
import { sum } from '../arrays';
import { distinctRows, type Points } from '../data/points';
import { massesOf, weightedRows } from '../data/sampling';
import { sortOrder } from '../data/sort-order';
import { sortedDraws } from '../data/sorted-draws';
import type { ColumnStatistics } from '../data/statistics';
import { MAX_CLUSTERS, SAMPLE_ROWS, SEARCHED_ROWS, type Prepared } from '../features/prepare';

/** A column's part in the keys follows from the shape of its values, not from its place. */
function addKeys(keys: Float64Array, values: Float64Array, { mean, deviation, min, max }: ColumnStatistics): void {
  const linear = Math.sin((97 * (mean - min)) / deviation);
  const square = Math.cos((89 * (max - mean)) / deviation);
  for (let i = 0; i < keys.length; i++) {
    const z = (values[i] - mean) / deviation;
    keys[i] += z === z ? z * (linear + z * square) : Math.E * linear;
  }
}

/** A number that tells rows apart. */
function keysOf({ columns, weights }: Points, statistics: ColumnStatistics[]): Float64Array {
  const keys = new Float64Array(weights.length);
  for (let i = 0; i < keys.length; i++) keys[i] = weights[i] > 0 ? 0 : NaN;
  statistics.forEach((own, k) => own.deviation > 0 && addKeys(keys, columns[k], own));
  return keys;
}

/**
 * For each size, rows in the order of their keys, with their weights: all of a table that is no longer than that, and
 * otherwise a lightweight coreset.
 */
function drawnRows({ points, statistics, isLarge }: Prepared, sizes: number[]): Map<number, number>[] {
  const [keys, { weights }] = [keysOf(points, statistics), points];
  const all = isLarge ? null : new Map(Array.from(sortOrder(keys), (row) => [row, weights[row]]));
  if (all && all.size <= Math.min(...sizes)) return sizes.map(() => all);
  const masses = massesOf(points, statistics);
  const total = sum(masses);
  return sortedDraws(keys, masses, sizes).map((counts, at) => {
    if (all && all.size <= sizes[at]) return all;
    const stretch = total / sizes[at];
    counts.forEach((count, row) => counts.set(row, (count * stretch * weights[row]) / masses[row]));
    return counts;
  });
}

/** The places in the table of the searched rows of `sortedByValues`. */
export const searchedPlaces = (data: Prepared): number[] => [...drawnRows(data, [SEARCHED_ROWS])[0].keys()];

const known = new WeakMap<Prepared, Prepared>();

/** The data with a summary and searched rows that are drawn and ordered by their values. */
export function sortedByValues(data: Prepared): Prepared {
  const found = known.get(data);
  if (found) return found;
  const [own, fewer] = drawnRows(data, [SAMPLE_ROWS, SEARCHED_ROWS]).map((rows) => weightedRows(data.points, rows));
  // The usual summary is sure to hold rare rows, without which a high count could not be fitted.
  const summary = distinctRows(own, MAX_CLUSTERS + 1).length < data.distinctRows ? data.summary : own;
  const sorted = { ...data, summary, searched: own.weights.length > SEARCHED_ROWS ? fewer : own };
  known.set(data, sorted);
  return sorted;
}
