// The sums from which the host moves centres and works out indices. protocol.ts lists their slots.
import { usesFactors } from './distances';
import {
  STRIP,
  clusters,
  columns,
  columnsA,
  columnsB,
  distances,
  factors,
  groups,
  hasGaps,
  metric,
  pulls,
  shares,
  strip,
  stripA,
  stripB,
} from './job';
import { findMemberships } from './memberships';
import { scaledLog2 } from './power';
import { Metric, SLOT_BYTES, Tally } from './protocol';
import { addBelow, addDot, addDots, addTotal, multiply, squareRoot, subtractNumber } from './strips';

/** Splits a block into its values with 0 for a gap (`columnsA`) and 1 for each value present (`columnsB`). */
function splitGaps(block: usize): void {
  for (let at: usize = 0; at < columns * STRIP; at += 16) {
    const x = v128.load(block + at);
    const present = f64x2.eq(x, x);
    v128.store(columnsA + at, v128.and(x, present));
    v128.store(columnsB + at, v128.and(f64x2.splat(1), present));
  }
}

/** A row with gaps pulls harder on the columns it has, by the factor that stretched its D. */
function prepareGaps(block: usize): void {
  splitGaps(block);
  if (!usesFactors()) return;
  for (let j: usize = 0; j < clusters; j++) multiply(strip(pulls, j), factors, strip(pulls, j), STRIP);
}

function addPull(j: usize, slots: usize): void {
  if (hasGaps) addDots(strip(pulls, j), columnsB, columns, slots);
  else addTotal(strip(pulls, j), slots);
}

export function addMeans(block: usize, slots: usize, stride: usize): void {
  if (hasGaps) prepareGaps(block);
  for (let j: usize = 0; j < clusters; j++, slots += stride) {
    addDots(strip(pulls, j), hasGaps ? columnsA : block, columns, slots);
    addPull(j, slots + columns * SLOT_BYTES);
  }
}

export function addSides(block: usize, centers: usize, slots: usize, stride: usize): void {
  if (hasGaps) prepareGaps(block);
  for (let j: usize = 0; j < clusters; j++, slots += stride) {
    for (let k: usize = 0; k < columns; k++) {
      addBelow(strip(pulls, j), strip(block, k), load<f64>(centers + (j * columns + k) * 8), slots + k * SLOT_BYTES);
    }
    addPull(j, slots + columns * SLOT_BYTES);
  }
}

export function addMoments(block: usize, centers: usize, slots: usize, stride: usize): void {
  for (let j: usize = 0; j < clusters; j++, slots += stride) {
    const pull = strip(pulls, j);
    for (let k: usize = 0; k < columns; k++) {
      subtractNumber(strip(block, k), load<f64>(centers + (j * columns + k) * 8), strip(columnsA, k));
    }
    addTotal(pull, slots);
    addDots(pull, columnsA, columns, slots + SLOT_BYTES);
    let row = slots + (1 + columns) * SLOT_BYTES;
    for (let k: usize = 0; k < columns; k++) {
      multiply(pull, strip(columnsA, k), stripA, STRIP);
      addDots(stripA, columnsA, k + 1, row);
      row += (k + 1) * SLOT_BYTES;
    }
  }
}

/** Turns group j's D into plain distances, in place. */
function plainDistances(j: usize): usize {
  if (metric == Metric.Euclidean || metric == Metric.Shaped) squareRoot(strip(distances, j));
  return strip(distances, j);
}

export function addPulls(count: usize, slots: usize, stride: usize): void {
  for (let j: usize = 0; j < count; j++, slots += stride) {
    addTotal(strip(pulls, j), slots + Tally.Pull * SLOT_BYTES);
    addDot(strip(pulls, j), plainDistances(j), slots + Tally.PulledDistance * SLOT_BYTES);
  }
}

export function addTally(weights: usize, slots: usize, stride: usize): void {
  findMemberships(shares, STRIP);
  addPulls(groups, slots, stride);
  for (let j: usize = 0; j < groups; j++, slots += stride) {
    const memberships = strip(shares, j);
    multiply(weights, memberships, stripA, STRIP);
    addTotal(stripA, slots + Tally.Membership * SLOT_BYTES);
    addDot(stripA, memberships, slots + Tally.SquaredMembership * SLOT_BYTES);
    scaledLog2(memberships, stripB, STRIP, 1);
    addDot(stripA, stripB, slots + Tally.Information * SLOT_BYTES);
  }
}

export function addTotalDistances(weights: usize, slots: usize): void {
  for (let j: usize = 0; j < clusters; j++) addDot(weights, plainDistances(j), slots + j * SLOT_BYTES);
}
