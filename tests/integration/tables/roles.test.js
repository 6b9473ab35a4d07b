import { expect, test } from 'vitest';
import { dataPath, times, toCsv } from '../../support/data.js';
import { expectClose } from '../../support/fitting.js';
import { read } from '../../support/tables.js';
import { exportedRows, file, noteOf, output, refusal, summary } from '../../support/terminal.js';

const COLUMNS = {
  '': (i) => i,
  id: (i) => `00${i}`,
  customer_id: (i) => 9000 + 7 * i,
  zip: (i) => 10115 + (i % 4),
  joined: (i) => `2024-03-${10 + i}`,
  remark: (i) => `note ${i}`,
  version: () => 3,
  target: (i) => i % 2,
  weight: (i) => 60 + ((i * 7) % 11),
  spend: (i) => 10.5 + 100 * (i % 2) + i,
};
const CUSTOMERS = toCsv(
  times(12, (i) => Object.values(COLUMNS).map((cell) => cell(i))),
  Object.keys(COLUMNS),
);

test('only measurements are features, and a column named weight is one', async () => {
  expect(await read(CUSTOMERS)).toMatchObject({
    features: ['weight', 'spend'],
    rowName: 'remark',
    knownClass: 'target',
    weight: undefined,
  });
});

test('what is left out is listed with its reason, and exported as typed', async () => {
  const note = noteOf(await summary('cluster', file(CUSTOMERS)), 'columns-left-out');
  expect(note).toMatch(/"customer_id" \([^)]*identifier.*"zip" \([^)]*code.*"joined" \([^)]*dates/);
  expect(note).toMatch(/"version" \([^)]*same value/);
  expect((await exportedRows('cluster', file(CUSTOMERS)))[7]).toMatchObject({ id: '007', joined: '2024-03-17' });
});

test('dates saved as numbers are no features, but amounts of that size are', async () => {
  const text =
    'joined,created_at,birth day,salary\n45296.5,1704412800,19800105,45296\n45333,1707609600,19911211,45333\n';
  expect((await read(text)).features).toEqual(['salary']);
});

test('our own export gives the same clusters again', async () => {
  const first = await summary('cluster', dataPath('iris.csv'), '-c', 3);
  const again = await summary('cluster', await output('out.csv', 'cluster', dataPath('iris.csv')), '-c', 3);
  expect([again.columns, again.centers]).toEqual([first.columns, first.centers]);
});

test('twin names are both kept, and a source column gives way to ours', async () => {
  const [row] = await exportedRows('cluster', file('x,x,cluster\n1,2,old\n8,9,older\n'));
  expect(row).toMatchObject({
    x: '1',
    'x (2)': '2',
    cluster_source: 'old',
    cluster: '1',
    membership_1: '1',
    membership_2: '0',
  });
});

test('columns in reverse order agree by name', async () => {
  const path = dataPath('old-faithful.csv');
  const forward = await summary('cluster', path, '--columns', 'eruptions,waiting');
  const backward = await summary('cluster', path, '--columns', 'Waiting,eruptions');
  expect(backward.columns).toEqual(['waiting', 'eruptions']);
  expectClose(
    backward.centers.map((center) => center.toReversed()),
    forward.centers,
    1e-4,
  );
});

test('weights count rows, and a bad one is named by its row', async () => {
  const mean = await summary('cluster', file('x,n\n0,3\n4,1\n100,0\n'), '--weight', 'n', '-c', 1);
  expect(mean.centers).toEqual([[1]]);
  expect(await refusal(1, 'cluster', file('x,n\n0,3\n4,-1\n5,1\n'), '--weight', 'n')).toMatch(/row 2.*negative/);
  expect(await refusal(1, 'cluster', file('x,n\n0,3\n4,\n5,1\n'), '--weight', 'n')).toMatch(/row 2.*blank/);
});

test("a logger's Unix times are no feature under any name, but sorted amounts of that size are", async () => {
  const rows = times(12, (i) => [1_714_000_000 + 60 * i + (i % 5), 900_000_000 + 70_000_003 * i, 0.5 + (i % 3)]);
  expect((await read(toCsv(rows, ['t', 'revenue', 'level']))).features).toEqual(['revenue', 'level']);
});
