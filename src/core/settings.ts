export const DISTANCES = ['euclidean', 'manhattan', 'chebyshev'] as const;
export const METHODS = ['fcm', 'gk', 'noise'] as const;
export const SCALES = ['none', 'z', 'range', 'robust'] as const;
export const STARTS = ['kmeans++', 'farthest', 'random'] as const;
export const STOP_RULES = ['memberships', 'centers'] as const;
export const MISSING_RULES = ['partial', 'drop'] as const;

export type Distance = (typeof DISTANCES)[number];
export type Scale = (typeof SCALES)[number];
export type MissingRule = (typeof MISSING_RULES)[number];

export interface Settings {
  clusters: number | 'auto';
  /** The counts that `auto` tries. */
  minClusters: number;
  maxClusters: number;
  fuzziness: number | 'auto';
  scale: Scale | 'auto';
  distance: Distance;
  method: (typeof METHODS)[number];
  /** In the scaled space. */
  noiseDistance: number | 'auto';
  missing: MissingRule;
  init: (typeof STARTS)[number];
  candidates: number;
  /** Starting centres in the original units. They set the count. */
  centers: number[][] | null;
  restarts: number;
  seed: number;
  stop: (typeof STOP_RULES)[number];
  tolerance: number | 'auto';
  maxIterations: number;
}

/** The settings behind a result. Passed to `fit` again, they give the same result. */
export interface ResolvedSettings extends Settings {
  clusters: number;
  fuzziness: number;
  scale: Scale;
  tolerance: number;
}

export const USUAL_TOLERANCE = { memberships: 1e-5, centers: 1e-3 };

export const toleranceOf = ({ tolerance, stop }: Settings): number =>
  tolerance === 'auto' ? USUAL_TOLERANCE[stop] : tolerance;

/** A covariance needs whole rows, so Gustafson-Kessel always drops those with gaps. */
export const missingRuleOf = ({ method, missing }: Settings): MissingRule => (method === 'gk' ? 'drop' : missing);
