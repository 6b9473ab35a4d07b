import { expect, test } from 'vitest';
import { read } from '../../support/tables.js';
import { file, noteOf, refusal, summary } from '../../support/terminal.js';

const column = async (cells, reading) =>
  (await read(`name\tx\n${cells.map((cell, i) => `r${i}\t${cell}\n`).join('')}`, reading)).values.x;

test('semicolons with decimal commas', async () => {
  expect((await read('a;b\n0,435;1,286\n0,5;2,125\n')).values).toEqual({ a: [0.435, 0.5], b: [1.286, 2.125] });
});

test.each([
  ['"1,234.5"', 1234.5],
  ['1.234,5', 1234.5],
  ['1 234,5', 1234.5],
  ['1\u00a0234,5', 1234.5],
  ['1\u202f234\u202f567', 1234567],
  ["1'234.5", 1234.5],
  ['12,34,567.5', 1234567.5],
  ['$1,200', 1200],
  ['1.200,50 €', 1200.5],
  ['-$3.5', -3.5],
  ['($3.50)', -3.5],
  ['12%', 0.12],
  ['12,5 %', 0.125],
  ['(5)', -5],
  ['5-', -5],
  ['1e-3', 0.001],
  ['1,5E+03', 1500],
  ['−2.5', -2.5],
  ['+.5', 0.5],
  [' 7 ', 7],
  ['0.1234567890123456789', 0.12345678901234568],
])('%s is %d', async (cell, value) => expect(await column([cell, 1, 2])).toEqual([value, 1, 2]));

test.each(['', 'NA', 'N/A', 'n/a', 'NaN', 'null', 'NULL', '?', '#N/A', '#DIV/0!', '-'])(
  '"%s" is missing, never 0',
  async (cell) => expect(await column([3, cell, 4])).toEqual([3, NaN, 4]),
);

test('a dash among accounting amounts is 0, with a note', async () => {
  expect(await column(['$1,200.00', ' $-   ', '-', '($5.00)'])).toEqual([1200, 0, 0, -5]);
  const found = await summary('cluster', file('amount\n$12.00\n$-\n$15.50\n$90.00\n'));
  expect(noteOf(found, 'dashes-as-zero')).toMatch(/"amount".*read as 0/);
});

test('marks that could mean either stop the run, until the setting decides', async () => {
  const path = file('mass\tcount\n1,234\t1\n5,678\t2\n9,100\t4\n');
  expect(await refusal(1, 'cluster', path)).toMatch(/"mass", 1,234 on row 1.*--decimal/);
  const meanAs = async (mark) => (await summary('cluster', path, '-c', 1, '--decimal', mark)).centers[0][0];
  expect(await meanAs('point')).toBeCloseTo(16012 / 3, 9);
  expect(await meanAs('comma')).toBeCloseTo(16.012 / 3, 9);
});

test('one clear cell anywhere in the file settles the marks', async () => {
  expect((await read('a\tb\n1.234\t0,5\n5.678\t2\n')).values.a).toEqual([1234, 5678]);
  expect((await read('a\tb\n1.234\t0.5\n5.678\t2\n')).values.a).toEqual([1.234, 5.678]);
});

test('a typing slip is missing, and a note gives its row', async () => {
  const text = 'x,y\n1,2\n12..5,3\n4,5\n6,8\n';
  expect((await read(text)).values.x).toEqual([1, NaN, 4, 6]);
  expect(noteOf(await summary('cluster', file(text)), 'unreadable-cells')).toMatch(/"12\.\.5" on row 2 \(line 3/);
});
