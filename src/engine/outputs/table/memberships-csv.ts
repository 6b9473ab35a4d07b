import type { Job } from '@core/job';
import { isRenamed } from '@shared/result';
import type { Analysis } from '../../tables/analysis';
import { isAscii, type Cell } from '../../tables/reading/grid';
import { fewValueRows } from '../../tables/views/few-values';
import { BYTE_ORDER_MARK, csvCell, csvLine, type Dialect } from '../csv';
import { ByteWriter, SHARE_BYTES } from './byte-writer';
import { labelCells, outputHeader, rowBatches, type RowBatch } from './row-output';
import { sourceLines } from './source-lines';

const [LF, ZERO] = [10, 48];
/** Each write to the disk takes at least this much. */
const PIECE_BYTES = 1 << 20;

/** Writes the cells of `ownCellsOf`, after each row's own. */
function rowWriter(analysis: Analysis, dialect: Dialect, out: ByteWriter): (batch: RowBatch) => void {
  const { result, far } = analysis;
  const { labels, runnersUp } = analysis.assignment;
  const [separator, mark] = [dialect.separator, dialect.decimal].map((sign) => sign.charCodeAt(0));
  const encoded = (cells: Cell[]): Uint8Array[] =>
    cells.map((cell) => Buffer.from(dialect.separator + csvCell(cell, dialect)));
  const numbers = encoded(labelCells(analysis));
  const names = isRenamed(result) ? encoded(['', ...result.names]) : null;
  const few = fewValueRows(analysis);
  const linesOf = sourceLines(analysis, dialect);
  const ownBytes =
    (result.names.length + 6) * (SHARE_BYTES + 1) + Math.max(0, ...(names ?? []).map(({ length }) => length));

  const share = (value: number): void => {
    out.byte(separator);
    out.share(value, mark);
  };
  const flag = (label: number, value: number): void => {
    out.byte(separator);
    if (label) out.byte(ZERO + value);
  };
  return (batch) => {
    const { rows, planes } = batch;
    const { bytes, starts, ends } = linesOf(batch);
    const lines = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    out.reserve(bytes.length + rows.length * ownBytes);
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const label = labels[row];
      const runnerUp = runnersUp[row];
      const sure = label ? planes[label - 1][i] : NaN;
      out.copyWords(lines, starts[i], ends[i]);
      out.copy(numbers[label]);
      for (let j = 0; j < planes.length; j++) share(label ? planes[j][i] : NaN);
      if (names) out.copy(names[label]);
      if (far) flag(label, far[row]);
      share(sure);
      out.copy(numbers[runnerUp]);
      share(runnerUp ? sure - planes[runnerUp - 1][i] : sure);
      if (few) flag(label, few[row]);
      out.byte(LF);
    }
  };
}

export async function* membershipsCsv(
  job: Job,
  analysis: Analysis,
  chosen: Uint32Array | null,
): AsyncGenerator<string | Uint8Array> {
  const { grid, decimal } = analysis.table;
  const dialect: Dialect = {
    separator: grid.separator === 'semicolon' || decimal === 'comma' ? ';' : ',',
    decimal: decimal === 'comma' ? ',' : '.',
  };
  const header = csvLine(outputHeader(analysis), dialect);
  yield grid.isAscii() && analysis.result.names.every(isAscii) ? header : BYTE_ORDER_MARK + header;

  const out = new ByteWriter();
  const write = rowWriter(analysis, dialect, out);
  for await (const batch of rowBatches(job, analysis, chosen)) {
    write(batch);
    if (out.size >= PIECE_BYTES) yield out.take();
  }
  yield out.take();
}
