import { assign, emptyAssignment, type Assignment } from './assignment';
import { findGaps, sliceRows, type Points } from './data/points';
import { centersToWorking, type Scaling } from './data/scaling';
import { powerOf, type Geometry } from './geometry';
import type { Job } from './job';
import { Dataset } from './wasm/dataset';
import type { Machine } from './wasm/machine';
import type { Distance, MissingRule } from './settings';

/** All that is needed to give any row its memberships. Plain JSON. */
export interface Model {
  distance: Distance;
  fuzziness: number;
  missing: MissingRule;
  scaling: Scaling;
  /** In the original units. */
  centers: number[][];
  /** As in `Geometry`, one flat matrix for each cluster. */
  shapes: number[][] | null;
  /** In the scaled space. */
  noiseDistance: number | null;
  /** In the scaled space: a row further than this from every centre is unlike the rows that were fitted. */
  reach: number;
}

/** Memberships are worked out for this many cells at a time, never for all rows at once. */
const SLICE_CELLS = 400_000;

export const labelCount = (model: Model): number => model.centers.length + (model.noiseDistance === null ? 0 : 1);

export const geometryOf = (model: Model): Geometry => ({
  distance: model.distance,
  fuzziness: model.fuzziness,
  noiseDistance: (model.noiseDistance ?? 0) / model.scaling.unit,
  centers: centersToWorking(model.scaling, model.centers),
  shapes: model.shapes && Float64Array.from(model.shapes.flat()),
});

function perRow(
  machine: Machine,
  model: Model,
  points: Points,
  read: (dataset: Dataset) => Float64Array[],
): Float64Array[] {
  const { skipped, skippedRows } = findGaps(points, model.missing);
  using dataset = new Dataset(machine, points, model.scaling, skipped);
  const planes = read(dataset);
  return skippedRows ? planes.map((plane) => plane.map((value, i) => (skipped[i] ? NaN : value))) : planes;
}

/** One plane for each group, with NaN for rows that get no cluster. For many rows, go by `slicesOf`. */
export const membershipsOf = (machine: Machine, model: Model, points: Points): Float64Array[] =>
  perRow(machine, model, points, (dataset) => dataset.memberships(geometryOf(model)));

/** Each row's plain distance from its nearest centre, in the working space. */
export function nearestDistances(dataset: Dataset, geometry: Geometry): Float64Array {
  const [nearest, ...others] = dataset.distances(geometry);
  for (const plane of others) for (let i = 0; i < plane.length; i++) if (plane[i] < nearest[i]) nearest[i] = plane[i];
  return powerOf(geometry.distance) === 2 ? nearest.map(Math.sqrt) : nearest;
}

export function* slicesOf(model: Model, points: Points): Generator<{ first: number; slice: Points }> {
  const rows = Math.ceil(SLICE_CELLS / (labelCount(model) + points.columns.length));
  for (let first = 0; first < points.weights.length; first += rows)
    yield { first, slice: sliceRows(points, first, first + rows) };
}

export async function assignmentOf(job: Job, model: Model, points: Points): Promise<Assignment> {
  const assignment = emptyAssignment(points.weights.length);
  for (const { first, slice } of slicesOf(model, points)) {
    await job.pause();
    assign(membershipsOf(job.machine, model, slice), assignment, first);
  }
  return assignment;
}

/** 1 for each row that is beyond the model's reach. */
export async function farRows(job: Job, model: Model, points: Points): Promise<Uint8Array> {
  const far = new Uint8Array(points.weights.length);
  for (const { first, slice } of slicesOf(model, points)) {
    await job.pause();
    const [nearest] = perRow(job.machine, model, slice, (dataset) => [nearestDistances(dataset, geometryOf(model))]);
    nearest.forEach((distance, i) => (far[first + i] = Number(distance * model.scaling.unit > model.reach)));
  }
  return far;
}
