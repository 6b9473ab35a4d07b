// Cells that are more than a number: codes, limits, flags, units and durations.
import { describe, expect, test } from 'vitest';
import { times } from '../../support/data.js';
import { A, B, read, readFixture, tableOf, tablePath } from '../../support/tables.js';
import { file, noteOf, refusal, summary } from '../../support/terminal.js';

const column = async (cells, name = 'x') =>
  (await read(tableOf({ name: cells.map((_, i) => `r${i}`), [name]: cells }, '\t'))).clustered[name];
const cycle = (length, values) => times(length, (i) => values[(i * 7) % values.length]);

describe('missing codes', () => {
  test('-999 is missing, with a note and a way back', async () => {
    const path = tablePath('code-999.csv');
    expect((await readFixture('code-999.csv')).clustered.b).toEqual(B.with(1, NaN).with(7, NaN));
    expect(noteOf(await summary('cluster', path, '-c', 3), 'missing-codes')).toMatch(/2 cells.*-999.*"b"/);
    const meanWith = async (codes) =>
      (await summary('cluster', path, '-c', 1, '--columns', 'b', '--missing-codes', codes)).centers[0][0];
    expect(await meanWith('none')).toBeCloseTo((141.6 - 1998) / 9, 9);
    expect(await meanWith('-999,30.9')).toBeCloseTo(110.7 / 6, 9);
    expect(await refusal(2, 'cluster', path, '--missing-codes', 'some')).toMatch(/needs none, or numbers/);
  });

  test.each([
    ['99 on a scale', cycle(30, [1, 2, 3, 4, 5]), [99]],
    ['97 to 99 on a scale', cycle(30, [1, 2, 3, 4, 5]), [97, 98, 99]],
    ['-1 on a scale', cycle(30, [1, 2, 3, 4, 5]), [-1]],
    ['-8 and -9 among counts', cycle(30, [0, 1, 2, 4, 12, 20]), [-9, -8]],
    ['-200 among readings of up to 2,000', times(30, (i) => 650 + 45 * i), [-200]],
    ['codes at both ends', times(30, (i) => 3 + i / 4), [-99.9, 9999]],
    ['the limit of a number type', times(30, (i) => i / 4 - 3), [-3.4028235e38]],
    ['any value that is far enough', times(30, (i) => 3 + i / 4), [1234]],
  ])('%s', async (_, values, codes) => {
    const cells = [...codes, ...values, ...codes, ...codes];
    expect(await column(cells)).toEqual(cells.map((cell) => (codes.includes(cell) ? NaN : cell)));
  });

  test.each([
    ['a price of 999 among prices', 'x', [120, 999, 450, 780, 999, 35, 610]],
    ['a dear item among cheap ones', 'price', [120, 999, 250, 180, 999, 35, 210]],
    ['prices that all end in 9', 'x', [19, 29, 99, 19, 99, 29, 9, 19]],
    ['zeros far from the rest', 'x', [0, 101.5, 0, 102.5, 99, 98.5, 100, 0]],
    ['a scale from -1', 'x', cycle(30, [-1, 0, 1, 2, 3])],
    ['three values, each repeated', 'x', cycle(30, [1, 2, 100])],
    ['one outlier', 'x', [...times(20, (i) => 30_000 + 1700 * i), 666_666]],
  ])('%s stays', async (_, name, cells) => expect(await column(cells, name)).toEqual(cells));

  test('a code that is clear in one column counts in another, even once', async () => {
    const { clustered } = await read(tableOf({ a: A.with(0, -200).with(1, -200), b: B.with(5, -200) }));
    expect(clustered.b).toEqual(B.with(5, NaN));
  });
});

test.each([
  ['below-limit.csv', [0.005, 0.005, 0.52, 0.005, 0.48]],
  ['below-limit-many.csv', [0.005, 0.005, 0.005, 0.005, 0.48]],
])('%s has half the limit, with a note', async (name, lead) => {
  expect((await readFixture(name)).clustered.lead.slice(0, 5)).toEqual(lead);
  expect(noteOf(await summary('cluster', tablePath(name), '-c', 2), 'below-limit')).toMatch(/"<0.01".*half the limit/);
});

test('flagged values are numbers', async () => {
  const { clustered } = await readFixture('eurostat-flags.tsv');
  expect(clustered).toEqual({ 2021: A, 2022: B, 2023: [11.2, 11.6, 10.8, 21.1, NaN, 20.6, 31.3, 30.5, 31.9] });
});

test.each([
  ['footnote signs', ['4.5*', '2', '7#', '3.5[1]', '6 (p)'], [4.5, 2, 7, 3.5, 6]],
  ['flags on every value', ['4.5 p', '2 e', '7 ep'], [4.5, 2, 7]],
  ['margins of error', ['4.5 ± 0.2', '2 +/- 1', '7±1'], [4.5, 2, 7]],
  ['signs for gaps', ['4.5', ':', '..', '---', ': c', '2'], [4.5, NaN, NaN, NaN, NaN, 2]],
  ['limits with a decimal comma', ['<0,5', '1,5', '> 10'], [0.25, 1.5, 10]],
  ['one unit', ['1 kg', '2.5kg', '<1 kg', '4'], [1, 2.5, 0.5, 4]],
  ['a unit of its own', ['1 room', '2 rooms', '5 Rooms'], [1, 2, 5]],
  ['thousands and millions', ['950', '1.2k', '3.4M'], [950, 1200, 3_400_000]],
  ['laps', ['1:30.5', '59:59', '1:00:01'], [90.5, 3599, 3601]],
  ['spelled durations', ['1h 20m', '2h 5min', '3m 10s'], [4800, 7500, 190]],
  ['one word for many gaps', ['ND', 1, 'ND', 2.5, 'ND', 3, 'ND', 4, 7, 9], [NaN, 1, NaN, 2.5, NaN, 3, NaN, 4, 7, 9]],
])('%s', async (_, cells, values) => expect(await column(cells)).toEqual(values));

test.each([
  ['seats', 'seat', ['12A', '14C', '3F', '22B']],
  ['places', 'rank', ['1st', '2nd', '3rd', '4th']],
  ['times of day', 'start', ['09:15', '14:40', '08:05', '17:30']],
  ['ticks of a clock', 'Time', ['18:00:00', '19:00:00', '20:00:00', '21:00:00']],
])('%s are no measurements', async (_, name, cells) => expect(await column(cells, name)).toBeUndefined());

test('times of day are numbers when the user says so', async () => {
  const path = file(tableOf({ start: ['0:01:00', '0:03:30', '0:01:30'], b: [1, 5, 2.5] }));
  expect(await refusal(1, 'cluster', path, '--columns', 'start')).toMatch(/times of day/);
  expect(
    (await summary('cluster', path, '--columns', 'start', '--type', 'start=number', '-c', 1)).centers[0][0],
  ).toBeCloseTo(120, 9);
});

test('units and durations are features', async () => {
  expect((await readFixture('units-in-cells.csv')).clustered).toMatchObject({ mass: A, height: B });
  const { clustered } = await readFixture('durations.csv');
  expect([clustered.half[0], clustered.finish[8]]).toEqual([4215, 16_480]);
  expect((await readFixture('fmt-mmss.xlsx')).clustered.a.slice(0, 2)).toEqual([59.67, 69.99]);
  expect((await readFixture('fmt-00.xlsx')).clustered.a.slice(0, 3)).toEqual([4, 15, 6]);
});

test('a unit is read on every row of a long column', async () => {
  const values = times(5000, (i) => i / 8 + 0.0625);
  expect(await column(values.map((value) => `${value} cm`))).toEqual(values);
});

test('mixed units get a message', async () => {
  const path = file(tableOf({ mass: A.map((a, i) => `${a} ${i % 2 ? 'kg' : 'g'}`), b: B }));
  expect(noteOf(await summary('cluster', path, '-c', 2), 'mixed-units')).toMatch(/"mass".*mixes the units g and kg/);
  expect(await refusal(1, 'cluster', path, '--columns', 'mass')).toMatch(/mixes the units g and kg\. Convert/);
});

test.each([
  ['e306', /about 9e\+306, which are too large/],
  ['e-310', /about 9e-310, which are too small/],
])('values near 1%s are refused for that reason', async (power, reason) => {
  expect(await refusal(1, 'cluster', file(tableOf({ a: A.map((a) => a + power), b: B })))).toMatch(reason);
});
