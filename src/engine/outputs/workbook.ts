import { range } from '@core/arrays';
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { measureRows } from '@shared/wording/findings';
import { count } from '@shared/wording/format';
import type { Result } from '@shared/result';
import type { Content } from '../files/disk';
import type { Source } from '../source';
import type { Cell } from '../tables/reading/grid';
import type { Analysis } from '../tables/table-source';
import { paletteRows } from './image/palette';
import { inputRows, repeatCommand, settingRows } from './provenance';
import { cellsOf, clusterCell, extrasOf, outputHeader, rowBatches } from './table/row-output';
import { MAX_SHEET_ROWS, xlsx, type Sheet } from './xlsx';

/** Keeps each part of the archive under the 4 GB that a plain zip file can state. */
const MAX_CELLS = 60_000_000;

const sheetOf = (name: string, [header, ...rows]: Cell[][]): Sheet => ({ name, header, batches: [rows] });

async function* membershipRows(job: Job, analysis: Analysis, from: number): AsyncGenerator<Cell[][]> {
  const { table } = analysis;
  const extras = extrasOf(analysis);
  /** Codes such as 007, and whole numbers too long for a float, stay as typed. */
  const asNumber = (cell: Cell, k: number, row: number): Cell => {
    const { values, hasLeadingZeros } = table.columns[k];
    const value = values?.[row] ?? NaN;
    return hasLeadingZeros || Number.isNaN(value) || /^\d{16,}$/.test(String(cell)) ? cell : value;
  };
  for await (const batch of rowBatches(job, analysis, from, from + MAX_SHEET_ROWS)) {
    const { first, planes } = batch;
    yield cellsOf(analysis, batch).map((row, i) => [
      ...row.map((cell, k) => asNumber(cell, k, first + i)),
      clusterCell(analysis, first + i),
      ...planes.map((plane) => plane[i]),
      ...extras(first + i),
    ]);
  }
}

/** As many sheets as the rows need. */
function membershipSheets(job: Job, analysis: Analysis): Sheet[] {
  const header = outputHeader(analysis);
  const { rows } = analysis.table;
  if (rows * header.length > MAX_CELLS) {
    throw new InputError(
      'too-large',
      `The workbook would have ${count(rows * header.length)} cells, and the limit is ${count(MAX_CELLS)}. Export as CSV instead.`,
    );
  }
  return range(Math.ceil(rows / MAX_SHEET_ROWS)).map((i) => ({
    name: i ? `Memberships ${i + 1}` : 'Memberships',
    header,
    batches: membershipRows(job, analysis, i * MAX_SHEET_ROWS),
  }));
}

const centerRows = ({ names, sizes, fuzzySizes, columns, model }: Result): Cell[][] => [
  ['Name', 'Cluster', 'Size', 'Fuzzy size', ...columns],
  ...names.map((name, j) => [
    name,
    j < model.centers.length ? j + 1 : 'noise',
    sizes[j],
    fuzzySizes[j],
    ...(model.centers.at(j) ?? []),
  ]),
];

const qualityRows = (result: Result): Cell[][] => [
  ['Measure', 'Value', 'How to read it'],
  ['Iterations', result.iterations, result.converged ? 'Converged.' : 'Not converged.'],
  ...measureRows(result).map(({ name, value, reading }) => [name, value ?? '', reading]),
  ...(result.knownClass
    ? [
        [
          'Adjusted Rand index',
          result.knownClass.ari,
          `Agreement with ${result.knownClass.column}: 1 is perfect, 0 is chance.`,
        ],
      ]
    : []),
  ...(result.stability?.jaccard.map((jaccard, j) => [
    `Stability of ${result.names[j]}`,
    jaccard,
    'Mean Jaccard overlap; 0.85 or more is stable.',
  ]) ?? []),
  ...result.notes.map(({ message }) => ['Note', '', message]),
];

export async function workbook(job: Job, source: Source, result: Result): Promise<Content> {
  const first =
    source.kind === 'table'
      ? membershipSheets(job, await source.analyse(result))
      : [sheetOf('Palette', paletteRows(result))];
  // A long command goes on in the cells below, since one cell holds only so much.
  const command = (await repeatCommand(source, result)).join(' ').match(/[^]{1,30000}/g) ?? [];
  return xlsx([
    ...first,
    sheetOf('Centres', centerRows(result)),
    sheetOf('Quality', qualityRows(result)),
    sheetOf('Settings', [
      ['Setting', 'Value'],
      ...inputRows(source),
      ...settingRows(result),
      ...command.map((part) => ['Command', part]),
    ]),
  ]);
}
