// Every table gives a result or a named error.
import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { overviewOf } from '@engine/tables/overview';
import { isNumber, readCell } from '@engine/tables/reading/numbers';
import { AUTO_READING } from '@shared/settings/reading';
import { job } from '../support/fitting.js';
import { holds, open, use, usesOrRefuses } from '../support/fuzz.js';

const madeOf = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: 'max' }).map((parts) => parts.join(''));
const numberLike = madeOf([..."0012359.,' -+eE%$€()−", '000', 'NA'], 10);

async function clusterTable(content) {
  const source = open(content);
  if (source.kind !== 'table') return;
  overviewOf(await source.reader.table(AUTO_READING));
  const result = await source.fit(job, await source.reader.firstRecipe(AUTO_READING));
  expect(result.model.centers.flat().every(Number.isFinite)).toBe(true);
  await use(source, result);
}

test('a cell is a finite number or no number', () =>
  holds(
    fc.oneof(numberLike, fc.string({ unit: 'binary' })),
    async (text) => {
      const { form, value } = readCell(text);
      expect(Number.isFinite(value)).toBe(isNumber(form));
    },
    5000,
  ));

test('a number as JavaScript prints it is read exactly', () =>
  holds(
    fc.double({ min: -1e299, max: 1e299, noNaN: true }).filter((x) => Math.abs(x) > 1e-299),
    async (value) => {
      expect(readCell(String(value)).value).toBe(value);
    },
    2000,
  ));

test('any text as a table', () =>
  usesOrRefuses(
    fc.oneof(madeOf([...'1120.,;\t"| a-\r', '\n', '\n', '3.5', 'id', '\ufeff'], 80), fc.uint8Array()),
    clusterTable,
    0.01,
    1500,
  ));

test('any cells as a table', () => {
  const cell = fc.oneof(
    numberLike,
    fc.integer({ min: 0, max: 9 }),
    fc.double().filter(Number.isFinite),
    fc.constant(''),
  );
  const rows = fc.array(fc.array(cell, { minLength: 3, maxLength: 3 }), { maxLength: 12 });
  return usesOrRefuses(
    rows.map((lines) => `a\tb\tc\n${lines.map((line) => line.join('\t')).join('\n')}`),
    clusterTable,
    0.3,
  );
});

test('a workbook with any part spoilt', async () => {
  const rows = [
    ['a', 'b', 'when'],
    ...[1, 2, 8, 9].map((x) => [x, `${x},5`, { value: new Date(x * 1e11), format: 'd-mmm' }]),
  ];
  const parts = unzipSync(await writeWorkbook(rows).toBuffer());
  const edits = fc.tuple(
    fc.constantFrom(...Object.keys(parts)),
    fc.nat(),
    fc.nat(8),
    madeOf([...'<>/"&;09A- ', '99999', '</row>'], 3),
  );
  const books = edits.map(([name, place, length, text]) => {
    const [xml, at] = [Buffer.from(parts[name]).toString(), place % parts[name].length];
    return zipSync({ ...parts, [name]: Buffer.from(xml.slice(0, at) + text + xml.slice(at + length)) });
  });
  await usesOrRefuses(books, clusterTable, 0.2);
});
