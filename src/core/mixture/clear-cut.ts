// Whether round groups lie so far apart that no other start, and no other method, would draw them otherwise.
import { range, sum } from '../arrays';
import { clusterWeights } from '../data/statistics';
import { plainGeometry } from '../geometry';
import type { Dataset } from '../wasm/dataset';

/** A row is near a border if its squared distance from another mean is under this many times that from its own. */
const BORDER_RATIO = 2;
/** At most this share of any group may be. Even a cut through one flat column leaves twice as many. */
const BORDER_SHARE = 0.04;
/** A smaller group could be clear by chance. */
const MIN_GROUP_ROWS = 50;

/** Hardly any row is near a border, and joining any two groups costs more than splitting any other could gain. */
export function isClearCut(dataset: Dataset, labels: Uint16Array, clusters: number): boolean {
  const { weights, columns } = dataset;
  const sizes = clusterWeights(weights, labels, clusters);
  if (Math.min(...sizes) < MIN_GROUP_ROWS) return false;
  const means = dataset.centersOf({ labels, clusters });
  const squares = dataset.distances(plainGeometry(means));
  const [scatters, bordering] = [new Float64Array(clusters), new Float64Array(clusters)];
  for (let i = 0; i < labels.length; i++) {
    const own = labels[i] - 1;
    scatters[own] += weights[i] * squares[own][i];
    if (squares.some((plane, j) => j !== own && plane[i] < BORDER_RATIO * squares[own][i]))
      bordering[own] += weights[i];
  }
  const joinCost = (a: number, b: number): number =>
    (sum(range(columns).map((k) => (means[a * columns + k] - means[b * columns + k]) ** 2)) * sizes[a] * sizes[b]) /
    (sizes[a] + sizes[b]);
  const widest = Math.max(...scatters);
  return range(clusters).every(
    (a) => bordering[a] <= BORDER_SHARE * sizes[a] && range(a).every((b) => joinCost(a, b) > widest),
  );
}
