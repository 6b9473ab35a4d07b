import { addScaled, combined, dot, range } from '../arrays';
import { eigenvectors } from './eigenvectors';
import { seededRandom } from '../random';
import { columnStatistics } from './statistics';

export interface Component {
  direction: Float64Array;
  /** The weighted mean square along the direction. */
  variance: number;
}

/** Values less their mean, with 0 for a gap. */
export function centred(column: Float64Array, weights: Float64Array): Float64Array {
  const { mean } = columnStatistics(column, weights);
  return column.map((value) => (Number.isNaN(value) ? 0 : value - mean));
}

/**
 * The leading eigenvectors of sum w x x^T, by power iteration, which never builds that matrix. `weights` sum
 * to 1 for a covariance. Each direction's largest entry is positive.
 */
export function leadingComponents(
  columns: Float64Array[],
  weights: Float64Array,
  count: number,
  tolerance: number,
): Component[] {
  const random = seededRandom(0);
  const found: Component[] = [];
  while (found.length < count) {
    let direction = Float64Array.from(columns, () => random() - 0.5);
    let variance = 0;
    for (let step = 0, previous = -1; step < 500 && variance - previous > tolerance * variance; step++) {
      for (const earlier of found) addScaled(direction, -dot(direction, earlier.direction), earlier.direction);
      const length = Math.sqrt(dot(direction, direction));
      if (length === 0) break;
      const scores = new Float64Array(weights.length);
      columns.forEach((column, k) => addScaled(scores, direction[k] / length, column));
      const weighted = scores.slice();
      for (let i = 0; i < weighted.length; i++) weighted[i] *= weights[i];
      [previous, variance] = [variance, dot(weighted, scores)];
      direction = Float64Array.from(columns, (column) => dot(column, weighted));
    }
    const largest = direction.reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a));
    const length = Math.sign(largest) * Math.sqrt(dot(direction, direction));
    found.push({ direction: direction.map((value) => value / length || 0), variance });
  }
  return found;
}

const SPARE_DIRECTIONS = 4;
const ROUNDS = 4;

/** Gram-Schmidt. A vector that the earlier ones all but span is dropped. */
function orthonormal(vectors: Float64Array[]): Float64Array[] {
  const basis: Float64Array[] = [];
  for (const vector of vectors) {
    const before = dot(vector, vector);
    for (const earlier of basis) addScaled(vector, -dot(vector, earlier), earlier);
    const after = dot(vector, vector);
    if (after > 1e-16 * before) basis.push(vector.map((value) => value / Math.sqrt(after)));
  }
  return basis;
}

/**
 * Many leading components at once, by a few rounds of subspace iteration (Halko, Martinsson and Tropp, 2011). The later
 * ones are rough, which does no harm where they only stand in for the columns. Those without variance are left out.
 */
export function principalAxes(columns: Float64Array[], weights: Float64Array, count: number): Component[] {
  const random = seededRandom(0);
  const size = Math.min(columns.length, count + SPARE_DIRECTIONS);
  let basis: Float64Array[] = range(size).map(() => Float64Array.from(columns, () => random() - 0.5));
  for (let round = 0; round < ROUNDS; round++) {
    const weighted = basis.map((direction) => combined(columns, direction).map((score, i) => score * weights[i]));
    basis = orthonormal(weighted.map((scores) => Float64Array.from(columns, (column) => dot(column, scores))));
  }
  const scores = basis.map((direction) =>
    combined(columns, direction).map((score, i) => score * Math.sqrt(weights[i])),
  );
  const covariance = scores.map((a) => Float64Array.from(scores, (b) => dot(a, b)));
  const turns = eigenvectors(covariance).slice(0, count);
  return turns
    .filter(({ value }) => value > 1e-10 * turns[0].value)
    .map(({ vector, value }) => ({ direction: combined(basis, vector), variance: value }));
}
