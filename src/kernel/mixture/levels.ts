// A mixture's columns of levels: what each level costs a row, and the weight that it gathers.
import { NEGLIGIBLE } from '../gaps';
import { coded, columns, liveBytes, spare, strip } from '../pass';
import { BLOCK_ROWS } from '../protocol';

/** Where the places of two rows' levels lie, one column after another. */
function placesOf(row: usize): usize {
  return spare + row * coded * 4;
}

/** Each level becomes its 32-bit place among slots. */
export function placeLevels(block: usize): void {
  for (let k: usize = 0; k < coded; k++) {
    for (let row: usize = 0, at = strip(block, columns + k); row < <usize>BLOCK_ROWS; row += 2, at += 16) {
      // Adding 2^52 leaves a whole number in the low bits.
      const levels = f64x2.add(v128.load(at), f64x2.splat(4503599627370496));
      v128.store64_lane(placesOf(row) + 8 * k, i32x4.shl(v128.shuffle<u32>(levels, levels, 0, 2, 0, 2), 4), 0);
    }
  }
}

function evens(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 0, 2);
}

function odds(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 1, 3);
}

/** For four clusters, whose costs of a level lie side by side in the table. A vector holds two clusters of one row. */
export function addLevelCosts(table: usize, out: usize): void {
  for (let row: usize = 0; row < liveBytes / 8; row += 2, out += 16) {
    let firstLow = evens(v128.load(out), v128.load(out, 512));
    let secondLow = odds(v128.load(out), v128.load(out, 512));
    let firstHigh = evens(v128.load(out, 1024), v128.load(out, 1536));
    let secondHigh = odds(v128.load(out, 1024), v128.load(out, 1536));
    for (let places = placesOf(row), end = placesOf(row + 2); places < end; places += 8) {
      const first = table + 2 * load<u32>(places);
      const second = table + 2 * load<u32>(places, 4);
      firstLow = f64x2.add(firstLow, v128.load(first));
      firstHigh = f64x2.add(firstHigh, v128.load(first, 16));
      secondLow = f64x2.add(secondLow, v128.load(second));
      secondHigh = f64x2.add(secondHigh, v128.load(second, 16));
    }
    v128.store(out, evens(firstLow, secondLow));
    v128.store(out, odds(firstLow, secondLow), 512);
    v128.store(out, evens(firstHigh, secondHigh), 1024);
    v128.store(out, odds(firstHigh, secondHigh), 1536);
  }
}

/** Neighbouring rows add to different lanes of a slot. The columns are the inner loop, as no two of them share a slot. */
export function addLevels(membershipWeight: usize, slots: usize): void {
  for (let row: usize = 0; row < <usize>BLOCK_ROWS; row += 2) {
    const first = load<f64>(membershipWeight + row * 8);
    const second = load<f64>(membershipWeight + row * 8, 8);
    if (first + second < NEGLIGIBLE) continue;
    for (let places = placesOf(row), end = placesOf(row + 2); places < end; places += 8) {
      const even = slots + load<u32>(places);
      const odd = slots + load<u32>(places, 4);
      store<f64>(even, load<f64>(even) + first);
      store<f64>(odd, load<f64>(odd, 8) + second, 8);
    }
  }
}
