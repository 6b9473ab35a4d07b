import { BLOCK_ROWS } from '@kernel/protocol';
import { addScaled, gather, indicesWhere, joined, range, sum } from '../arrays';
import type { Assignment } from '../assignment';
import { pickRows, sliceRows, type Points } from '../data/points';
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

/**
 * The rows come a cluster after another, `counts` in each. For each cluster, every row's weighted sum of distances to
 * its members. Two rows of different clusters are measured once, for both.
 */
async function distanceTotals(job: Job, model: Model, points: Points, counts: number[]): Promise<Float64Array[]> {
  using all = new TransformedRows(job.machine, model, points).scaled();
  const [rows, sets] = [all.rowMajor(), new Uint16Array(all.rows)];
  const starts = counts.map((_, j) => sum(counts.slice(0, j)));
  starts.forEach((start, j) => sets.fill(j, start));
  const totals = counts.map(() => new Float64Array(all.rows));
  for (const [own, start] of starts.entries()) {
    const end = start + counts[own];
    using dataset = new TransformedRows(job.machine, model, sliceRows(points, start, end)).scaled();
    const step = BLOCK_ROWS * Math.ceil(CELLS_AT_ONCE / BLOCK_ROWS / (counts[own] + BLOCK_ROWS) / (all.columns + 8));
    for (let first = start; first < all.rows; first += step) {
      await job.pause();
      const centers = rows.subarray(first * all.columns, (first + step) * all.columns);
      const { ofCenters, ofRows } = dataset.totalDistances(plainGeometry(centers, model.distance), {
        weights: all.weights.subarray(first, first + step),
        sets: sets.subarray(first, first + step),
        hasGaps: all.hasGaps,
      });
      totals[own].set(ofCenters, first);
      ofRows.forEach((sums, at) => {
        if (sets[first] + at > own) addScaled(totals[sets[first] + at].subarray(start, end), 1, sums);
      });
    }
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
  const members = range(clusterCount(model)).map((j) =>
    indicesWhere(labels.length, (i) => labels[i] === j + 1 && weights[i] > 0),
  );
  const sizes = members.map((rows) => rows.reduce((size, i) => size + weights[i], 0));
  const filled = range(sizes.length).filter((j) => sizes[j] > 0);
  if (filled.length < 2) return null;

  const order = Uint32Array.from(joined(members));
  const counts = filled.map((j) => members[j].length);
  const totals = await distanceTotals(job, model, pickRows(points, order), counts);
  /** Of the row at this place in the order. */
  const widthAt = (place: number, own: number): number => {
    const others = sizes[own] - Math.min(1, weights[order[place]]);
    let [inside, outside] = [0, Infinity];
    for (let k = 0; k < filled.length; k++) {
      if (filled[k] === own) inside = totals[k][place] / others;
      else outside = Math.min(outside, totals[k][place] / sizes[filled[k]]);
    }
    return others > 0 ? (outside - inside) / Math.max(inside, outside) || 0 : 0;
  };
  let next = 0;
  let weightedWidths = 0;
  let leads = 0;
  const steps = range(PROFILE_STEPS + 1).map((step) => 1 - step / PROFILE_STEPS);
  const clusters = members.map((rows, j) => {
    if (rows.length === 0) return { mean: 0, widths: [] };
    const widths = Float64Array.from(rows, () => widthAt(next++, j));
    const own = gather(weights, rows);
    rows.forEach((i, at) => {
      weightedWidths += weights[i] * margins[i] * widths[at];
      leads += weights[i] * margins[i];
    });
    return { mean: sum(widths.map((width, at) => width * own[at])) / sizes[j], widths: quantiles(widths, own, steps) };
  });
  return { fuzzy: leads > 0 ? weightedWidths / leads : null, clusters };
}
