import { expect, test } from 'vitest';
import { indexColors, LEFT_OUT } from '@engine/images/color-index';
import { PIXELS_AT_ONCE } from '@engine/images/raster';
import { uprightBands } from '@engine/images/reading/upright';
import { generator, times } from '../support/data.js';
import { job } from '../support/fitting.js';

const { uniform } = generator(1);
const LENGTHS = [1, 17, PIXELS_AT_ONCE + 21];
const differences = (a, b) => Math.abs(a.length - b.length) + a.filter((value, i) => value !== b[i]).length;

test.each([
  [3, 'Uint8Array'],
  [2, 'Int8Array'],
  [1, 'Uint8Array'],
  [1, 'Int16Array'],
  [2, 'Uint16Array'],
])('the colours of %i bands in a %s are numbered as they come, and counted', async (count, type) => {
  for (const length of LENGTHS) {
    const palette = times(5000, () => times(count, () => 65536 * uniform()));
    const drawn = times(length, () => palette[Math.floor(uniform() * palette.length)]);
    const bands = times(count, (k) => globalThis[type].from(drawn, (color) => color[k]));
    for (const valid of [null, Uint8Array.from(drawn, (_, i) => i % 7 !== 3)]) {
      const [numbers, counts] = [new Map(), []];
      const colorOf = drawn.map((_, i) => {
        if (valid && !valid[i]) return LEFT_OUT;
        const key = bands.map((band) => band[i]).join();
        if (!numbers.has(key)) numbers.set(key, counts.push(0) - 1);
        counts[numbers.get(key)]++;
        return numbers.get(key);
      });
      const found = await indexColors(job, bands, valid, 2 ** 20);
      expect(differences(colorOf, found.colorOf)).toBe(0);
      expect([...found.counts]).toEqual(counts);
      expect(counts.map((_, color) => found.bands.map((band) => band[color]).join())).toEqual([...numbers.keys()]);
    }
  }
});

test.each(LENGTHS)('%i pixels of three bytes are parted into their bands', async (width) => {
  const samples = new Uint8Array(3 * width).map(() => 256 * uniform());
  const bands = await uprightBands(job, samples, { width, height: 1, orientation: 1 });
  expect(
    bands.map((band, k) =>
      differences(
        band,
        samples.filter((_, at) => at % 3 === k),
      ),
    ),
  ).toEqual([0, 0, 0]);
});
