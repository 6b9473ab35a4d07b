import { addScaled, dot } from '../arrays';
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
      const pulled = scores.slice();
      for (let i = 0; i < pulled.length; i++) pulled[i] *= weights[i];
      [previous, variance] = [variance, dot(pulled, scores)];
      direction = Float64Array.from(columns, (column) => dot(column, pulled));
    }
    const largest = direction.reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a));
    const length = Math.sign(largest) * Math.sqrt(dot(direction, direction));
    found.push({ direction: direction.map((value) => value / length || 0), variance });
  }
  return found;
}
