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
    const upper = ranked(scratch, count, (count + 1) >> 1);
    const lower = count & 1 ? upper : ranked(scratch, count, (count >> 1) + 1);
    v128.store(out + 4 * first, i32x4.add(i32x4.extend_low_i16x8_u(lower), i32x4.extend_low_i16x8_u(upper)));
    v128.store(out + 4 * first, i32x4.add(i32x4.extend_high_i16x8_u(lower), i32x4.extend_high_i16x8_u(upper)), 16);
  }
}
