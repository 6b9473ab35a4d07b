// The sums by which a start picks its centres. `nearest` has each row's D from the centres so far.
import { STRIP } from './pass';
import { addProduct, dotProduct, sumOfLanes } from './strips';

function lowered(plane: usize, nearest: usize, at: usize): v128 {
  return f64x2.pmin(v128.load(plane + at), v128.load(nearest + at));
}

/** The weighted sum of D, were the centre of this plane of distances added. */
export function costWith(plane: usize, nearest: usize, weights: usize, bytes: usize): f64 {
  let even = f64x2.splat(0);
  let odd = even;
  for (let at: usize = 0; at < bytes; at += 32) {
    even = addProduct(even, v128.load(weights + at), lowered(plane, nearest, at));
    odd = addProduct(odd, v128.load(weights + at, 16), lowered(plane, nearest, at + 16));
  }
  return sumOfLanes(f64x2.add(even, odd));
}

/** Adds that centre, and writes each block's weighted sum of D. */
export function addCenter(plane: usize, nearest: usize, weights: usize, bytes: usize, blockCosts: usize): void {
  for (let first: usize = 0; first < bytes; first += STRIP, blockCosts += 8) {
    for (let at = first; at < first + STRIP; at += 16) v128.store(nearest + at, lowered(plane, nearest, at));
    store<f64>(blockCosts, dotProduct(nearest + first, weights + first, STRIP));
  }
}
