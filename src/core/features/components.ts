import { addScaled, bestBy, combined, dot, multiplied, range, sum } from '../arrays';
import type { Steps } from '../job';
import { seededRandom } from '../random';
import { Dataset } from '../wasm/dataset';
import type { Machine } from '../wasm/machine';
import { orthonormal, ritzPairs } from '../wasm/vectors';
import { addSquaredScores } from '../data/sampling';
import { unscaled } from './scaling';
import { columnStatistics } from '../data/statistics';

export interface Component {
  direction: Float64Array;
  /** The weighted mean square along the direction. */
  variance: number;
}

/** The columns less their means, in the kernel. `shares` sum to 1 for a covariance. */
export function centred(
  machine: Machine,
  columns: Float64Array[],
  weights: Float64Array,
  shares: Float64Array,
): Dataset {
  const offsets = columns.map((column) => columnStatistics(column, weights).mean);
  return new Dataset(machine, { columns, weights: shares }, { ...unscaled(columns.length), offsets });
}

/** Each row's sum of squares, without its gaps. */
export function squaredLengths(dataset: Dataset): Float64Array {
  const squares = new Float64Array(dataset.rows);
  for (const values of dataset.eachColumn()) addSquaredScores(squares, values, 0, 1);
  return squares;
}

const SPARE_DIRECTIONS = 4;

function divided(values: Float64Array, divisor: number): Float64Array {
  const quotients = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) quotients[i] = values[i] / divisor;
  return quotients;
}

/** Over one place in every `step`, without the gaps. */
function steppedDot(a: Float64Array, b: Float64Array, first: number, step: number): number {
  let total = 0;
  for (let i = first; i < a.length; i += step) total += a[i] * b[i] || 0;
  return total;
}

/** Random sums of the rows, which do not depend on the order of the columns as random directions would. */
function* startingDirections(dataset: Dataset, count: number): Steps<Float64Array[]> {
  const { rows, columns } = dataset;
  const directions = range(count).map(() => new Float64Array(columns));
  if (count === columns) return directions.map((direction, k) => direction.fill(1, k, k + 1));
  const random = seededRandom(0);
  const factors = new Float64Array(rows).map(() => random() - 0.5);
  let k = 0;
  for (const values of dataset.eachColumn()) {
    yield;
    for (let at = 0; at < count; at++) directions[at][k] = steppedDot(factors, values, at, count);
    k++;
  }
  return directions;
}

/**
 * The leading eigenvectors of sum w x x^T, by subspace iteration (Halko, Martinsson and Tropp, 2011). It ends after
 * `rounds`, or once no variance grows by `tolerance` of the largest. Those without variance are left out, and each
 * direction's largest entry is positive.
 */
export function* principalComponents(
  dataset: Dataset,
  count: number,
  { rounds = 300, tolerance = 0 },
): Steps<Component[]> {
  const size = Math.min(dataset.columns, count + SPARE_DIRECTIONS);
  let images = dataset.scatter(yield* startingDirections(dataset, size));
  let found: Component[] = [];
  for (let round = 1; round <= rounds; round++) {
    yield;
    const basis = orthonormal(dataset.machine, images);
    if (basis.length === 0) return [];
    images = dataset.scatter(basis);
    if (tolerance === 0 && round < rounds) continue;
    const pairs = ritzPairs(dataset.machine, basis, images, count);
    const isSettled = pairs.every(
      ({ value }, i) => value - (found.at(i)?.variance ?? -Infinity) <= tolerance * pairs[0].value,
    );
    found = pairs.map(({ vector, value }) => ({ direction: vector, variance: value }));
    if (isSettled || size === dataset.columns) break;
  }
  return found
    .filter(({ variance }) => variance > 1e-10 * found[0].variance)
    .map(({ direction, variance }) => ({
      direction: combined([direction], [Math.sign(bestBy([...direction], Math.abs))]),
      variance,
    }));
}

interface Whitening {
  /** The part of a column whose spread counts, such as its distances from the clusters' means. */
  residualOf?: (column: Float64Array) => Float64Array;
  /** Added to each variance. */
  ridge?: number;
}

/** Centred columns, with no correlation and variance 1, by Gram-Schmidt. One that the earlier ones all but span is dropped. */
export function whitened(
  columns: Float64Array[],
  weights: Float64Array,
  { residualOf = (column) => column, ridge = 0 }: Whitening = {},
): Float64Array[] {
  const total = sum(weights);
  const roots = weights.map((weight) => Math.sqrt(weight / total));
  const done: Float64Array[][] = [];
  for (const column of columns) {
    const own = [column.slice(), multiplied(roots, residualOf(column))];
    for (const earlier of done) {
      const share = dot(own[1], earlier[1]);
      own.forEach((values, at) => addScaled(values, -share, earlier[at]));
    }
    const deviation = Math.sqrt(dot(own[1], own[1]) + ridge);
    if (deviation > 1e-3) done.push(own.map((values) => divided(values, deviation)));
  }
  return done.map(([values]) => values);
}
