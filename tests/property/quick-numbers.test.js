// The quick ways to a number, against the slow and plain ones.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readCell } from '@engine/tables/reading/numbers';
import { middlesOf } from '@engine/tables/views/profile/medians';
import { generator, times } from '../support/data.js';

const check = (numRuns, arbitrary, holds) => fc.assert(fc.property(arbitrary, holds), { seed: 3, numRuns });

const misread = (texts) => texts.filter((text) => readCell(text).value !== Number(text));

test('a number with any digits and exponent reads as JavaScript reads it', () => {
  const { uniform, normal } = generator(1);
  const spellings = (value) => [
    String(value),
    value.toFixed(Math.floor(22 * uniform())),
    value.toExponential(Math.floor(21 * uniform())),
    value.toExponential(6).toUpperCase(),
  ];
  expect(misread(times(30_000, () => spellings(normal() * 10 ** (30 * uniform() - 15))).flat())).toEqual([]);
});

test('so does one that lies half-way between two floats, or next to that', () =>
  check(
    2000,
    fc.tuple(fc.bigInt(2n ** 52n, 2n ** 53n - 1n), fc.integer({ min: 0, max: 4 })),
    ([mantissa, halvings]) => {
      const digits = (2n * mantissa + 1n) * 5n ** BigInt(halvings);
      const withMark = (text) => (halvings ? `${text.slice(0, -halvings)}.${text.slice(-halvings)}` : text);
      expect(misread([-1n, 0n, 1n].map((step) => withMark(String(digits + step))))).toEqual([]);
    },
  ));

test.each([
  ['0,12345678901234567', Number('0.12345678901234567')],
  ['-1,5e3', -1500],
  ['12.5e3', 12_500],
  ['1.5e', NaN],
  ['1.5e+', NaN],
  ['1.5ex', NaN],
  ['1234567890123456789x', NaN],
  ['1.234.567.890.123.456', 1_234_567_890_123_456],
  ['S12', NaN],
  ['USD 12', 12],
  ['R$ 12', 12],
  ['kr 12', 12],
])('%s is %d', (text, value) => expect(readCell(text).value).toBe(value));

function plainMedian(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

test.each([
  ['in no order', (row, { normal }) => Math.round(1e4 * normal())],
  ['in order', (row) => row],
  ['with few values and gaps', (row, { uniform }) => (uniform() < 0.1 ? NaN : Math.floor(3 * uniform()))],
  // The sample steps by 4 and 5 in turn, so it meets only the high rows, and its brackets miss.
  ['that misleads the sample', (row) => (row % 9 === 0 || row % 9 === 4 ? 1e6 + row : row)],
])('the medians of a long column %s are those of a sort', (_, valueAt) => {
  const random = generator(2);
  const values = Float64Array.from({ length: 60_001 }, (_, row) => valueAt(row, random));
  // Group 3 is tiny, and group 4 is empty.
  const labels = Uint16Array.from(values, (_, row) => (row % 7000 === 1 ? 3 : Math.floor(3 * random.uniform())));
  const members = (holds) => [...values].filter((value, row) => holds(labels[row]) && !Number.isNaN(value));
  const groups = [members((label) => label > 0), ...[1, 2, 3, 4].map((own) => members((label) => label === own))];
  expect(middlesOf(values, labels, 4)).toEqual({
    counts: groups.map(({ length }) => length),
    sums: groups.map((group) => group.reduce((total, value) => total + value, 0)),
    medians: groups.map(plainMedian),
  });
});
