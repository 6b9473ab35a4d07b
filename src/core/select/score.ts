import { sum } from '../arrays';
import type { Points } from '../data/points';
import type { ColumnStatistics } from '../data/statistics';

const MIN_RATIO = 0.01;

function withinShare(
  column: Float64Array,
  weights: Float64Array,
  labels: Uint16Array,
  groups: number,
  { mean, deviation }: ColumnStatistics,
): number {
  const masses = new Float64Array(groups + 1);
  const sums = new Float64Array(groups + 1);
  let squares = 0;
  for (let i = 0; i < column.length; i++) {
    const z = (column[i] - mean) / deviation;
    if (Number.isNaN(z)) continue;
    masses[labels[i]] += weights[i];
    sums[labels[i]] += weights[i] * z;
    squares += weights[i] * z * z;
  }
  const total = squares - sum(sums) ** 2 / sum(masses);
  return total > 0 ? (squares - sum(sums.map((value, j) => value && value ** 2 / masses[j]))) / total : 1;
}

/** How well hard labels describe the points, in any units: tight columns count for it, and many even groups against. */
export function partitionScore(
  { columns, weights }: Points,
  statistics: ColumnStatistics[],
  labels: Uint16Array,
  groups: number,
): number {
  const tightness = columns.map((column, k) =>
    statistics[k].deviation > 0
      ? -0.5 * Math.log(Math.max(MIN_RATIO, withinShare(column, weights, labels, groups, statistics[k])))
      : 0,
  );
  const shares = new Float64Array(groups + 1);
  const total = sum(weights);
  labels.forEach((label, i) => (shares[label] += weights[i] / total));
  return sum(tightness) + sum(shares.map((share) => share && share * Math.log(share)));
}
