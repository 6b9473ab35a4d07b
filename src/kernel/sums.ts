// The sums from which the host moves centres and works out indices. protocol.ts lists their slots.
import { findDistances, usesFactors } from './distances';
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
  membershipWeights,
  number,
  shares,
  strip,
  stripA,
  stripB,
  whole,
} from './pass';
import { writeMemberships } from './memberships';
import { scaledLog2 } from './power';
import { Field, Metric, SLOT_BYTES, Tally } from './protocol';
import {
  addBelow,
  addDot,
  addDots,
  addMultiple,
  addToSlot,
  addTotal,
  fill,
  multiply,
  squareRoot,
  subtractNumber,
  totalOf,
} from './strips';

/** Splits a block into its values with 0 for a gap (`columnsA`) and 1 for each value present (`columnsB`). */
export function splitGaps(block: usize): void {
  for (let at: usize = 0; at < columns * STRIP; at += 16) {
    const x = v128.load(block + at);
    const present = f64x2.eq(x, x);
    v128.store(columnsA + at, v128.and(x, present));
    v128.store(columnsB + at, v128.and(f64x2.splat(1), present));
  }
}

/** A row with gaps weighs more on the columns it has, by the factor that stretched its D. */
function prepareGaps(block: usize): void {
  splitGaps(block);
  if (!usesFactors()) return;
  for (let j: usize = 0; j < clusters; j++)
    multiply(strip(membershipWeights, j), factors, strip(membershipWeights, j), STRIP);
}

function addMembershipWeight(j: usize, slots: usize): void {
  if (hasGaps) return addDots(strip(membershipWeights, j), columnsB, columns, slots);
  const total = totalOf(strip(membershipWeights, j));
  const count = number(Field.HasGaps) != 0 ? columns : 1;
  for (let k: usize = 0; k < count; k++) addToSlot(slots + k * SLOT_BYTES, total);
}

export function addMeans(block: usize, slots: usize, stride: usize): void {
  if (hasGaps) prepareGaps(block);
  for (let j: usize = 0; j < clusters; j++, slots += stride) {
    addDots(strip(membershipWeights, j), hasGaps ? columnsA : block, columns, slots);
    addMembershipWeight(j, slots + columns * SLOT_BYTES);
  }
}

export function addSides(block: usize, centers: usize, slots: usize, stride: usize): void {
  if (hasGaps) prepareGaps(block);
  for (let j: usize = 0; j < clusters; j++, slots += stride) {
    for (let k: usize = 0; k < columns; k++) {
      addBelow(
        strip(membershipWeights, j),
        strip(block, k),
        load<f64>(centers + (j * columns + k) * 8),
        slots + k * SLOT_BYTES,
      );
    }
    addMembershipWeight(j, slots + columns * SLOT_BYTES);
  }
}

export function findResiduals(block: usize, center: usize, out: usize): void {
  for (let k: usize = 0; k < columns; k++) subtractNumber(strip(block, k), load<f64>(center + k * 8), strip(out, k));
}

/** The first moments of the residuals in `columnsA`, then the lower triangle of their second moments. */
export function addProducts(membershipWeight: usize, slots: usize): void {
  addDots(membershipWeight, columnsA, columns, slots);
  let row = slots + columns * SLOT_BYTES;
  for (let k: usize = 0; k < columns; k++) {
    multiply(membershipWeight, strip(columnsA, k), stripA, STRIP);
    addDots(stripA, columnsA, k + 1, row);
    row += (k + 1) * SLOT_BYTES;
  }
}

export function addMoments(block: usize, centers: usize, slots: usize, stride: usize): void {
  for (let j: usize = 0; j < clusters; j++, slots += stride) {
    findResiduals(block, centers + j * columns * 8, columnsA);
    addTotal(strip(membershipWeights, j), slots);
    addProducts(strip(membershipWeights, j), slots + SLOT_BYTES);
  }
}

/** Turns group j's D into plain distances, in place. */
function plainDistances(j: usize): usize {
  if (metric == Metric.Euclidean || metric == Metric.Shaped) squareRoot(strip(distances, j));
  return strip(distances, j);
}

export function addMembershipWeights(count: usize, slots: usize, stride: usize): void {
  for (let j: usize = 0; j < count; j++, slots += stride) {
    addTotal(strip(membershipWeights, j), slots + Tally.MembershipWeight * SLOT_BYTES);
    addDot(strip(membershipWeights, j), plainDistances(j), slots + Tally.WeightedDistance * SLOT_BYTES);
  }
}

/** Leaves the memberships in `shares`. */
export function addTally(weights: usize, slots: usize, stride: usize): void {
  writeMemberships(shares, STRIP);
  addMembershipWeights(groups, slots, stride);
  for (let j: usize = 0; j < groups; j++, slots += stride) {
    const memberships = strip(shares, j);
    multiply(weights, memberships, stripA, STRIP);
    addTotal(stripA, slots + Tally.Membership * SLOT_BYTES);
    addDot(stripA, memberships, slots + Tally.SquaredMembership * SLOT_BYTES);
    scaledLog2(memberships, stripB, STRIP, 1);
    addDot(stripA, stripB, slots + Tally.Information * SLOT_BYTES);
  }
}

export function addTotalDistances(block: usize, centers: usize, slots: usize, output: usize): void {
  let record = whole(Field.CenterSets);
  let begun: usize = 0;
  for (let first: usize = 0; first < whole(Field.Width); first += clusters) {
    findDistances(block, centers + first * columns * 8, 0, true);
    for (let j: usize = 0; j < clusters; j++, record += 16) {
      const plain = plainDistances(j);
      const set = <usize>load<f64>(record, 8);
      const sums = output + set * whole(Field.PlaneBytes);
      if (set == begun) fill(sums, STRIP, 0);
      begun = set + 1;
      addDot(strip(block, columns), plain, slots + (first + j) * SLOT_BYTES);
      addMultiple(plain, load<f64>(record), sums, STRIP);
    }
  }
}
