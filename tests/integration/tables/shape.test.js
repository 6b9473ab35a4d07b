// Where the table lies in its file: its header, its body, and the rows in it that are no data.
import { describe, expect, test } from 'vitest';
import { generator, loadTable, times } from '../../support/data.js';
import { A, B, read, readFixture, tableOf, tablePath } from '../../support/tables.js';
import { exportedRows, file, noteOf, refusal, summary } from '../../support/terminal.js';

const BODY = A.map((a, i) => `p${i},${a},${B[i]}\n`);
const PLAIN = `plot,a,b\n${BODY.join('')}`;

describe('lines and quotes', () => {
  test('a CSV that R wrote on Windows', async () => {
    const { clustered, knownClass } = await readFixture('r-windows-iris.csv');
    expect(clustered['Petal.Width']).toEqual(loadTable('iris.csv').rows.map((row) => row[3]));
    expect(knownClass).toBe('Species');
  });

  test.each([
    ['cr-with-lf-cell.csv', 'r3\nx'],
    ['tsv-leading-quote.tsv', '"Big" Jim'],
  ])('%s', async (name, cell) => {
    const rows = await exportedRows('cluster', tablePath(name), '-c', 2);
    expect([rows.length, rows[3].name, rows[3].a]).toEqual([30, cell, '13.98']);
  });

  test('quotes after a backslash', async () => {
    expect((await read(PLAIN.replace('p3', '"a \\"b\\", c"'))).clustered).toEqual({ a: A, b: B });
  });
});

describe('the header', () => {
  test.each([
    ['header-lost.csv', ['0h', '24h']],
    ['wavelength-header.csv', ['400', '450.5', '500']],
    ['units-row.csv', ['length', 'width']],
    ['qualtrics-3row.csv', ['Q1: I like the price', 'Q2: I like the staff']],
    ['pandas-multiindex.csv', ['probe 1 rep 1', 'probe 1 rep 2', 'probe 2 rep 1']],
  ])('%s has nine rows under their own names', async (name, features) => {
    expect(await readFixture(name)).toMatchObject({ rows: 9, features });
  });

  test.each([
    ['hours', 'gene,0,2\n', ['0', '2']],
    ['a blank corner', ',7,14\n', ['7', '14']],
    ['units in brackets', 'plot,a,b\n,[kg],(m/s)\n', ['a', 'b']],
    ['groups above repeated names', ',Spring,Autumn\nplot,mass,mass\n', ['Spring mass', 'Autumn mass']],
    ['one group above years', 'plot,Yield,\n,2019,2020\n', ['2019', '2020']],
    ['groups above one year', 'plot,Yield,Yield\n,2019,2020\n', ['Yield 2019', 'Yield 2020']],
    ["a logger's four lines", 'TOA5,Site,CR1000,1234\nplot,a,b\nTS,Volts,Deg C\n,Min,Avg\n', ['a', 'b']],
    ['a preamble as wide as the table', '!Sample_title,x,y\n!Sample_n,1,1\n!table_begin\nplot,a,b\n', ['a', 'b']],
    ["a survey's questions and options", 'RespondentID,Age?,Spend on\n,Response,books\n', ['Age?', 'Spend on books']],
    ['a group above good names', ',Size,\nplot,a,b\n', ['a', 'b']],
    ['a rule under the names', 'plot,a,b\n----,---,---\n', ['a', 'b']],
    ['a comment that holds the names', '# made by a script\n# plot,a,b\n', ['a', 'b']],
    ['settings above', 'Device,X1\nRate,100\nGain,2.5\n\nplot,a,b\n', ['a', 'b']],
    ['a long preamble', `${'# a remark, on the site, at 12 m\n'.repeat(500)}plot,a,b\n`, ['a', 'b']],
    ['no header', '', ['column 2', 'column 3']],
  ])('%s', async (_, header, [first, second]) => {
    expect((await read(header + BODY.join(''))).clustered).toEqual({ [first]: A, [second]: B });
  });

  test('units for a few of many columns', async () => {
    const text = tableOf({ a: A, b: B, c: B, d: A, e: A }).replace('\n', '\n,kg,,,\n');
    expect((await read(text)).clustered.b).toEqual(B);
  });

  test('a question is found by its code', async () => {
    const found = await summary('cluster', tablePath('qualtrics-3row.csv'), '--columns', 'q2', '-c', 1);
    expect(found.centers[0][0]).toBeCloseTo(28 / 9, 12);
  });

  test('the lines can be set', async () => {
    expect((await read(PLAIN, { firstRow: 3, lastRow: 5, headerRow: 1 })).clustered.a).toEqual(A.slice(1, 4));
  });
});

describe('summary rows', () => {
  test.each([
    ['footer-stats.csv', /2 rows.*"Mean" on line 11 and "SD" on line 12/],
    ['fiji-summary.csv', /4 rows.*"Max" on line 14/],
    ['total-first.csv', /"Total" on line 2/],
    ['subtotals.csv', /3 rows.*"North total" on line 5/],
  ])('%s', async (name, note) => {
    expect(Object.values((await readFixture(name)).clustered)).toEqual([A, B]);
    const found = await summary('cluster', tablePath(name), '-c', 3);
    expect([found.rows.used, noteOf(found, 'total-row')]).toEqual([9, expect.stringMatching(note)]);
  });

  test.each([
    ['a sum', `${PLAIN}Jumla,45.6,181.7\n`],
    ['a sum with no label', `${PLAIN},45.6,181.7\n`],
    ['a mean and a spread', `${PLAIN}Keskiarvo,5.07,20.19\nHajonta,3.47,8.69\n`],
    ['a sum at the top', PLAIN.replace('p0', 'Toplam,45.6,181.7\np0')],
    ['subtotals', `${PLAIN.replace('p3', 'Kuzey,3.3,30.6\np3')}Güney,42.3,151.1\n`],
    ['the total of one row', PLAIN.replace('p1', 'East total,1.1,10.2\np1') + 'West total,44.5,171.5\n'],
    ['a total of more than is listed', `${PLAIN}Total,51,203\n`],
    ['extremes before the mean', `${PLAIN}Min,0.9,9.8\nMax,9.4,30.9\nMedian,5,20.1\nMean,5.1,20.2\n`],
  ])('the arithmetic tells %s', async (_, text) => expect((await read(text)).clustered).toEqual({ a: A, b: B }));

  test.each(['Total,4.1,12.5', 'Max,5.1,20.2', 'Average Joe,7.7,11.1', 'far,400,900'])('"%s" is data', async (row) => {
    expect((await read(`${PLAIN}${row}\n`)).rows).toBe(10);
  });

  test('random tables lose no row', async () => {
    const { uniform } = generator(3);
    for (let trial = 0; trial < 300; trial++) {
      const [rows, top] = [4 + Math.floor(60 * uniform() ** 2), [3, 5, 10, 100, 1000][trial % 5]];
      const columns = times(1 + (trial % 13), (k) => [
        `v${k}`,
        times(rows, () => Math.ceil(top * uniform() ** (1 + (trial % 3)))),
      ]);
      expect((await read(tableOf(Object.fromEntries(columns)))).rows).toBe(rows);
    }
  });

  test('a total with no name may hold the mean of a column of rates', async () => {
    const text = `${tableOf({ page: A.map((_, i) => `/p${i}`), views: B.map((b) => 10 * b), rate: A })},1817,6.3\n`;
    expect((await read(text)).rows).toBe(9);
  });

  test('a sum of small counts needs no known word', async () => {
    const columns = { shop: A.map((_, i) => `p${i}`), a: A.map((a) => Math.round(10 * a)), b: B.map(Math.floor) };
    expect((await read(`${tableOf(columns)}Jumla,456,177\n`)).rows).toBe(9);
  });

  test('points on a circle lose no row', async () => {
    const ring = (turn) => times(64, (i) => (Math[turn]((Math.PI * (i % 16)) / 7.5) * (1 + (i >> 4))).toFixed(6));
    expect((await read(tableOf({ x: ring('cos'), y: ring('sin'), z: times(64, (i) => (i >> 4) / 3) }))).rows).toBe(64);
  });

  test('they can be kept, all or singly', async () => {
    const path = tablePath('footer-stats.csv');
    expect((await summary('cluster', path, '-c', 2, '--keep-summaries')).rows.used).toBe(11);
    expect((await summary('cluster', path, '-c', 2, '--keep-lines', 12)).rows.used).toBe(10);
  });
});

describe('the foot', () => {
  test.each([
    ['a source line', 'Source: a survey, of 2020, in two, regions\n'],
    ['padded notes', ',,\nPreliminary,,\n* estimated,,\n'],
    ['a count', '\nRows,9\n'],
    ['another table', '\nSummary by side\nside,n,share\nleft,4,0.4\nright,5,0.6\nboth,9,1\nnone,0,0\n'],
    ['a narrower table', '\nday,visits\nMon,4\nTue,5\n'],
    ['the header again', 'plot,a,b\n'],
  ])('%s is no data', async (_, foot) => expect((await read(PLAIN + foot)).clustered).toEqual({ a: A, b: B }));

  test('a comment between the rows is no data', async () => {
    expect((await read(tableOf({ a: A, b: B }).replace('5.2', '# second day\n5.2'))).clustered).toEqual({ a: A, b: B });
  });

  test('a last row with a name and no values stays', async () => {
    expect((await read(`${PLAIN}p9,,\n`)).clustered.a).toEqual([...A, NaN]);
  });

  test('another table is named in a note', async () => {
    const found = await summary('cluster', file(`${PLAIN}\nside,n,share\nleft,4,0.4\nright,5,0.6\n`), '-c', 2);
    expect(noteOf(found, 'lines-below')).toMatch(/lines 1 to 10\. 3 lines below/);
  });
});

describe('aligned text', () => {
  test('names with spaces', async () => {
    expect((await readFixture('fixed-width-names.txt')).clustered).toEqual({ gdp: A, life: B });
    expect((await exportedRows('cluster', tablePath('fixed-width-names.txt'), '-c', 2))[4].country).toBe('Costa Rica');
  });

  test('a blank is missing', async () => {
    expect((await readFixture('fixed-width-gap.txt')).clustered).toMatchObject({
      depth: A.with(4, NaN),
      temp: B.with(1, NaN),
    });
  });

  test('a remark after the numbers', async () => {
    expect((await readFixture('trailing-remark.txt')).clustered).toEqual({ a: A, b: B });
  });

  test("a weather station's record", async () => {
    const cell = (text, width) => String(text).padStart(width);
    const lines = times(500, (i) => {
      const [flag, sun] = [i === 498 ? '*' : ' ', i < 140 ? '---' : (i / 7).toFixed(1)];
      return `${cell(1950 + Math.floor(i / 12), 7)}${cell((i % 12) + 1, 4)}${cell(((i * 7) % 190) / 10, 7)}${flag}${cell(sun, 7)}${i > 497 ? '   Provisional' : ''}`;
    });
    const head =
      'Hilltop\nLocation: 4509E 2072N, Lat 51.7 Lon -1.2, 63 metres\nMissing data is marked by  ---.\n   yyyy  mm   tmax     sun\n              degC   hours\n';
    const { clustered } = await read(head + lines.join('\n'));
    expect(Object.keys(clustered)).toEqual(['tmax', 'sun']);
    expect([clustered.tmax.length, clustered.tmax[498], clustered.sun[139], clustered.sun[140]]).toEqual([
      500,
      6.6,
      NaN,
      20,
    ]);
  });

  test('a short line that lines up with nothing is refused', async () => {
    expect(await refusal(1, 'cluster', file('a b c\n1 2 3\n4 5\n7 8 9\n'))).toMatch(/Line 3 has 2 cells/);
  });
});
