import { multiplied, range, sum } from '../arrays';
import type { Job } from '../job';
import { Vectors } from '../wasm/vectors';

/** Two clusters that share this much of their membership are one cluster twice. */
const COINCIDING = 0.9;
/** Below this, every membership is close to 1 / c. */
export const MIN_CRISPNESS = 0.02;

/** For each pair of clusters, their fuzzy Jaccard index: sum w min(u, u') / sum w max(u, u'). */
export async function overlapOf(job: Job, planes: Float64Array[], weights: Float64Array): Promise<number[][]> {
  const weighted = planes.map((plane) => multiplied(plane, weights));
  const sizes = weighted.map((plane) => sum(plane));
  using held = new Vectors(job.machine, weighted);
  const overlap = planes.map(() => planes.map(() => 1));
  for (let a = 0; a < planes.length; a++) {
    await job.pause();
    for (let b = 0; b < a; b++) {
      const [apart, both] = [held.gap(a, b), sizes[a] + sizes[b]];
      overlap[a][b] = overlap[b][a] = Math.max(0, (both - apart) / (both + apart)) || 0;
    }
  }
  return overlap;
}

/** The clusters, from 0, that coincide with another. */
export const coincidingClusters = (overlap: number[][]): number[] =>
  range(overlap.length).filter((a) => overlap[a].some((share, b) => a !== b && share > COINCIDING));

export const modifiedPartitionCoefficient = (coefficient: number, groups: number): number =>
  1 - (groups * (1 - coefficient)) / (groups - 1);

/** The modified partition coefficient of some memberships: 0 if all are 1 / c, and 1 if all are certain. */
export function crispnessOf(planes: Float64Array[], weights: Float64Array): number {
  let squares = 0;
  for (const plane of planes) for (let i = 0; i < plane.length; i++) squares += weights[i] * plane[i] * plane[i];
  return planes.length > 1 ? modifiedPartitionCoefficient(squares / sum(weights), planes.length) : 1;
}
