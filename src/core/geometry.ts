import type { Distance } from './settings';

/** All that memberships depend on, in the working space. */
export interface Geometry {
  distance: Distance;
  fuzziness: number;
  /** The plain distance of the noise cluster from every row, or 0 for none. */
  noiseDistance: number;
  /** One centre after another. */
  centers: Float64Array;
  /** Gustafson-Kessel: for each cluster, the square lower triangular L with covariance L L^T. */
  shapes: Float64Array | null;
}

/** The power of a plain distance that gives D. */
export const powerOf = (distance: Distance): number => (distance === 'euclidean' ? 2 : 1);

/** Centres to measure from, where the fuzziness does not matter. */
export const plainGeometry = (centers: Float64Array, distance: Distance = 'euclidean'): Geometry => ({
  distance,
  fuzziness: 2,
  noiseDistance: 0,
  centers,
  shapes: null,
});
