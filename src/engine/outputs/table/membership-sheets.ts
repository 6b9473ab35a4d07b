import { range } from '@core/arrays';
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { count } from '@shared/wording/format';
import type { Analysis } from '../../tables/analysis';
import type { Cell } from '../../tables/reading/grid';
import { MAX_SHEET_ROWS, type Sheet } from '../xlsx';
import { cellsOf, clusterCell, extrasOf, outputHeader, rowBatches } from './row-output';

/** Keeps each part of the archive under the 4 GB that a plain zip file can state. */
const MAX_CELLS = 60_000_000;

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
export function membershipSheets(job: Job, analysis: Analysis): Sheet[] {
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
