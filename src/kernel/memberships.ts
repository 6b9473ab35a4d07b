// From `distances` to memberships. With q = least D / D and r = q^(1 / (m - 1)), a membership is
// r / sum r, and its m-th power is r q / (sum r)^m: one power for each cell serves both.
import {
  STRIP,
  distances,
  fuzziness,
  groups,
  least,
  membershipWeights,
  ratios,
  shares,
  strip,
  stripA,
  stripB,
  totals,
} from './pass';
import { power } from './power';
import { addToSlot, multiply } from './strips';

function findRatios(): void {
  const from = distances;
  const out = ratios;
  const bytes = groups * STRIP;
  const one = f64x2.splat(1);
  for (let tile: usize = 0; tile < STRIP; tile += 32) {
    let first = v128.load(from + tile);
    let second = v128.load(from + tile, 16);
    for (let at = tile + STRIP; at < bytes; at += STRIP) {
      first = f64x2.pmin(first, v128.load(from + at));
      second = f64x2.pmin(second, v128.load(from + at, 16));
    }
    v128.store(least + tile, first);
    v128.store(least + tile, second, 16);
    for (let at = tile; at < bytes; at += STRIP) {
      // A row on a centre gives 0 / 0, which pmin turns into 1.
      v128.store(out + at, f64x2.pmin(one, f64x2.div(first, v128.load(from + at))));
      v128.store(out + at, f64x2.pmin(one, f64x2.div(second, v128.load(from + at, 16))), 16);
    }
  }
}

/** Returns where r is. Leaves sum r in `totals` and its inverse in `stripA`. */
function findShares(): usize {
  const bytes = groups * STRIP;
  findRatios();
  const found = power(ratios, shares, bytes, 1 / (fuzziness - 1));
  for (let tile: usize = 0; tile < STRIP; tile += 32) {
    let first = f64x2.splat(0);
    let second = first;
    for (let at = found + tile; at < found + bytes; at += STRIP) {
      first = f64x2.add(first, v128.load(at));
      second = f64x2.add(second, v128.load(at, 16));
    }
    v128.store(totals + tile, first);
    v128.store(totals + tile, second, 16);
    v128.store(stripA + tile, f64x2.div(f64x2.splat(1), first));
    v128.store(stripA + tile, f64x2.div(f64x2.splat(1), second), 16);
  }
  return found;
}

/** Writes each group's memberships, `stride` bytes apart. */
export function findMemberships(out: usize, stride: usize): void {
  const found = findShares();
  for (let j: usize = 0; j < groups; j++) multiply(strip(found, j), stripA, out + j * stride, STRIP);
}

/** Fills `membershipWeights` with w u^m, and adds the block's part of J to `slot`. */
export function findMembershipWeights(weights: usize, slot: usize): void {
  const found = findShares();
  const damping = power(stripA, stripB, STRIP, fuzziness);
  const bytes = groups * STRIP;
  const from = ratios;
  const out = membershipWeights;
  multiply(damping, weights, damping, STRIP);
  let objective = f64x2.splat(0);
  for (let pair: usize = 0; pair < STRIP; pair += 16) {
    const cost = f64x2.mul(v128.load(least + pair), v128.load(totals + pair));
    objective = f64x2.add(objective, f64x2.mul(cost, v128.load(damping + pair)));
  }
  addToSlot(slot, objective);
  for (let tile: usize = 0; tile < STRIP; tile += 32) {
    const first = v128.load(damping + tile);
    const second = v128.load(damping + tile, 16);
    for (let at = tile; at < bytes; at += STRIP) {
      v128.store(out + at, f64x2.mul(f64x2.mul(v128.load(found + at), v128.load(from + at)), first));
      v128.store(out + at, f64x2.mul(f64x2.mul(v128.load(found + at, 16), v128.load(from + at, 16)), second), 16);
    }
  }
}
