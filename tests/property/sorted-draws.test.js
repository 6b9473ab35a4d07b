import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stratifiedDraws } from '@core/data/sampling';
import { sortedDraws } from '@core/data/sorted-draws';
import { seededRandom } from '@core/random';
import { generator, times } from '../support/data.js';

const KEYS = {
  smooth: ({ normal }) => normal(),
  tied: ({ uniform }) => Math.floor(4 * uniform()),
  wild: ({ normal }) => 1 / normal() ** 3,
  equal: () => 7,
};

test('drawing through bins gives the draws of a full sort', () => {
  const sizes = [100, 30];
  const property = fc.property(
    fc.nat(),
    fc.constantFrom(...Object.values(KEYS)),
    fc.integer({ min: 1, max: 6000 }),
    (seed, keyOf, rows) => {
      const random = generator(seed);
      const masses = Float64Array.from(times(rows, (row) => (row % 7 === 3 ? 0 : 1 + random.normal() ** 2)));
      const keys = masses.map((mass) => (mass > 0 ? keyOf(random) : NaN));
      const order = times(rows, Number)
        .filter((row) => masses[row] > 0)
        .sort((a, b) => keys[a] - keys[b]);
      const inOrder = Float64Array.from(order, (row) => masses[row]);
      const expected = sizes.map((draws) =>
        [...stratifiedDraws(inOrder, draws, seededRandom(0))].map(([at, count]) => [order[at], count]),
      );
      expect(sortedDraws(keys, masses, sizes).map((drawn) => [...drawn])).toEqual(expected);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 60 });
});
