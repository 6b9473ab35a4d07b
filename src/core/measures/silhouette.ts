import { BLOCK_ROWS } from '@kernel/protocol';
import { indicesWhere, range, sum } from '../arrays';
import type { Assignment } from '../assignment';
import { pickRows, type Points } from '../data/points';
import { quantiles } from '../data/statistics';
import { TransformedRows } from '../features/transform';
import { plainGeometry } from '../geometry';
import { clusterCount } from '../groups/groups';
import type { Job } from '../job';
import type { Model } from '../model';

export interface Silhouette {
  /** The mean width, weighted by each row's lead over its second cluster. */
  fuzzy: number | null;
  /** For each cluster, its mean width and its widths at even steps from the widest to the narrowest. */
  clusters: { mean: number; widths: number[] }[];
}

/** The rows that can be compared in pairs by looking at this many pairs of cells. */
export const rowsForPairs = (cells: number, columns: number): number =>
  Math.max(200, Math.floor(Math.sqrt(cells / columns)));

/** The pairs of cells between two pauses. */
const CELLS_AT_ONCE = 1e7;
const PROFILE_STEPS = 40;

/** For each cluster, every row's weighted sum of distances to its members. */
async function distanceTotals(job: Job, model: Model, points: Points, members: Uint32Array[]): Promise<Float64Array[]> {
  using all = new TransformedRows(job.machine, model, points).scaled();
  const rows = all.rowMajor();
  const totals: Float64Array[] = [];
  for (const cluster of members) {
    using dataset = new TransformedRows(job.machine, model, pickRows(points, cluster)).scaled();
    const found = new Float64Array(all.rows);
    const step = BLOCK_ROWS * Math.ceil(CELLS_AT_ONCE / BLOCK_ROWS / (cluster.length + BLOCK_ROWS) / (all.columns + 8));
    for (let first = 0; first < all.rows && cluster.length > 0; first += step) {
      await job.pause();
      const centers = rows.subarray(first * all.columns, (first + step) * all.columns);
      const geometry = plainGeometry(centers, model.distance);
      found.set(dataset.totalDistances(geometry, all.hasGaps), first);
    }
    totals.push(found);
  }
  return totals;
}

/**
 * Campello and Hruschka's fuzzy silhouette, on plain distances. Noise takes no part. Null with fewer than two
 * clusters.
 */
export async function silhouetteOf(
  job: Job,
  model: Model,
  points: Points,
  { labels, margins }: Assignment,
): Promise<Silhouette | null> {
  const { weights } = points;
  const members = range(clusterCount(model)).map((j) => indicesWhere(labels.length, (i) => labels[i] === j + 1));
  const sizes = members.map((rows) => rows.reduce((size, i) => size + weights[i], 0));
  const filled = range(sizes.length).filter((j) => sizes[j] > 0);
  if (filled.length < 2) return null;

  const totals = await distanceTotals(job, model, points, members);
  const widthOf = (i: number, own: number): number => {
    const others = sizes[own] - Math.min(1, weights[i]);
    const inside = totals[own][i] / others;
    const outside = Math.min(...filled.map((j) => (j === own ? Infinity : totals[j][i] / sizes[j])));
    return others > 0 ? (outside - inside) / Math.max(inside, outside) || 0 : 0;
  };
  let weightedWidths = 0;
  let leads = 0;
  const steps = range(PROFILE_STEPS + 1).map((step) => 1 - step / PROFILE_STEPS);
  const clusters = members.map((rows, j) => {
    if (rows.length === 0) return { mean: 0, widths: [] };
    const widths = Float64Array.from(rows, (i) => widthOf(i, j));
    const own = Float64Array.from(rows, (i) => weights[i]);
    rows.forEach((i, at) => {
      weightedWidths += weights[i] * margins[i] * widths[at];
      leads += weights[i] * margins[i];
    });
    return { mean: sum(widths.map((width, at) => width * own[at])) / sizes[j], widths: quantiles(widths, own, steps) };
  });
  return { fuzzy: leads > 0 ? weightedWidths / leads : null, clusters };
}
