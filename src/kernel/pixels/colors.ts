// The steps from a decoder's bytes to numbered colours. Vectors run up to 15 pixels past the last.

/** Parts pixels of three bytes into three planes. */
export function partBands(from: usize, first: usize, second: usize, third: usize, pixels: usize): void {
  for (let i: usize = 0; i < pixels; i += 16, from += 48) {
    const a = v128.load(from);
    const b = v128.load(from, 16);
    const c = v128.load(from, 32);
    const firsts = i8x16.shuffle(a, b, 0, 3, 6, 9, 12, 15, 18, 21, 24, 27, 30, 0, 0, 0, 0, 0);
    const seconds = i8x16.shuffle(a, b, 1, 4, 7, 10, 13, 16, 19, 22, 25, 28, 31, 0, 0, 0, 0, 0);
    const thirds = i8x16.shuffle(a, b, 2, 5, 8, 11, 14, 17, 20, 23, 26, 29, 0, 0, 0, 0, 0, 0);
    v128.store(first + i, i8x16.shuffle(firsts, c, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 17, 20, 23, 26, 29));
    v128.store(second + i, i8x16.shuffle(seconds, c, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 18, 21, 24, 27, 30));
    v128.store(third + i, i8x16.shuffle(thirds, c, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 16, 19, 22, 25, 28, 31));
  }
}

function bits(words: v128, mask: i32): v128 {
  return v128.and(words, i32x4.splat(mask));
}

/** Puts the low bits of all three bytes below their high bits, so that like colours share a page of the table. */
function interleaved(words: v128): v128 {
  const low = v128.or(bits(i32x4.shr_u(words, 4), 0x70), bits(i32x4.shr_u(words, 9), 0x380));
  const high = v128.or(i32x4.shl(bits(words, 0xf0), 6), i32x4.shl(bits(words, 0xf800), 3));
  return v128.or(bits(words, 0xf8000f), v128.or(low, high));
}

/**
 * Writes a 24-bit key for each pixel of three planes of bytes. Neighbouring pixels differ mostly in brightness, so a key
 * is made of the second plane's level and the others' differences from it.
 */
export function colorKeys(first: usize, second: usize, third: usize, keys: usize, pixels: usize): void {
  for (let i: usize = 0; i < pixels; i += 8, keys += 32) {
    const level = v128.load64_zero(second + i);
    const middle = i8x16.sub(v128.load64_zero(third + i), level);
    const high = i16x8.extend_low_i8x16_u(i8x16.sub(v128.load64_zero(first + i), level));
    const low = i8x16.shuffle(level, middle, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    v128.store(keys, interleaved(i16x8.shuffle(low, high, 0, 8, 1, 9, 2, 10, 3, 11)));
    v128.store(keys, interleaved(i16x8.shuffle(low, high, 4, 12, 5, 13, 6, 14, 7, 15)), 16);
  }
}

/**
 * Turns each key into its colour's number, or -1 where the plane `valid`, if there is one, has 0. `table` has each
 * key's number plus 1. A colour's record is its first pixel and its count. Returns how many colours there are by now.
 */
export function numberColors(
  keys: usize,
  valid: usize,
  firstPixel: u32,
  pixels: u32,
  table: usize,
  records: usize,
  colors: u32,
): u32 {
  for (let i: u32 = 0; i < pixels; i++, keys += 4) {
    if (valid != 0 && load<u8>(valid + i) == 0) {
      store<i32>(keys, -1);
      continue;
    }
    const entry = table + 4 * load<u32>(keys);
    let color = load<u32>(entry) - 1;
    if (color == u32.MAX_VALUE) {
      color = colors++;
      store<u32>(entry, colors);
      store<u32>(records + 8 * color, firstPixel + i);
    }
    store<u32>(records + 8 * color, load<u32>(records + 8 * color, 4) + 1, 4);
    store<u32>(keys, color);
  }
  return colors;
}
