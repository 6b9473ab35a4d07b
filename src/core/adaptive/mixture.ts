import type { Shape } from '../settings';

/** All that the adaptive method's memberships depend on, in the working space. */
export interface Mixture {
  isTilted: boolean;
  /** Whether all clusters have one spread, which `spreads` then holds once. */
  isShared: boolean;
  shares: Float64Array;
  /** One centre after another. */
  centers: Float64Array;
  /** For each cluster its variances or, if tilted, the square lower triangular L with covariance L L^T. */
  spreads: Float64Array;
  /** For each cluster, the chance of each level of each coded column. */
  chances: Float64Array;
}

export interface Form {
  isRound: boolean;
  isTilted: boolean;
  isShared: boolean;
}

export const FORMS: Record<Shape, Form> = {
  round: { isRound: true, isTilted: false, isShared: true },
  'own-round': { isRound: true, isTilted: false, isShared: false },
  upright: { isRound: false, isTilted: false, isShared: true },
  'own-upright': { isRound: false, isTilted: false, isShared: false },
  tilted: { isRound: false, isTilted: true, isShared: true },
  'own-tilted': { isRound: false, isTilted: true, isShared: false },
};

/** A spread or a share of a level is restrained by the other clusters, so it costs less than a free number. */
const RESTRAINED_PRICE = 0.8;
/** A cluster's share, and a margin that stops a group which is not quite normal from being cut in two. */
const CLUSTER_PRICE = 3;

/** The numbers that a mixture fits, each at its price. A coordinate of a centre costs 1. */
export function priceOf(form: Form, clusters: number, columns: number, levelCounts: number[]): number {
  const spread = form.isTilted ? (columns * (columns + 1)) / 2 : form.isRound ? Math.min(1, columns) : columns;
  const chances = levelCounts.reduce((total, levels) => total + levels - 1, 0);
  const restrained = clusters * chances + spread * (form.isShared ? 1 : clusters);
  return clusters * (columns + CLUSTER_PRICE) + RESTRAINED_PRICE * restrained;
}
