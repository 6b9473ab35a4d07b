// Which rows are worth naming next: unsure ones, each typical of its own patch of doubt (Zhdanov, 2019).
import { bestBy, indicesWhere, range, sum } from '../arrays';
import type { Assignment } from '../assignment';
import { kMeans, scaledPoints } from '../choose/space';
import { distinctRows, pickRows } from '../data/points';
import { sortOrder } from '../data/sort-order';
import { clusterMeans } from '../data/statistics';
import { SAMPLE_ROWS, type Prepared } from '../features/prepare';
import { clusterCount } from '../groups/groups';
import { atOnce } from '../job';
import type { Model } from '../model';
import type { Machine } from '../wasm/machine';
import { evenly, rowsLabelled } from './examples';

/** This share of the rows, the least sure, is looked at. */
const UNSURE_SHARE = 0.2;

/** Up to `count` rows, those of the largest patches first. A taught row is certain, so it is never among them. */
export function rowsToAsk(
  machine: Machine,
  data: Prepared,
  model: Model,
  { labels, margins }: Assignment,
  count: number,
): number[] {
  const isOpen = (i: number): boolean =>
    data.points.weights[i] > 0 && labels[i] <= clusterCount(model) && margins[i] < 1;
  const open = evenly(indicesWhere(labels.length, isOpen), SAMPLE_ROWS);
  const wanted = Math.max(count, Math.round(UNSURE_SHARE * Math.min(SAMPLE_ROWS, labels.length)));
  const unsure = Array.from(
    sortOrder(Float64Array.from(open, (i) => margins[i])).subarray(0, wanted),
    (at) => open[at],
  );
  if (unsure.length === 0) return [];
  const weights = Float64Array.from(unsure, (i) => data.points.weights[i] * (1 - margins[i]));
  const points = atOnce(scaledPoints(machine, { ...pickRows(data.points, unsure), weights }, model.scaling));
  const patches = distinctRows(points, count).length;
  const patchOf = kMeans(machine, points, patches, 0);
  const means = points.columns.map((column) => clusterMeans(column, weights, patchOf, patches));
  return range(patches)
    .map((j) => ({ j, rows: [...rowsLabelled(patchOf, j + 1)] }))
    .filter(({ rows }) => rows.length > 0)
    .map(({ j, rows }) => ({
      doubt: sum(rows.map((at) => weights[at])),
      row: unsure[bestBy(rows, (at) => -sum(points.columns.map((column, k) => (column[at] - means[k][j]) ** 2)))],
    }))
    .sort((a, b) => b.doubt - a.doubt)
    .map(({ row }) => row);
}
