import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ascending, sortOrder } from '@core/data/sort-order';
import { generator, times } from '../support/data.js';

function expectSorted(values) {
  const expected = values
    .map((_, i) => i)
    .filter((i) => !Number.isNaN(values[i]))
    .sort((a, b) => values[a] - values[b] || 0);
  expect(sortOrder(Float64Array.from(values)).join()).toBe(expected.join());
  expect(ascending(Float64Array.from(values)).join()).toBe(expected.map((i) => values[i]).join());
}

test('any numbers are sorted as by comparing them', () =>
  fc.assert(fc.property(fc.array(fc.double(), { maxLength: 400, size: 'max' }), expectSorted), { seed: 2 }));

const { uniform, normal } = generator(1);
const among = (values) => () => values[Math.floor(uniform() * values.length)];

test.each([
  ['a normal column', normal],
  ['ties, with both zeros', () => Math.round(2 * normal())],
  ['hundreds of powers of ten', () => normal() * 10 ** (600 * uniform() - 300)],
  ['one far value in a hundred', () => (uniform() < 0.01 ? 1e300 : normal())],
  ['values that differ in their last bits', () => 1 + Number.EPSILON * Math.floor(500 * uniform())],
  ['the smallest numbers', () => Number.MIN_VALUE * Math.round(50 * normal())],
  ['the largest numbers, and gaps', among([Infinity, -Infinity, Number.MAX_VALUE, -Number.MAX_VALUE, NaN, 1])],
])('%s, short and long', (_, draw) => {
  for (const length of [0, 1, 25, 700, 20_000]) expectSorted(times(length, draw));
});
