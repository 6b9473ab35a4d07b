import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { count } from '@shared/wording/format';
import type { Analysis } from '../../tables/analysis';
import { csvLine, type Dialect } from '../csv';
import { outputHeader, ownCellsOf, rowBatches } from './row-output';

const MAX_CELLS = 1_000_000;

/** Rows as a spreadsheet pastes them: parted by tabs, under their header. */
export async function copiedRows(job: Job, analysis: Analysis, rows: Uint32Array): Promise<string> {
  const header = outputHeader(analysis);
  if (rows.length * header.length > MAX_CELLS)
    throw new InputError(
      'too-large',
      `These rows have more than ${count(MAX_CELLS)} cells, which is too many to copy. Save them as CSV instead.`,
    );
  const dialect: Dialect = { separator: '\t', decimal: analysis.table.decimal === 'comma' ? ',' : '.' };
  const ownCells = ownCellsOf(analysis);
  let text = csvLine(header, dialect);
  for await (const batch of rowBatches(job, analysis, rows)) {
    batch.cells().forEach((cells, i) => {
      const own = ownCells(batch, i).map((cell) => (typeof cell === 'number' ? Number(cell.toFixed(6)) : cell));
      text += csvLine([...cells, ...own], dialect);
    });
  }
  return text;
}
