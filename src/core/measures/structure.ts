import { dot, range, rowsOf, sum } from '../arrays';
import type { Geometry } from '../geometry';
import type { Dataset } from '../wasm/dataset';

/** With fewer rows, the lack of a valley proves nothing. */
const MIN_ROWS = 50;
/** Rows are counted in bands at these places along the line from one centre to another. */
const PLACES = [0, 0.25, 0.5, 0.75, 1];
/** A valley holds at most this share of the rows in the fullest band on either side. */
const VALLEY_DEPTH = 0.6;
/** The half-width of those bands, as a share of the way between the centres. */
const BAND = 0.15;

function hasValley(rows: Float64Array[], weights: number[], from: Float64Array, to: Float64Array): boolean {
  const line = to.map((value, k) => value - from[k]);
  const length = dot(line, line);
  const along = rows.map((row) => row.reduce((total, x, k) => total + ((x - from[k]) * line[k] || 0), 0) / length);
  const around = (place: number): number =>
    along.reduce((mass, t, i) => mass + (Math.abs(t - place) <= BAND ? weights[i] : 0), 0);
  const oneRow = sum(weights) / weights.length;
  const masses = PLACES.map((place) => around(place) / oneRow);
  const isValley = (mass: number, at: number): boolean =>
    at > 0 &&
    at < masses.length - 1 &&
    // A count is uncertain by its root, and chance alone should not make a valley.
    mass + Math.sqrt(mass) <=
      VALLEY_DEPTH * Math.min(Math.max(...masses.slice(0, at)), Math.max(...masses.slice(at + 1)));
  return length > 0 && masses.some(isValley);
}

/** Whether the rows thin out anywhere between the clusters, or each can be reached from the others without a valley. */
export function hasSeparateGroups(dataset: Dataset, geometry: Geometry, labels: Uint16Array): boolean {
  if (dataset.rows < MIN_ROWS) return true;
  const centers = rowsOf(geometry.centers, dataset.columns);
  const members = centers.map((_, j) => range(dataset.rows).filter((i) => labels[i] === j + 1));
  const rows = rowsOf(dataset.rowMajor(), dataset.columns);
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
