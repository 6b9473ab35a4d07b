// The cost of one Chebyshev centre, with its corners rounded over a width `softness` so that it has a
// gradient. For a row's gaps g, the rounded largest gap is the least t + sum (g - t)+^2 / (2 softness)
// over t >= 0; at that t the excesses (g - t)+ add up to the softness.
import { STRIP, columns } from './pass';
import { Cost, SLOT_BYTES } from './protocol';
import { addProduct, addToSlot, gap } from './strips';

function excess(size: v128, threshold: v128): v128 {
  return f64x2.pmax(f64x2.splat(0), f64x2.sub(size, threshold));
}

/** Raises the threshold by Newton steps, each of which ends the search or leaves a column behind. */
function settleThreshold(rows: usize, center: usize, threshold: v128, softness: v128): v128 {
  const zero = f64x2.splat(0);
  const one = f64x2.splat(1);
  for (let step: usize = 0; step < columns; step++) {
    let sum = zero;
    let count = zero;
    for (let k: usize = 0; k < columns; k++) {
      const over = excess(gap(v128.load(rows + k * STRIP), v128.load64_splat(center + k * 8)), threshold);
      sum = f64x2.add(sum, over);
      count = f64x2.add(count, v128.and(one, f64x2.gt(over, zero)));
    }
    const surplus = excess(sum, softness);
    if (!v128.any_true(f64x2.gt(surplus, f64x2.mul(softness, f64x2.splat(1e-6))))) break;
    threshold = f64x2.add(threshold, f64x2.div(surplus, f64x2.pmax(count, one)));
  }
  return threshold;
}

export function addChebyshevCost(
  block: usize,
  center: usize,
  membershipWeights: usize,
  width: f64,
  slots: usize,
): void {
  const zero = f64x2.splat(0);
  const sign = f64x2.splat(-0.0);
  const softness = f64x2.splat(width);
  const end = center + columns * 8;
  for (let pair: usize = 0; pair < STRIP; pair += 16) {
    const membershipWeight = v128.load(membershipWeights + pair);
    let largest = zero;
    let second = zero;
    for (let at = center, x = block + pair; at < end; at += 8, x += STRIP) {
      const size = gap(v128.load(x), v128.load64_splat(at));
      second = f64x2.pmax(second, f64x2.pmin(size, largest));
      largest = f64x2.pmax(largest, size);
    }
    let threshold = excess(largest, softness);
    if (v128.any_true(f64x2.gt(second, threshold))) {
      threshold = settleThreshold(block + pair, center, threshold, softness);
    }

    const force = f64x2.mul(membershipWeight, f64x2.splat(1 / width));
    let squares = zero;
    let slot = slots + Cost.Gradient * SLOT_BYTES;
    for (let at = center, x = block + pair; at < end; at += 8, x += STRIP, slot += SLOT_BYTES) {
      const away = f64x2.sub(v128.load64_splat(at), v128.load(x));
      const over = excess(f64x2.abs(away), threshold);
      squares = addProduct(squares, over, over);
      addToSlot(slot, f64x2.mul(force, v128.or(over, v128.and(away, sign))));
    }
    const base = f64x2.mul(membershipWeight, threshold);
    const rounding = f64x2.mul(force, squares);
    addToSlot(slots + Cost.Exact * SLOT_BYTES, f64x2.mul(membershipWeight, largest));
    addToSlot(slots + Cost.Smoothed * SLOT_BYTES, addProduct(base, rounding, f64x2.splat(0.5)));
    addToSlot(slots + Cost.Bound * SLOT_BYTES, f64x2.add(base, rounding));
  }
}
