import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** Uniform on [0, 1). */
export type Random = () => number;

export function seededRandom(seed: number): Random {
  const generator = xoroshiro128plus(seed);
  // Neighbouring seeds begin with nearly equal numbers.
  generator.jump();
  return () => uniformFloat64(generator);
}

/** An index drawn in proportion to `masses`, whose sum is `total`. */
export function drawIndex(masses: Float64Array, total: number, random: Random): number {
  let left = random() * total;
  let last = 0;
  for (let i = 0; i < masses.length; i++) {
    if (masses[i] === 0) continue;
    last = i;
    left -= masses[i];
    if (left < 0) break;
  }
  return last;
}
