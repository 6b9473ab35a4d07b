// The file's own rows, each with the group of the prepared row that it went into: a customer's beside each purchase.
import { range } from '@core/arrays';
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { membershipsOf, slicesOf } from '@core/model';
import { isRenamed } from '@shared/result';
import type { Analysis } from '../../../tables/analysis';
import type { Frame } from '../../../tables/frame';
import { isAscii, type Cell } from '../../../tables/reading/grid';
import { BYTE_ORDER_MARK, csvCell, csvLine, dialectOf } from '../../csv';
import { labelCells } from '../row-output';
import { textsOf, writeRows, type CsvColumn } from './row-kernel';
import { sourceLines } from './source-lines';

const BATCH_RUNS = 16;

/** The file's frame, and for each of its rows the row of `table` that it went into, or -1. */
function lineage(table: Frame): { file: Frame; rowOf: Int32Array } {
  let [file, rowOf] = [table, new Int32Array(table.rows).map((_, row) => row)];
  for (; file.parent; file = file.parent.frame) {
    const later = rowOf;
    rowOf = file.parent.rowOf?.map((row) => (row < 0 ? row : later[row])) ?? later;
  }
  if (!file.isReshaped) return { file, rowOf };
  throw new InputError(
    'no-source-rows',
    "The table was turned round, so the groups are of the file's columns and not of its rows.",
  );
}

/** In full, as the prepared rows' own export has them. An assignment keeps only seven digits. */
async function highestMemberships(job: Job, { result: { model }, data, assignment }: Analysis): Promise<Float64Array> {
  const sure = new Float64Array(assignment.labels.length);
  for (const { first, slice } of slicesOf(model, data.points)) {
    await job.pause();
    const [planes, labels] = [membershipsOf(job.machine, model, slice), assignment.labels.subarray(first)];
    for (let i = 0; i < slice.weights.length; i++) if (labels[i]) sure[first + i] = planes[labels[i] - 1][i];
  }
  return sure;
}

export function sourceRowsCsv(job: Job, analysis: Analysis): AsyncGenerator<string | Uint8Array> {
  const { result, assignment } = analysis;
  const { file, rowOf } = lineage(analysis.table);
  const dialect = dialectOf(file);
  const own = ['cluster', ...(isRenamed(result) ? ['cluster_name'] : []), 'sure'];
  const names = file.columns.map(({ name }) => (own.includes(name.toLowerCase()) ? `${name}_source` : name));
  const choices = (cells: Cell[]) => textsOf(cells.map((cell) => dialect.separator + csvCell(cell, dialect)));
  const labelled = [labelCells(analysis), ...(isRenamed(result) ? [['', ...result.names]] : [])].map(choices);

  async function* lines(): AsyncGenerator<string | Uint8Array> {
    const sure = await highestMemberships(job, analysis);
    yield (file.isAscii() && result.names.every(isAscii) ? '' : BYTE_ORDER_MARK) + csvLine([...names, ...own], dialect);
    for (const start of range(Math.ceil(file.runs.length / BATCH_RUNS)).map((batch) => batch * BATCH_RUNS)) {
      await job.pause();
      const runs = file.runs.slice(start, start + BATCH_RUNS);
      job.report({ stage: 'Writing the rows', fraction: runs[0].firstRow / file.rows });
      const rows = rowOf.subarray(runs[0].firstRow, file.runs.at(start + BATCH_RUNS)?.firstRow);
      const [places, shares] = [new Uint16Array(rows.length), new Float64Array(rows.length)];
      for (let i = 0; i < rows.length; i++) {
        places[i] = rows[i] < 0 ? 0 : assignment.labels[rows[i]];
        shares[i] = places[i] ? sure[rows[i]] : NaN;
      }
      const columns: CsvColumn[] = [
        { runs: runs.map((run) => sourceLines(run.typed ?? { cells: run.cells() }, dialect)) },
        ...labelled.map((texts) => ({ choices: texts, places })),
        { shares },
      ];
      yield writeRows(columns, rows.length, dialect);
    }
  }
  return lines();
}
