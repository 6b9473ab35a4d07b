// How far rows lie from a mixture's clusters, in each cluster's own deviations.
import { hasGaps } from '../data/column-facts';
import { unlogged } from '../data/logs';
import { sliceRows, type Points } from '../data/points';
import { outerOf } from '../data/statistics';
import { TransformedRows, type FeatureTransform } from '../features/transform';
import type { Machine } from '../wasm/machine';
import { mixtureOf, type SavedMixture } from './saved';

/** Each row's Mahalanobis distance from the nearest cluster, over the measurements that it has. */
export function mahalanobisDistances(
  machine: Machine,
  transform: FeatureTransform,
  saved: SavedMixture,
  points: Points,
): Float64Array {
  const view = { ...saved.view, coded: [] };
  const nearest = new Float64Array(points.weights.length);
  if (view.measured.length === 0) return nearest;
  const mixture = mixtureOf(saved);
  using data = new TransformedRows(machine, transform, points).viewed(view);
  // A cost also holds the cluster's share and its volume. A row on the centre, with the same gaps, has only those.
  // Where there are no gaps, one such row serves for all.
  const unlike = points.columns.some(hasGaps) ? points : sliceRows(points, 0, 1);
  const columns = [...unlike.columns];
  for (const { dimension, mean, log } of view.measured) {
    const middle = unlogged(mean, log);
    columns[dimension] = columns[dimension].map((value) => (Number.isNaN(value) ? NaN : middle));
  }
  using centred = new TransformedRows(machine, transform, { ...unlike, columns }).viewed(view);
  const offsets = centred.costs({ ...mixture, centers: mixture.centers.map(() => 0) });
  nearest.fill(Infinity);
  data.costs(mixture).forEach((costs, j) => {
    for (let i = 0; i < costs.length; i++)
      nearest[i] = Math.min(nearest[i], costs[i] - offsets[j][unlike === points ? i : 0]);
  });
  return nearest.map((square) => Math.sqrt(Math.max(0, square)));
}

/** Tied values leave a cluster no spread to speak of, and a short table shows no tail. */
const MIN_REACH = 6;

export const mahalanobisReach = (
  machine: Machine,
  transform: FeatureTransform,
  saved: SavedMixture,
  points: Points,
): number =>
  Math.max(MIN_REACH, outerOf(mahalanobisDistances(machine, transform, saved, points), points.weights, 0.99));
