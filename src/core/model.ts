import { dequal } from 'dequal';
import { emptyAssignment, type Assignment } from './assignment';
import { sliceRows, type Points } from './data/points';
import type { Fence } from './features/fence';
import { centersToWorking } from './features/scaling';
import { TransformedRows, type FeatureTransform } from './features/transform';
import { powerOf, type Geometry } from './geometry';
import { dividedPlanes } from './groups/divisions';
import { forPinned } from './groups/pins';
import { hasOutliers, isUnmerged, partsOf, summedPlanes, type Grouped } from './groups/groups';
import type { Job } from './job';
import { mahalanobisDistances } from './mixture/reach';
import { mixtureOf, type SavedMixture } from './mixture/saved';
import type { Distance } from './settings';
import { rankPlanes } from './wasm/blocks';
import type { Dataset } from './wasm/dataset';
import type { Machine } from './wasm/machine';

/** One group shared out among parts, as by a split. */
export interface Division {
  /** The groups at that time, each as the planes that it sums. */
  groups: number[][];
  divided: number;
  /** Only the group's own members are divided. A part that joins another group would otherwise draw in the rows of a third. */
  isOfMembers?: boolean;
  /** Its groups are the parts. It has no outliers and no divisions. */
  model: Model;
}

/** All that is needed to give any row its memberships. Plain JSON. */
export interface Model extends FeatureTransform, Grouped {
  distance: Distance;
  fuzziness: number;
  /** As in `Geometry`, one flat matrix for each component. */
  shapes: number[][] | null;
  /** In the scaled space. */
  noiseDistance: number | null;
  /** In the scaled space: a row further than this from every centre is unlike the rows that were fitted. */
  reach: number;
  /** For the adaptive method, which takes its memberships from this, and not from the centres and the fuzziness. */
  mixture?: SavedMixture;
  /** For a classic fit that stands in for a mixture of the same groups: that mixture, which knows their shapes. */
  envelope?: SavedMixture;
  /** As `reach`, in the deviations of the mixture's or the envelope's clusters. */
  mahalanobisReach?: number;
  /** The first starts from the components' planes, and each later one from the planes that the one before gives. */
  divisions?: Division[];
}

/** Memberships are worked out for this many cells at a time, never for all rows at once. */
const SLICE_CELLS = 400_000;

/** The model with another fence or none, and a group of outliers only if it then needs one. */
export function withFence(model: Model, fence?: Fence | null): Model {
  const groups = model.groups.filter(({ components, isOutliers }) => !isOutliers || components.length > 0);
  if (fence && !hasOutliers({ ...model, groups })) groups.push({ components: [], isOutliers: true });
  return { ...model, groups, fence: fence ?? undefined };
}

/**
 * The same centres at the usual m, if the model's is lower. A low m makes every row look sure without moving it any
 * further from a border, so an image's unsure pixels are found with this one.
 */
export function softened(model: Model): Model | null {
  const fuzziness = 1 + powerOf(model.distance) / 2;
  return !model.mixture && model.fuzziness < fuzziness ? { ...model, fuzziness } : null;
}

export const geometryOf = (model: Model): Geometry => ({
  distance: model.distance,
  fuzziness: model.fuzziness,
  noiseDistance: (model.noiseDistance ?? 0) / model.scaling.unit,
  centers: centersToWorking(model.scaling, model.centers),
  shapes: model.shapes && Float64Array.from(model.shapes.flat()),
});

/** Calls `visit` with each row whose mark is 1. */
function forMarked(marks: Uint8Array | undefined, visit: (row: number) => void): void {
  if (marks) for (let i = marks.indexOf(1); i >= 0; i = marks.indexOf(1, i + 1)) visit(i);
}

/** The kernel's answer for the components. */
function ofComponents<Kind extends 'memberships' | 'assignment'>(kind: Kind, model: Model, rows: TransformedRows) {
  type Answer = ReturnType<Dataset[Kind]>;
  if (model.mixture) {
    using data = rows.viewed(model.mixture.view);
    return data[kind](mixtureOf(model.mixture)) as Answer;
  }
  using dataset = rows.scaled();
  return dataset[kind](geometryOf(model)) as Answer;
}

/** The groups' memberships from the components', before the fence has its say. */
export function groupMemberships(
  machine: Machine,
  model: Model,
  rows: TransformedRows,
  components = ofComponents('memberships', model, rows),
): Float64Array[] {
  let parts = components;
  for (const { groups, divided, isOfMembers, model: inner } of model.divisions ?? []) {
    const shares = groupMemberships(machine, inner, new TransformedRows(machine, inner, rows.points, rows.skipped));
    parts = dividedPlanes(summedPlanes(parts, groups), divided, shares, isOfMembers);
  }
  const planes = summedPlanes(parts, partsOf(model));
  forPinned(model.pins, rows.points, (i, cluster) => planes.forEach((plane, j) => (plane[i] = Number(j === cluster))));
  return planes;
}

/** 1 for each row that the fence sets aside, which a taught row never is. */
function setAside({ pins }: Model, rows: TransformedRows): Uint8Array | undefined {
  const beyond = rows.beyond();
  if (beyond?.includes(1)) forPinned(pins, rows.points, (i) => (beyond[i] = 0));
  return beyond;
}

/** One plane for each group, with NaN for rows that get no cluster. For many rows, go by `slicesOf`. */
export function membershipsOf(machine: Machine, model: Model, points: Points): Float64Array[] {
  const rows = new TransformedRows(machine, model, points);
  const planes = groupMemberships(machine, model, rows);
  forMarked(setAside(model, rows), (i) => planes.forEach((plane, j) => (plane[i] = Number(j === planes.length - 1))));
  forMarked(rows.skipped, (i) => planes.forEach((plane) => (plane[i] = NaN)));
  return planes;
}

/** The two highest of `membershipsOf`. For many rows, use `assignmentOf`. */
export function assignRows(machine: Machine, model: Model, points: Points): Assignment {
  const rows = new TransformedRows(machine, model, points);
  const assignment = isUnmerged(model)
    ? ofComponents('assignment', model, rows)
    : rankPlanes(machine, groupMemberships(machine, withFence(model), rows));
  return overruled(assignment, model, rows);
}

/** Rows beyond the fence go to the outliers, and skipped ones to no group. */
export function overruled(assignment: Assignment, model: Model, rows: TransformedRows): Assignment {
  const overrule = (label: number, runnerUp: number, membership: number) => (i: number) => {
    assignment.labels[i] = label;
    assignment.runnersUp[i] = runnerUp;
    assignment.certainty[i] = assignment.margins[i] = membership;
  };
  forMarked(setAside(model, rows), overrule(model.groups.length, 1, 1));
  forMarked(rows.skipped, overrule(0, 0, NaN));
  return assignment;
}

/** Each row's plain distance from its nearest centre, in the working space. */
export function nearestDistances(dataset: Dataset, geometry: Geometry): Float64Array {
  const nearest = dataset.withDistances(geometry, ([first, ...others]) => {
    const least = first.slice();
    for (const plane of others) for (let i = 0; i < plane.length; i++) if (plane[i] < least[i]) least[i] = plane[i];
    return least;
  });
  return powerOf(geometry.distance) === 2 ? nearest.map(Math.sqrt) : nearest;
}

export const sliceLength = ({ groups, centers }: Model): number =>
  Math.ceil(SLICE_CELLS / (groups.length + centers[0].length));

export function* slicesOf(model: Model, points: Points): Generator<{ first: number; slice: Points }> {
  const rows = sliceLength(model);
  for (let first = 0; first < points.weights.length; first += rows)
    yield { first, slice: sliceRows(points, first, first + rows) };
}

/** Keeps the last answer for each set of points: a fit counts its rows, and its views and outputs then ask the same. */
function keepingLatest<Answer>(find: (job: Job, model: Model, points: Points) => Promise<Answer>) {
  const latest = new WeakMap<Points, { model: Model; answer: Answer }>();
  // A caller that came by the answer on its way to something else hands it in.
  return async (job: Job, model: Model, points: Points, found?: Answer): Promise<Answer> => {
    const known = latest.get(points);
    if (known && dequal(known.model, model)) return known.answer;
    const answer = found ?? (await find(job, model, points));
    latest.set(points, { model, answer });
    return answer;
  };
}

export const assignmentOf = keepingLatest(async (job, model, points): Promise<Assignment> => {
  const assignment = emptyAssignment(points.weights.length);
  for (const { first, slice } of slicesOf(model, points)) {
    await job.pause();
    const part = assignRows(job.machine, model, slice);
    for (const key of ['labels', 'runnersUp', 'certainty', 'margins'] as const) assignment[key].set(part[key], first);
  }
  return assignment;
});

/** 1 for each row that is beyond the model's reach. */
export const farRows = keepingLatest(async (job, model, points): Promise<Uint8Array> => {
  const far = new Uint8Array(points.weights.length);
  for (const { first, slice } of slicesOf(model, points)) {
    await job.pause();
    const rows = new TransformedRows(job.machine, model, slice);
    using dataset = rows.scaled();
    const nearest = nearestDistances(dataset, geometryOf(model));
    forMarked(rows.skipped, (i) => (nearest[i] = NaN));
    const { mixture = model.envelope, mahalanobisReach = Infinity, scaling, reach } = model;
    const shaped =
      mixture && mahalanobisReach < Infinity ? mahalanobisDistances(job.machine, model, mixture, slice) : null;
    nearest.forEach((distance, i) => {
      const isOffShape = distance >= 0 && shaped !== null && shaped[i] > mahalanobisReach;
      far[first + i] = Number(isOffShape || distance * scaling.unit > reach);
    });
  }
  return far;
});
