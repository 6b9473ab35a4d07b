import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { dataPath, loadTable, times, toCsv } from '../../support/data.js';
import { read } from '../../support/tables.js';
import { file, noteOf, refusal, summary } from '../../support/terminal.js';

const CLEAN = 'name,größe,prix €\nÉmile,1.5,10\nZoë,2.25,20\nAna,3,35\n';
const VALUES = { name: null, größe: [1.5, 2.25, 3], 'prix €': [10, 20, 35] };
const SEMICOLONS = CLEAN.replaceAll(',', ';').replaceAll('.', ',');

test.each([
  ['a clean file', CLEAN],
  ['tabs', CLEAN.replaceAll(',', '\t')],
  ['pipes', CLEAN.replaceAll(',', '|')],
  ['a space after each comma', CLEAN.replaceAll(',', ', ')],
  ['quotes around every cell', CLEAN.replace(/[^,\n]+/g, '"$&"')],
  ['a title', `Sales, by person\n\n${CLEAN}`],
  ['a title in a row of empty cells', `Report 2024,,\n,,\n${CLEAN}`],
  ['sep=;', `sep=;\n${SEMICOLONS}`],
  ['empty rows', CLEAN.replaceAll('\n', '\n\n,,\n')],
  ['a trailing separator', CLEAN.replaceAll('\n', ',\n')],
  ['an empty first column', CLEAN.replace(/^(?=.)/gm, ',')],
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['CR', CLEAN.replaceAll('\n', '\r')],
  ['no last line break', CLEAN.trim()],
  ['a byte-order mark', `\ufeff${CLEAN}`],
  ['UTF-16LE', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\ufeff${CLEAN}`, 'utf16le').swap16()],
  ['Windows-1252', Buffer.from(SEMICOLONS.replace('€', '\x80'), 'latin1')],
])('%s gives the clean values', async (_, content) => expect((await read(content)).values).toEqual(VALUES));

test.each([' ', '   ', '\t', '|', ','])(
  '"%s" with no header gives the same result as a clean file',
  async (separator) => {
    const { rows } = loadTable('thirty-points.txt');
    const bare = await summary('cluster', file(rows.map((row) => row.join(separator)).join('\n'), 'points.png'));
    const clean = await summary('cluster', file(toCsv(rows, ['column 1', 'column 2'])));
    expect(bare).toEqual(clean);
  },
);

test('quoted line breaks hold wherever a chunk ends', async () => {
  const rows = times(4000, (i) => [`"note ${i}\nwith, more\n""lines"""`, i + 0.5]);
  expect((await read(toCsv(rows))).values.x2).toEqual(rows.map(([, value]) => value));
});

test.each(['inf', 'about 12', '12..5', 'unknown'])(
  '"%s" in the first row does not make it the header',
  async (slip) => {
    expect((await read(`region,x\nNorth,${slip}\nSouth,2\nNorth,3\nSouth,4\n`)).values.x).toEqual([NaN, 2, 3, 4]);
    expect((await read(`x,y\n${slip},1\n2,2\n3,3\n4,4\n`)).values.x).toEqual([NaN, 2, 3, 4]);
  },
);

test('years are headings', async () => {
  expect((await read('country,2019,2020\nA,1.5,2\nB,3,4.5\n')).values[2020]).toEqual([2, 4.5]);
});

test('a total at the foot is left out, with a note', async () => {
  const found = await summary('cluster', file(`${CLEAN}Total,6.75,65\n`), '-c', 1);
  expect(found.rows).toEqual({ read: 4, used: 3 });
  expect(found.centers[0][0]).toBeCloseTo(2.25, 12);
  expect(noteOf(found, 'total-row')).toMatch(/line 5/);
});

test('each part of the reading can be set', async () => {
  const text = Buffer.from('a;b\n\xe8;d\n1;2\n3;4\n', 'latin1');
  const reading = { encoding: 'windows-1250', separator: 'semicolon', headerRow: 2 };
  expect((await read(text, reading)).values).toEqual({ č: [1, 3], d: [2, 4] });
});

test.each([
  ['an empty file', '', /is empty/],
  ['blank lines', '\n \n', /is empty/],
  ['a header alone', 'a,b\n', /header but no rows/],
  ['no numeric column', 'a,b\nx,y\nz,w\n', /no numeric column/],
  ['a PDF', '%PDF-1.7\n1 0 obj', /PDF document/],
  ['an unclosed quote', 'a,b\n1,2\n"3,4\n5,6\n', /quote.*line 3/],
  ['a row with a cell too many', 'a,b\n1,2\n3,4,5\n6,7\n', /Line 3 has 3 cells/],
  ['a photo', readFileSync(dataPath('ihc.png')), /sfumato segment/],
])('%s is refused with its cause', async (_, content, cause) => {
  expect(await refusal(1, 'cluster', file(content))).toMatch(cause);
});
