import { STRIP } from './pass';

/** Lays (value - offset) / step of a column into one strip of each block. Returns whether there was a gap. */
export function loadColumn(from: usize, blocks: usize, out: usize, blockBytes: usize, offset: f64, step: f64): bool {
  const offsets = f64x2.splat(offset);
  const steps = f64x2.splat(step);
  let gaps = f64x2.splat(0);
  for (const end = from + blocks * STRIP; from < end; from += STRIP, out += blockBytes) {
    for (let pair: usize = 0; pair < STRIP; pair += 16) {
      const value = f64x2.div(f64x2.sub(v128.load(from + pair), offsets), steps);
      v128.store(out + pair, value);
      gaps = v128.or(gaps, f64x2.ne(value, value));
    }
  }
  return v128.any_true(gaps);
}
