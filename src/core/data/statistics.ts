import { gather, indexAt, joined, range, sum } from '../arrays';
import { sortOrder } from './sort-order';

export interface ColumnStatistics {
  min: number;
  max: number;
  mean: number;
  /** The sample deviation, corrected by rows / (rows - 1) because weights may be fractions. */
  deviation: number;
}

/** Over the values that are present, and have weight if there are weights. */
export function extentOf(values: Float64Array, weights?: Float64Array): { min: number; max: number } {
  let min = Infinity;
  let max = -Infinity;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value < min && weights?.[i] !== 0) min = value;
    if (value > max && weights?.[i] !== 0) max = value;
  }
  return { min, max };
}

interface FirstMoment {
  rows: number;
  total: number;
  /** The weighted sum of (value - origin) * scale. */
  moment: number;
}

function firstMoment(values: Float64Array, weights: Float64Array, origin: number, scale: number): FirstMoment {
  let rows = 0;
  let total = 0;
  let moment = 0;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    const weight = weights[i];
    if (weight === 0 || value !== value) continue;
    rows++;
    total += weight;
    moment += weight * ((value - origin) * scale);
  }
  return { rows, total, moment };
}

function secondMoment(values: Float64Array, weights: Float64Array, origin: number, scale: number): number {
  let moment = 0;
  for (let i = 0; i < values.length; i++) {
    const away = (values[i] - origin) * scale;
    const weight = weights[i];
    if (weight > 0 && away === away) moment += weight * away * away;
  }
  return moment;
}

/** Over the values that are present and have weight. All are 0 if there are none. */
export function columnStatistics(
  values: Float64Array,
  weights: Float64Array,
  { min, max } = extentOf(values, weights),
): ColumnStatistics {
  if (min > max) return { min: 0, max: 0, mean: 0, deviation: 0 };
  if (min === max) return { min, max, mean: min, deviation: 0 };
  // Measured in shares of the range, the squares can neither overflow nor vanish.
  const perRange = 1 / (max - min);
  const { rows, total, moment: first } = firstMoment(values, weights, min, perRange);
  const mean = min + (first / total) * (max - min);
  const second = secondMoment(values, weights, mean, perRange);
  return { min, max, mean, deviation: Math.sqrt(((second / total) * rows) / (rows - 1)) * (max - min) };
}

/** Interpolated as in R and NumPy, with a weight of k counting as k copies. NaN if there are no values. */
export function quantiles(values: Float64Array, weights: Float64Array, shares: number[]): number[] {
  const order = sortOrder(values).filter((i) => weights[i] > 0);
  if (order.length === 0) return shares.map(() => NaN);
  const masses = gather(weights, order);
  const [total, oneCopy] = [sum(masses), Math.min(1, extentOf(masses).min)];
  const valueOfCopy = (copy: number): number => values[order[indexAt(masses, (copy + 0.5) * oneCopy)]];
  return shares.map((share) => {
    const position = (total / oneCopy - 1) * share;
    const low = valueOfCopy(Math.floor(position));
    return low + (position % 1) * (valueOfCopy(Math.ceil(position)) - low);
  });
}

/** A distance that few rows come near: well past the median, and past the given share of them. */
export function outerOf(distances: Float64Array, weights: Float64Array, share: number): number {
  const [median, outer] = quantiles(distances, weights, [0.5, share]);
  return Math.max(2.5 * median, 1.5 * outer);
}

/** The weight of the rows with each label, from 1. */
export function clusterWeights(weights: Float64Array, labels: Uint16Array, clusters: number): Float64Array {
  const masses = new Float64Array(clusters);
  for (let i = 0; i < labels.length; i++) masses[labels[i] - 1] += weights[i];
  return masses;
}

/** Each row's entry in the plane of its label, from 1. */
export function ownEntries(planes: Float64Array[], labels: Uint16Array): Float64Array {
  const entries = new Float64Array(labels.length);
  for (let i = 0; i < entries.length; i++) entries[i] = planes[labels[i] - 1][i];
  return entries;
}

/** The weighted mean of the values that each label has, or 0 if it has none. */
export function clusterMeans(
  values: Float64Array,
  weights: Float64Array,
  labels: Uint16Array,
  clusters: number,
): Float64Array {
  return clusterCenters([values], weights, labels, clusters);
}

/** Adds each value's weight and its weighted value to its label's pair of sums. */
function addByLabel(values: Float64Array, weights: Float64Array, labels: Uint16Array, sums: Float64Array): void {
  for (let i = 0; i < labels.length; i++) {
    const value = values[i];
    if (value !== value) continue;
    const at = 2 * labels[i];
    sums[at] += weights[i];
    sums[at + 1] += weights[i] * value;
  }
}

/** `clusterMeans` of every column, as one centre after another. */
export function clusterCenters(
  columns: Iterable<Float64Array>,
  weights: Float64Array,
  labels: Uint16Array,
  clusters: number,
): Float64Array {
  const centers = range(clusters).map((): number[] => []);
  const sums = new Float64Array(2 * (clusters + 1));
  for (const values of columns) {
    addByLabel(values, weights, labels, sums.fill(0));
    for (let j = 1; j <= clusters; j++) centers[j - 1].push(sums[2 * j + 1] / sums[2 * j] || 0);
  }
  return joined(centers);
}
