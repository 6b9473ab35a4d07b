import { readFileSync } from 'node:fs';
import readWorkbook from 'read-excel-file/node';
import { describe, expect, test } from 'vitest';
import { dataPath, times, toCsv } from '../../support/data.js';
import { exportedRows, file, output, refusal, sfumato, summary } from '../../support/terminal.js';

const IRIS = ['cluster', dataPath('iris.csv'), '-c', 3, '-m', 2, '--scale', 'none'];

const firstSheet = async (...args) => (await readWorkbook(await output('out.xlsx', ...args)))[0].data;

describe('exported rows', () => {
  test('end with the highest membership, the runner-up, and the lead over it', async () => {
    const rows = await exportedRows(...IRIS);
    expect(Object.keys(rows[0]).slice(-4)).toEqual(['membership_3', 'sure', 'runner_up', 'margin']);
    for (const row of rows) {
      const [first, second] = ['1', '2', '3']
        .map((label) => ({ label, u: Number(row[`membership_${label}`]) }))
        .sort((a, b) => b.u - a.u);
      expect([Number(row.sure), row.runner_up]).toEqual([first.u, second.label]);
      expect(Number(row.margin)).toBeCloseTo(first.u - second.u, 10);
    }
  });

  test.each([
    [['--sure-above', 0.8], (sure) => sure >= 0.8],
    [['--sure-below', '60%'], (sure) => sure < 0.6],
    [['--sure-above', 70, '--sure-below', 0.9], (sure) => sure >= 0.7 && sure < 0.9],
    [['--sure-below', 0.1], () => false],
  ])('can be kept by %j', async (flags, keeps) => {
    const kept = (await exportedRows(...IRIS)).filter(({ sure }) => keeps(Number(sure)));
    expect(await exportedRows(...IRIS, ...flags)).toEqual(kept);
    const sheet = await firstSheet(...IRIS, ...flags);
    expect(sheet.slice(1).map((row) => row.slice(0, 4))).toEqual(
      kept.map((row) => Object.values(row).slice(0, 4).map(Number)),
    );
  });

  test('refuse a level that is no share', async () => {
    expect(await refusal(2, ...IRIS, '--sure-above', 'high')).toContain('such as 0.8 or 80%');
    expect(await refusal(2, ...IRIS, '--sure-above', 0.9, '--sure-below', 0.5)).toContain('No row can pass both');
  });

  test("flag a row with few values, and leave the table's own margin its name", async () => {
    const rows = times(20, (i) => (i === 3 ? [10.5, '', '', ''] : times(4, (k) => (i % 2) * 10 + ((i + k) % 7) / 8)));
    const exported = await exportedRows('cluster', file(toCsv(rows, ['margin', 'b', 'c', 'd'])), '-c', 2, '-m', 2);
    expect(exported.map((row) => row.few_values)).toEqual(times(20, (i) => (i === 3 ? '1' : '0')));
    expect(exported[3].margin).toBe('10.5');
    expect(Number(exported[3].cluster_margin)).toBeGreaterThan(0.9);
  });

  test('keep codes that look like numbers as text in a workbook', async () => {
    const codes = ['1.10', '2E10', '(5)', '1.1', '7'];
    const source = file(
      toCsv(
        codes.map((code, i) => [code, i + 0.5, 2001 + i]),
        ['ref', 'x', 'year'],
      ),
    );
    const rows = (await firstSheet('cluster', source, '-c', 2, '--columns', 'x')).slice(1);
    expect(rows.map((row) => row.slice(0, 3))).toEqual(codes.map((code, i) => [code, i + 0.5, 2001 + i]));
  });
});

describe("next month's file", async () => {
  const rowsWith = (low, high) =>
    times(low + high, (i) => [(i < low ? 0 : 50) + (i % 7) + 0.5, (i < low ? 5 : 90) + (i % 3) + 0.5]);
  const model = await output(
    'model.json',
    'cluster',
    file(toCsv(rowsWith(30, 10), ['spend', 'a=b'])),
    '-c',
    2,
    '-m',
    2,
  );
  const later = file(
    toCsv(
      rowsWith(10, 40).map((row) => row.toReversed()),
      ['Visits', 'Total spend'],
    ),
  );
  const MAP = ['--map', 'spend=Total spend', '--map', 'a=b=Visits'];

  test('is matched by --map, and its shares are set against those of the fit', async () => {
    expect(await summary('predict', model, later, ...MAP)).toMatchObject({
      sizes: [10, 40],
      fittedShares: [0.75, 0.25],
    });
    expect((await sfumato('predict', model, later, ...MAP)).out).toMatch(
      /Share when fitted +75\.0% +25\.0%\nChange, in points +−55\.0 +\+55\.0/,
    );
    const report = readFileSync(await output('report.html', 'predict', model, later, ...MAP), 'utf8');
    expect(report).toContain('Cluster 1 shrank from 75.0% to 20.0%');
    expect(report).toContain('--map &#39;spend=Total spend&#39;');
  });

  test('gets a message that says how to match it', async () => {
    expect(await refusal(1, 'predict', model, later)).toMatch(/no column named "spend".*--map "spend=/s);
    expect(await refusal(2, 'predict', model, later, '--map', 'Total spend=spend')).toContain(
      `The model's columns are "spend" and "a=b"`,
    );
    expect(await refusal(1, 'predict', model, later, '--map', 'spend=Visits', '--map', 'a=b=Visits')).toContain(
      'would stand for two',
    );
  });
});
