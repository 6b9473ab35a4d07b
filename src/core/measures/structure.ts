import { dot, range, rowsOf } from '../arrays';
import type { Geometry } from '../geometry';
import type { Dataset } from '../machine/dataset';

/** A valley holds at most this share of the rows that lie around the thinner of its two centres. */
const VALLEY_DEPTH = 0.6;
/** The half-width of those bands, as a share of the way between the centres. */
const BAND = 0.15;

function hasValley(rows: number[][], weights: number[], from: Float64Array, to: Float64Array): boolean {
  const line = to.map((value, k) => value - from[k]);
  const length = dot(line, line);
  const along = rows.map((row) => row.reduce((total, x, k) => total + ((x - from[k]) * line[k] || 0), 0) / length);
  const around = (place: number): number =>
    along.reduce((mass, t, i) => mass + (Math.abs(t - place) <= BAND ? weights[i] : 0), 0);
  return length > 0 && around(0.5) <= VALLEY_DEPTH * Math.min(around(0), around(1));
}

/** Whether the rows thin out anywhere between the clusters, or each can be reached from the others without a valley. */
export function hasSeparateGroups(dataset: Dataset, geometry: Geometry, labels: Uint16Array): boolean {
  const centers = rowsOf(geometry.centers, dataset.columns);
  const members = centers.map((_, j) => range(dataset.rows).filter((i) => labels[i] === j + 1));
  const rows = range(dataset.rows).map((i) => dataset.row(i));
  const reached = new Set([0]);
  for (const a of reached) {
    for (const b of range(centers.length).filter((j) => !reached.has(j))) {
      const both = [...members[a], ...members[b]];
      if (
        !hasValley(
          both.map((i) => rows[i]),
          both.map((i) => dataset.weights[i]),
          centers[a],
          centers[b],
        )
      )
        reached.add(b);
    }
  }
  return reached.size < centers.length;
}
