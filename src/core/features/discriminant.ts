// The plane that parts labelled rows most: Fisher's discriminants, regularised, and with pairs of groups weighted so
// that one far group does not take the plane from the others (after Loog, Duin and Haeb-Umbach, 2001).
import { addScaled, bestBy, combined, dot, range, sum } from '../arrays';
import { eigenvectors } from '../data/eigenvectors';
import type { Points } from '../data/points';
import type { Scaling } from '../geometry';
import type { Steps } from '../job';
import type { Machine } from '../wasm/machine';
import { orthonormal } from '../wasm/vectors';
import { principalProjection, projected, type Projection } from './projection';

/** With as many columns as rows, any labels could be parted. So only the leading components are searched. */
const MAX_COMPONENTS = 50;
const ROWS_PER_COMPONENT = 5;
/**
 * These shares of the mean variance, within the groups and in all, are added in every direction. Otherwise a level that
 * is pure in each group would be the whole picture.
 */
const RIDGE = { within: 0.05, total: 0.002 };
const TURNS = 150;
const FIRST_TURN = 0.2;
/** Two groups whose squared distance is this many variances are apart, and more adds little. */
const APART = 9;
/** Where the groups do not span a plane, as two do not, the rows' own spread settles the rest. */
const SPREAD_WEIGHT = 1e-4;

const matrixOf = (size: number, entry: (a: number, b: number) => number): Float64Array[] =>
  range(size).map((a) => new Float64Array(size).map((_, b) => entry(a, b)));

/** Turns a plane, by ever smaller steps, to raise the sum over pairs of groups of d^2 / (APART + d^2) as seen on it. */
function* turned(
  machine: Machine,
  start: Float64Array[],
  centers: Float64Array[],
  sizes: Float64Array,
): Steps<Float64Array[]> {
  let plane = start;
  for (let turn = 0; turn < TURNS; turn++) {
    yield;
    const [xs, ys] = plane.map((direction) => centers.map((center) => dot(direction, center)));
    const weightOf = (j: number, other: number): number =>
      Math.sqrt(sizes[j] * sizes[other]) / (APART + (xs[j] - xs[other]) ** 2 + (ys[j] - ys[other]) ** 2) ** 2;
    const slopes = [xs, ys].map((places) => {
      const pushes = places.map((place, j) => sum(places.map((there, other) => weightOf(j, other) * (place - there))));
      const slope = combined(centers, pushes);
      for (const direction of plane) addScaled(slope, -dot(slope, direction), direction);
      return slope;
    });
    const steepness = Math.sqrt(sum(slopes.map((slope) => dot(slope, slope))));
    if (!(steepness > 0)) break;
    const step = (FIRST_TURN * (1 - turn / TURNS) ** 2) / steepness;
    plane = orthonormal(
      machine,
      plane.map((direction, side) => combined([direction, slopes[side]], [1, step])),
    );
  }
  return plane;
}

/** Two directions among centred columns. Labels count from 1. */
function* discriminants(
  machine: Machine,
  columns: Float64Array[],
  labels: ArrayLike<number>,
  groups: number,
): Steps<Float64Array[]> {
  const rows = labels.length;
  const sizes = new Float64Array(groups);
  for (let i = 0; i < rows; i++) sizes[labels[i] - 1]++;
  const means = range(groups).map(() => new Float64Array(columns.length));
  const residuals = columns.map((values, k) => {
    values.forEach((value, i) => (means[labels[i] - 1][k] += value / sizes[labels[i] - 1]));
    return values.map((value, i) => value - means[labels[i] - 1][k]);
  });
  const within = eigenvectors(matrixOf(columns.length, (a, b) => dot(residuals[a], residuals[b]) / rows));
  const meanSquare = (own: Float64Array[]): number => sum(own.map((values) => dot(values, values))) / rows / own.length;
  const ridge = RIDGE.within * meanSquare(residuals) + RIDGE.total * meanSquare(columns) || 1;
  const whitening = within.map(({ value, vector }) => combined([vector], [1 / Math.sqrt(value + ridge)]));
  const centers = means.map((mean) => Float64Array.from(whitening, (direction) => dot(direction, mean)));

  const between = matrixOf(columns.length, (a, b) =>
    a === b ? (SPREAD_WEIGHT * within[a].value) / (within[a].value + ridge) : 0,
  );
  for (let j = 0; j < groups; j++) {
    for (let other = 0; other < j; other++) {
      const step = combined([centers[j], centers[other]], [1, -1]);
      const weight = Math.sqrt(sizes[j] * sizes[other]) / rows / (APART + dot(step, step));
      between.forEach((line, a) => addScaled(line, weight * step[a], step));
    }
  }
  const plane = eigenvectors(between)
    .slice(0, 2)
    .map(({ vector }) => vector);
  // The means of three groups lie in one plane.
  const isSettled = groups <= 3 || columns.length <= 2;
  return (isSettled ? plane : yield* turned(machine, plane, centers, sizes)).map((vector) =>
    combined(whitening, vector),
  );
}

/** Each direction's largest entry is positive, and its unit is about one deviation within a group. */
export function* partingPlane(
  machine: Machine,
  points: Points,
  labels: ArrayLike<number>,
  groups: number,
  scaling: Scaling,
): Steps<Projection> {
  const count = Math.min(MAX_COMPONENTS, Math.max(3, groups, Math.floor(labels.length / ROWS_PER_COMPONENT)));
  const principal = yield* principalProjection(machine, points, scaling, count, { rounds: 4 });
  const directions = (yield* discriminants(machine, yield* projected(machine, principal, points), labels, groups))
    .map((factors) => combined(principal.directions, factors))
    .map((direction) => combined([direction], [Math.sign(bestBy([...direction], Math.abs))]));
  return { scaling: principal.scaling, directions };
}
