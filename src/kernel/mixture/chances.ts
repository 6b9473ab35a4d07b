// A mixture's memberships, from the rows' costs or from their labels.
import {
  STRIP,
  clusters,
  distances,
  fuzziness,
  least,
  membershipWeights,
  ratios,
  strip,
  stripA,
  stripB,
  totals,
} from '../pass';
import { exp2, scaledLog2 } from '../power';
import { Head, SLOT_BYTES } from '../protocol';
import { addDot, addProduct, fill, multiply } from '../strips';

/** Leaves the least cost in `least`, and log2 of each density over the highest in `ratios`. */
function findLogRatios(): void {
  const bytes = clusters * STRIP;
  const from = distances;
  const out = ratios;
  const scale = f64x2.splat(0.5 / Math.LN2 / fuzziness);
  // A cost that has overflowed still leaves a ratio of 0.
  const lowest = f64x2.splat(-1000);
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
      v128.store(out + at, f64x2.pmax(lowest, f64x2.mul(f64x2.sub(first, v128.load(from + at)), scale)));
      v128.store(out + at, f64x2.pmax(lowest, f64x2.mul(f64x2.sub(second, v128.load(from + at, 16)), scale)), 16);
    }
  }
}

/** From the costs, fills `membershipWeights` with u, or with w u, and adds to the slots of `Head`. */
export function findChances(weights: usize, isWeighted: bool, slots: usize): void {
  const bytes = clusters * STRIP;
  const logs = ratios;
  const out = membershipWeights;
  findLogRatios();
  exp2(logs, out, bytes);
  for (let pair: usize = 0; pair < STRIP; pair += 16) {
    let total = f64x2.splat(0);
    let information = total;
    for (let at = pair; at < bytes; at += STRIP) {
      total = f64x2.add(total, v128.load(out + at));
      information = addProduct(information, v128.load(out + at), v128.load(logs + at));
    }
    const inverse = f64x2.div(f64x2.splat(1), total);
    v128.store(totals + pair, total);
    v128.store(stripA + pair, isWeighted ? f64x2.mul(inverse, v128.load(weights + pair)) : inverse);
    v128.store(stripB + pair, f64x2.mul(information, f64x2.mul(inverse, f64x2.splat(Math.LN2))));
  }
  for (let j: usize = 0; j < clusters; j++) multiply(strip(out, j), stripA, strip(out, j), STRIP);
  scaledLog2(totals, stripA, STRIP, Math.LN2);
  for (let pair: usize = 0; pair < STRIP; pair += 16) {
    const logTotal = v128.load(stripA + pair);
    v128.store(least + pair, f64x2.sub(f64x2.mul(v128.load(least + pair), f64x2.splat(0.5)), logTotal));
    v128.store(stripB + pair, f64x2.sub(logTotal, v128.load(stripB + pair)));
  }
  addDot(weights, least, slots + Head.Objective * SLOT_BYTES);
  addDot(weights, stripB, slots + Head.Entropy * SLOT_BYTES);
}

export function weighByLabels(labels: usize, weights: usize): void {
  fill(membershipWeights, clusters * STRIP, 0);
  for (let at: usize = 0; at < STRIP; at += 8) {
    const label = <usize>load<u16>(labels + at / 4);
    if (label > 0) store<f64>(strip(membershipWeights, label - 1) + at, load<f64>(weights + at));
  }
}
