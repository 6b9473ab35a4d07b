const LANES = 8;
const VECTOR_BYTES: usize = 16;

/** In each lane, the largest value that at least `atLeast` of the vectors reach. It is found one bit at a time. */
function ranked(vectors: usize, count: i32, atLeast: i32): v128 {
  const end = vectors + <usize>count * VECTOR_BYTES;
  const enough = i16x8.splat(<i16>(atLeast - 1));
  let found = i16x8.splat(0);
  for (let bit = 1 << 15; bit > 0; bit >>= 1) {
    const trial = v128.or(found, i16x8.splat(<i16>bit));
    // The vectors have their top bit flipped, since only the signed comparison is a single instruction.
    const flipped = v128.xor(trial, i16x8.splat(i16.MIN_VALUE));
    let reaching = i16x8.splat(<i16>count);
    for (let at = vectors; at < end; at += VECTOR_BYTES)
      reaching = i16x8.add(reaching, i16x8.gt_s(flipped, v128.load(at)));
    found = v128.bitselect(trial, found, i16x8.gt_s(reaching, enough));
  }
  return found;
}

/** Sorts five vectors that lie `apart` bytes from one another, lane by lane. */
function sortFive(first: usize, apart: usize): void {
  const a = v128.load(first);
  const b = v128.load(first + apart);
  const c = v128.load(first + 2 * apart);
  const d = v128.load(first + 3 * apart);
  const e = v128.load(first + 4 * apart);
  // The first four are sorted, and then the fifth is passed up through them.
  const lowAb = i16x8.min_s(a, b);
  const highAb = i16x8.max_s(a, b);
  const lowCd = i16x8.min_s(c, d);
  const highCd = i16x8.max_s(c, d);
  const lower = i16x8.max_s(lowAb, lowCd);
  const upper = i16x8.min_s(highAb, highCd);
  let carried = exchange(first, i16x8.min_s(lowAb, lowCd), e);
  carried = exchange(first + apart, i16x8.min_s(lower, upper), carried);
  carried = exchange(first + 2 * apart, i16x8.max_s(lower, upper), carried);
  v128.store(first + 4 * apart, exchange(first + 3 * apart, i16x8.max_s(highAb, highCd), carried));
}

/** Stores the lesser, and returns the greater. */
function exchange(at: usize, a: v128, b: v128): v128 {
  v128.store(at, i16x8.min_s(a, b));
  return i16x8.max_s(a, b);
}

/** Once a square of 5 x 5 has sorted columns and rows, its median is on one of the three longest rising diagonals. */
function medianOfSquare(square: usize): v128 {
  const row = VECTOR_BYTES * 5;
  const rise = row - VECTOR_BYTES;
  for (let k: usize = 0; k < 5; k++) sortFive(square + k * VECTOR_BYTES, row);
  for (let k: usize = 0; k < 5; k++) sortFive(square + k * row, VECTOR_BYTES);
  sortFive(square + 4 * VECTOR_BYTES, rise);
  let above = i16x8.splat(i16.MIN_VALUE);
  let below = i16x8.splat(i16.MAX_VALUE);
  for (let k: usize = 0; k < 4; k++) {
    above = i16x8.max_s(above, v128.load(square + 3 * VECTOR_BYTES + k * rise));
    below = i16x8.min_s(below, v128.load(square + 9 * VECTOR_BYTES + k * rise));
  }
  const middle = v128.load(square + 12 * VECTOR_BYTES);
  const median = i16x8.max_s(i16x8.min_s(above, below), i16x8.min_s(i16x8.max_s(above, below), middle));
  return v128.xor(median, i16x8.splat(i16.MIN_VALUE));
}

/**
 * `neighbours` holds `count` places in a table of 16-bit memberships, each the start of `classes` of them. Writes twice
 * each class's median to `out`, as 32-bit numbers. `scratch` has room for `count` vectors.
 */
export function medians(table: usize, neighbours: usize, count: i32, classes: i32, scratch: usize, out: usize): void {
  for (let first = 0; first < classes; first += LANES) {
    for (let n = 0; n < count; n++) {
      const memberships = v128.load(table + 2 * <usize>(load<i32>(neighbours + 4 * n) + first));
      v128.store(scratch + <usize>n * VECTOR_BYTES, v128.xor(memberships, i16x8.splat(i16.MIN_VALUE)));
    }
    const upper = count == 25 ? medianOfSquare(scratch) : ranked(scratch, count, (count + 1) >> 1);
    const lower = count & 1 ? upper : ranked(scratch, count, (count >> 1) + 1);
    v128.store(out + 4 * first, i32x4.add(i32x4.extend_low_i16x8_u(lower), i32x4.extend_low_i16x8_u(upper)));
    v128.store(out + 4 * first, i32x4.add(i32x4.extend_high_i16x8_u(lower), i32x4.extend_high_i16x8_u(upper)), 16);
  }
}
