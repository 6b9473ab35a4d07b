import { sortOrder } from './sort-order';

export interface ColumnStatistics {
  min: number;
  max: number;
  mean: number;
  /** The sample deviation, corrected by rows / (rows - 1) because weights may be fractions. */
  deviation: number;
}

/** Over the values that are present and have weight. All are 0 if there are none. */
export function columnStatistics(values: Float64Array, weights: Float64Array): ColumnStatistics {
  let min = Infinity;
  let max = -Infinity;
  for (let i = 0; i < values.length; i++) {
    if (weights[i] === 0) continue;
    if (values[i] < min) min = values[i];
    if (values[i] > max) max = values[i];
  }
  if (min > max) return { min: 0, max: 0, mean: 0, deviation: 0 };
  if (min === max) return { min, max, mean: min, deviation: 0 };

  // Measured in shares of the range, the squares can neither overflow nor vanish.
  const perRange = 1 / (max - min);
  let rows = 0;
  let total = 0;
  let first = 0;
  for (let i = 0; i < values.length; i++) {
    if (weights[i] === 0 || Number.isNaN(values[i])) continue;
    rows++;
    total += weights[i];
    first += weights[i] * ((values[i] - min) * perRange);
  }
  const mean = min + (first / total) * (max - min);
  let second = 0;
  for (let i = 0; i < values.length; i++) {
    const away = (values[i] - mean) * perRange;
    if (weights[i] > 0 && !Number.isNaN(away)) second += weights[i] * away * away;
  }
  return { min, max, mean, deviation: Math.sqrt(((second / total) * rows) / (rows - 1)) * (max - min) };
}

/** Interpolated as in R and NumPy, with a weight of k counting as k copies. NaN if there are no values. */
export function quantiles(values: Float64Array, weights: Float64Array, shares: number[]): number[] {
  const order = sortOrder(values).filter((i) => weights[i] > 0);
  if (order.length === 0) return shares.map(() => NaN);
  const total = order.reduce((soFar, i) => soFar + weights[i], 0);
  const oneCopy = order.reduce((least, i) => Math.min(least, weights[i]), 1);
  const valueOfCopy = (copy: number): number => {
    let left = (copy + 0.5) * oneCopy;
    return values[order.find((i) => (left -= weights[i]) < 0) ?? order[order.length - 1]];
  };
  return shares.map((share) => {
    const position = (total / oneCopy - 1) * share;
    const low = valueOfCopy(Math.floor(position));
    return low + (position % 1) * (valueOfCopy(Math.ceil(position)) - low);
  });
}
