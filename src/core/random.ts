import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { indexAt } from './arrays';

/** Uniform on [0, 1). */
export type Random = () => number;

export function seededRandom(seed: number): Random {
  const generator = xoroshiro128plus(seed);
  // Neighbouring seeds begin with nearly equal numbers.
  generator.jump();
  return () => uniformFloat64(generator);
}

/** An index drawn in proportion to `masses`, whose sum is `total`. */
export const drawIndex = (masses: Float64Array, total: number, random: Random): number =>
  indexAt(masses, random() * total);
