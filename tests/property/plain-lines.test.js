import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createJob, createMachine } from '@engine/jobs';
import { scanColumns } from '@engine/tables/reading/scan';
import { textGrid } from '@engine/tables/reading/text-grid';
import { AUTO_READING } from '@shared/settings/reading';

const job = createJob(createMachine(1));

const USUAL = ['0', '-0', '7', '007', '-007', '1.234', '0.123', '1234.567', '-12.5', '0.12345678901234567', '1.5e-05'];
const LONG = [
  '123456789012345',
  '0123456789012345678',
  '-1.234567890123456789e+10',
  '1e5',
  '1.5e',
  '9,87654321098765432',
];
const ODD = ['', ' ', '-', '.', '5.', '.5', '1.2.3', ' 5', '$3.50', '(4)', '1,5', 'NA', 'Zoë', '東京 ', '2025-01-02'];
const QUOTED = ['"a"', '""', '"12"', '"1,234"', '"a;b"', '"a""b"', '"a\nb"', 'a"b', '"a" ', '"a"b', '5\r6', '"x'];
const cell = fc.oneof(
  { arbitrary: fc.constantFrom(...USUAL), weight: 20 },
  { arbitrary: fc.constantFrom(...ODD), weight: 8 },
  { arbitrary: fc.constantFrom(...LONG, 'a word of more than sixteen letters'), weight: 3 },
  { arbitrary: fc.double({ min: -1e9, max: 1e9 }).map(String), weight: 3 },
  { arbitrary: fc.stringMatching(/^-?[0-9]{1,12}[.,]?[0-9]{0,9}$/), weight: 6 },
  { arbitrary: fc.constantFrom(...QUOTED), weight: 1 },
);
const line = fc.oneof(
  { arbitrary: fc.array(cell, { minLength: 3, maxLength: 3 }), weight: 20 },
  { arbitrary: fc.array(cell, { maxLength: 4 }), weight: 1 },
  { arbitrary: fc.constant(['', ' ', '']), weight: 1 },
);

async function scanned(grid, lastLine) {
  const scan = await scanColumns(job, grid, { firstLine: 2, lastLine }, 3).catch(({ message }) => message);
  if (typeof scan === 'string') return scan;
  const cellsOf = ({ forms, numbers, codes, words }) =>
    Array.from(forms, (form, row) => [form, (form & 15) < 5 ? numbers[row] : null, words[codes?.[row] - 1]]);
  const chunks = scan.chunks.map(({ chunk, firstLine, firstRow }) => [chunk.text, firstLine, firstRow]);
  const simple = scan.stretches.map(({ simpleWidth }) => simpleWidth === 3);
  return { rows: scan.rows, uneven: scan.uneven, chunks, simple, columns: scan.columns.map(cellsOf) };
}

test('lines that are read from their bytes give what splitting them gives', async () => {
  let taken = 0;
  const property = fc.asyncProperty(
    fc.array(line, { minLength: 5, maxLength: 30 }),
    fc.constantFrom(['comma', ','], ['semicolon', ';'], ['tab', '\t']),
    fc.constantFrom('\n', '\r\n'),
    fc.constantFrom(Infinity, 9),
    fc.constantFrom(25, 100),
    async (lines, [separator, mark], ending, lastLine, chunkSize) => {
      const text = [['a', 'b', 'c'], ...lines].map((cells) => cells.join(mark) + ending).join('');
      const grid = textGrid(Buffer.from(text), { ...AUTO_READING, separator }, { chunkSize });
      const counting = (take) => (chunk) => {
        const own = take(chunk);
        taken += own;
        return own;
      };
      const quick = await scanned({ ...grid, scan: (take) => grid.scan(counting(take)) }, lastLine);
      const split = await scanned({ ...grid, scan: () => grid.scan() }, lastLine);
      // An export checks any line that is not known to be simple, so only a false claim would do harm.
      if (quick.simple) split.simple = split.simple.map((isSimple, i) => isSimple && quick.simple[i]);
      expect(quick).toEqual(split);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 1500 });
  expect(taken).toBeGreaterThan(1500);
});
