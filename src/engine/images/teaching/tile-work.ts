// A classifier in the kernel. This is all that a helper thread needs.
import { range } from '@core/arrays';
import { featureCount } from '@shared/images/classifier';
import {
  blurPlane,
  MARGIN,
  PATCH_PIXELS,
  Planes,
  rowsOfTile,
  WORKING_PLANES,
  writeFeatures,
  type Patch,
} from './feature-bank';

/** A classifier at one image's exposure, as the kernel's `score` takes it. */
export interface Scoring {
  features: number;
  /** Of landmarks. */
  count: number;
  classes: number;
  reach: number;
  landmarks: Int16Array;
  numbers: Float32Array;
}

/** Even for the largest classifier, a quarter holds its numbers, another its landmarks, and the rest the kernel's scratch. */
const SPARE_BYTES = 2 ** 20;

/** A pixel is sure of a class whose score has this lead. A speck or a thin line lowers the lead at the pixels beside it. */
const SURE_LEAD = 1.5;

/** The features come first, then the working planes, then a plane of scores for each class. */
export const planesFor = (features: number, classes: number, pixels: number): Planes =>
  new Planes(features + WORKING_PLANES + classes, pixels, SPARE_BYTES);

let kept: { count: number; planes: Planes } | undefined;

/** The features of a patch. The planes are overwritten by the next call. */
export function featurePlanes(patch: Patch, classes = 0): Planes {
  const features = featureCount(patch.channels.length);
  if (!kept || kept.count < features + classes)
    kept = { count: features + classes, planes: planesFor(features, classes, PATCH_PIXELS) };
  writeFeatures(kept.planes, patch);
  return kept.planes;
}

/** Scores pixels by their offsets in `list`, which is the first working plane. `first` is the plane of the first class. */
function scorerIn(planes: Planes, { features, count, classes, reach, landmarks, numbers }: Scoring) {
  const { kernel, buffer, planeBytes, spare } = planes;
  const [first, points, scratch] = [features + WORKING_PLANES, spare + SPARE_BYTES / 4, spare + SPARE_BYTES / 2];
  new Float32Array(buffer, spare).set(numbers);
  new Int16Array(buffer, points).set(landmarks);
  const [input, scores, list] = [0, first, features].map((plane) => planes.at(plane));
  return {
    first,
    list: new Uint32Array(buffer, list, planeBytes / 4),
    score: (listed: number): void =>
      kernel.score(input, planeBytes, features, count, classes, reach, points, spare, scratch, scores, list, listed),
  };
}

/** Each class's memberships out of 255, which take the place of its scores. */
function memberships(planes: Planes, first: number, classes: number, [from, to]: number[]): Uint8Array[] {
  planes.kernel.softmax(planes.at(first), planes.planeBytes, classes, planes.at(first), from, to);
  return range(classes).map((j) => new Uint8Array(planes.buffer, planes.at(first + j), planes.planeBytes / 4));
}

/** For pixels whose features were gathered from all over an image. Their scores are not smoothed. */
export function classifyGathered(planes: Planes, scoring: Scoring, pixels: number): Uint8Array[] {
  const { first, list, score } = scorerIn(planes, scoring);
  for (let i = 0; i < pixels; i++) list[i] = 4 * i;
  score(pixels);
  return memberships(planes, first, scoring.classes, [0, 4 * pixels]);
}

/**
 * Scores every other pixel of every other row of a tile and its border, and then the rest wherever those are unsure.
 * Tiles start on that lattice, so their borders do not move it. Gives the plane of the first class.
 */
function scoreTile(planes: Planes, patch: Patch, scoring: Scoring): number {
  const { first, list, score } = scorerIn(planes, scoring);
  const [width, height] = [patch.width, patch.height].map((length) => 2 * Math.ceil((length - 2 * MARGIN + 3) / 2));
  const [rowBytes, corner] = [4 * patch.width, 4 * (MARGIN - 2) * (patch.width + 1)];
  let listed = 0;
  for (let y = -2; y <= height + 2; y += 2)
    for (let x = -2; x <= width + 2; x += 2) list[listed++] = corner + y * rowBytes + 4 * x;
  score(listed);
  const { kernel, planeBytes } = planes;
  const [scores, marks, lattice] = [planes.at(first), planes.at(first - 1), [corner, rowBytes, width, height] as const];
  score(kernel.interpolate(scores, planeBytes, scoring.classes, SURE_LEAD, ...lattice, marks, list.byteOffset));
  return first;
}

/** The memberships of the tile within a patch, a class after another. */
export function classifyPatch({ patch, scoring }: { patch: Patch; scoring: Scoring }): Uint8Array<ArrayBuffer> {
  const { features, classes } = scoring;
  const planes = featurePlanes(patch, classes);
  const [width, height] = [patch.width - 2 * MARGIN, patch.height - 2 * MARGIN];
  const startOf = (y: number): number => (MARGIN + y) * patch.width + MARGIN;
  const first = scoreTile(planes, patch, scoring);
  for (const j of range(classes)) blurPlane(planes, patch, [first + j, features, first + j], 1, 0);
  const answer = new Uint8Array(classes * width * height);
  memberships(planes, first, classes, rowsOfTile(patch, 0)).forEach((plane, j) => {
    for (let y = 0; y < height; y++)
      answer.set(plane.subarray(startOf(y), startOf(y) + width), (j * height + y) * width);
  });
  return answer;
}
