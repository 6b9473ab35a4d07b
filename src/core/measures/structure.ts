import { dot, gather, joined, range, sum } from '../arrays';
import type { Points } from '../data/points';
import type { Steps } from '../job';

/** With fewer rows, the lack of a valley proves nothing. */
export const MIN_ROWS_FOR_VALLEYS = 50;
/** A valley holds at most this share of the rows in the fullest band on either side. */
const VALLEY_DEPTH = 0.6;
/**
 * Rows are counted in bands at even steps along the line from one cluster's mean to another's. Wide bands find a gentle
 * dip, and narrow ones a thin cut. `errors` is how many standard errors deep a valley must be, as chance makes shallow ones.
 */
const BANDS = [
  { steps: 4, halfWidth: 0.15, errors: 1.5 },
  { steps: 10, halfWidth: 0.05, errors: 3.5 },
];

interface Cluster {
  rows: Float64Array[];
  weights: Float64Array;
  mean: Float64Array;
}

/** A gap is filled with the cluster's mean. */
function clusterOf({ columns, weights }: Points, members: number[]): Cluster {
  const own = gather(weights, members);
  const mean = Float64Array.from(columns, (column) => {
    let values = 0;
    let total = 0;
    for (const i of members) {
      if (column[i] !== column[i]) continue;
      values += weights[i] * column[i];
      total += weights[i];
    }
    return values / total || 0;
  });
  return {
    weights: own,
    mean,
    rows: members.map((i) => {
      const row = mean.slice();
      for (let k = 0; k < row.length; k++) if (columns[k][i] === columns[k][i]) row[k] = columns[k][i];
      return row;
    }),
  };
}

function hasValley(from: Cluster, to: Cluster): boolean {
  const line = to.mean.map((value, k) => value - from.mean[k]);
  const [length, start] = [dot(line, line), dot(line, from.mean)];
  const oneRow = (sum(from.weights) + sum(to.weights)) / (from.rows.length + to.rows.length);
  const [masses, places] = [
    joined([from.weights, to.weights]),
    [...from.rows, ...to.rows].map((row) => (dot(row, line) - start) / length),
  ];
  return BANDS.some(({ steps, halfWidth, errors }) => {
    const counts = range(steps + 1).map((step) =>
      places.reduce(
        (count, place, i) => (Math.abs(place - step / steps) <= halfWidth ? count + masses[i] / oneRow : count),
        0,
      ),
    );
    return counts.slice(1, -1).some((count, before) => {
      const peak = Math.min(Math.max(...counts.slice(0, before + 1)), Math.max(...counts.slice(before + 2)));
      return count + Math.sqrt(count) <= VALLEY_DEPTH * peak && peak - count > errors * Math.sqrt(peak + count);
    });
  });
}

/** The shares of the rows in the islands of clusters, between which the rows thin out. One island means one cloud. */
export function* islandShares(points: Points, labels: Uint16Array, count: number): Steps<number[]> {
  const members = range(count).map((): number[] => []);
  labels.forEach((label, i) => members[label - 1]?.push(i));
  const left = new Set<Cluster>();
  for (const rows of members) {
    yield;
    if (rows.length > 0) left.add(clusterOf(points, rows));
  }
  const total = sum([...left].map(({ weights }) => sum(weights)));
  const shares: number[] = [];
  for (const first of left) {
    const island = [first];
    left.delete(first);
    for (const reached of island) {
      yield;
      for (const other of left) if (!hasValley(reached, other) && left.delete(other)) island.push(other);
    }
    shares.push(sum(island.map(({ weights }) => sum(weights))) / total);
  }
  return shares;
}
