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
  stripA,
  stripB,
  totals,
} from './pass';
import { power, raised, wholeExponent } from './power';
import { addToSlot, multiply, storeTile } from './strips';

// V8 rebuilds a constant vector at every use, and keeps a loaded one in a register.
const ONE = memory.data<f64>([1]);

function findLeast(): void {
  const end = distances + groups * STRIP;
  for (let tile: usize = 0; tile < STRIP; tile += 64) {
    const from = distances + tile;
    let a = v128.load(from);
    let b = v128.load(from, 16);
    let c = v128.load(from, 32);
    let d = v128.load(from, 48);
    for (let at = from + STRIP; at < end; at += STRIP) {
      a = f64x2.pmin(a, v128.load(at));
      b = f64x2.pmin(b, v128.load(at, 16));
      c = f64x2.pmin(c, v128.load(at, 32));
      d = f64x2.pmin(d, v128.load(at, 48));
    }
    storeTile(least + tile, a, b, c, d);
  }
}

/** A row on a centre gives 0 / 0, which pmin turns into 1. */
function ratio(one: v128, nearest: v128, distance: v128): v128 {
  return f64x2.pmin(one, f64x2.div(nearest, distance));
}

/**
 * Puts r in `shares`, r q in `ratios` and sum r in `totals`. Division is slow, and the rest runs in its shadow.
 * It is always inlined, so that a constant exponent becomes plain multiplications.
 */
function findWholeShares(exponent: u32): void {
  const one = v128.load64_splat(ONE);
  const end = distances + groups * STRIP;
  const toShares = shares - distances;
  const toRatios = ratios - distances;
  for (let tile: usize = 0; tile < STRIP; tile += 32) {
    const first = v128.load(least + tile);
    const second = v128.load(least + tile, 16);
    let firstTotal = f64x2.splat(0);
    let secondTotal = firstTotal;
    for (let at = distances + tile; at < end; at += STRIP) {
      const p = ratio(one, first, v128.load(at));
      const q = ratio(one, second, v128.load(at, 16));
      const r = inline.always(raised(p, exponent));
      const s = inline.always(raised(q, exponent));
      firstTotal = f64x2.add(firstTotal, r);
      secondTotal = f64x2.add(secondTotal, s);
      v128.store(at + toShares, r);
      v128.store(at + toShares, s, 16);
      v128.store(at + toRatios, f64x2.mul(r, p));
      v128.store(at + toRatios, f64x2.mul(s, q), 16);
    }
    v128.store(totals + tile, firstTotal);
    v128.store(totals + tile, secondTotal, 16);
  }
}

/** The same for any exponent, a step at a time. */
function findAnyShares(exponent: f64): void {
  const one = v128.load64_splat(ONE);
  const bytes = groups * STRIP;
  const from = distances;
  const out = ratios;
  const found = shares;
  for (let tile: usize = 0; tile < STRIP; tile += 32) {
    const first = v128.load(least + tile);
    const second = v128.load(least + tile, 16);
    for (let at = tile; at < bytes; at += STRIP) {
      v128.store(out + at, ratio(one, first, v128.load(from + at)));
      v128.store(out + at, ratio(one, second, v128.load(from + at, 16)), 16);
    }
  }
  power(out, found, bytes, exponent);
  for (let tile: usize = 0; tile < STRIP; tile += 32) {
    let first = f64x2.splat(0);
    let second = first;
    for (let at = tile; at < bytes; at += STRIP) {
      const r = v128.load(found + at);
      const s = v128.load(found + at, 16);
      first = f64x2.add(first, r);
      second = f64x2.add(second, s);
      v128.store(out + at, f64x2.mul(r, v128.load(out + at)));
      v128.store(out + at, f64x2.mul(s, v128.load(out + at, 16)), 16);
    }
    v128.store(totals + tile, first);
    v128.store(totals + tile, second, 16);
  }
}

/** Also leaves the inverse of sum r in `stripA`. The cases are the exponents that an automatic m mostly has, and that of k-means. */
function findShares(): void {
  const exponent = 1 / (fuzziness - 1);
  const whole = wholeExponent(exponent);
  findLeast();
  if (whole == 1) inline.always(findWholeShares(1));
  else if (whole == 2) inline.always(findWholeShares(2));
  else if (whole == 4) inline.always(findWholeShares(4));
  else if (whole == 5) inline.always(findWholeShares(5));
  else if (whole == 8) inline.always(findWholeShares(8));
  else if (whole == 10) inline.always(findWholeShares(10));
  else if (whole == 16) inline.always(findWholeShares(16));
  else findAnyShares(exponent);
  const one = v128.load64_splat(ONE);
  for (let pair: usize = 0; pair < STRIP; pair += 16)
    v128.store(stripA + pair, f64x2.div(one, v128.load(totals + pair)));
}

/** Writes each group's strip times `factors`, `stride` bytes apart. */
function scaleGroups(strips: usize, factors: usize, out: usize, stride: usize): void {
  const end = strips + groups * STRIP;
  for (let tile: usize = 0; tile < STRIP; tile += 64) {
    const a = v128.load(factors + tile);
    const b = v128.load(factors + tile, 16);
    const c = v128.load(factors + tile, 32);
    const d = v128.load(factors + tile, 48);
    for (let at = strips + tile, to = out + tile; at < end; at += STRIP, to += stride) {
      v128.store(to, f64x2.mul(v128.load(at), a));
      v128.store(to, f64x2.mul(v128.load(at, 16), b), 16);
      v128.store(to, f64x2.mul(v128.load(at, 32), c), 32);
      v128.store(to, f64x2.mul(v128.load(at, 48), d), 48);
    }
  }
}

/** Writes each group's memberships, `stride` bytes apart, straight after `findMembershipWeights`. */
export function writeMemberships(out: usize, stride: usize): void {
  scaleGroups(shares, stripA, out, stride);
}

export function findMemberships(out: usize, stride: usize): void {
  findShares();
  writeMemberships(out, stride);
}

/** Fills `membershipWeights` with w u^m, and adds the block's part of J to `slot`. */
export function findMembershipWeights(weights: usize, slot: usize): void {
  findShares();
  const damping = stripB;
  power(stripA, damping, STRIP, fuzziness);
  multiply(damping, weights, damping, STRIP);
  let objective = f64x2.splat(0);
  for (let pair: usize = 0; pair < STRIP; pair += 16) {
    const cost = f64x2.mul(v128.load(least + pair), v128.load(totals + pair));
    objective = f64x2.add(objective, f64x2.mul(cost, v128.load(damping + pair)));
  }
  addToSlot(slot, objective);
  scaleGroups(ratios, damping, membershipWeights, STRIP);
}
