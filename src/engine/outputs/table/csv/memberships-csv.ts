import { gather } from '@core/arrays';
import type { Job } from '@core/job';
import { isRenamed } from '@shared/result';
import type { Analysis } from '../../../tables/analysis';
import type { Frame } from '../../../tables/frame';
import { isAscii } from '../../../tables/reading/grid';
import { taughtRows } from '../../../tables/steering/taught-rows';
import { fewValueRows } from '../../../tables/views/few-values';
import { inOrder } from '../../../threads/in-order';
import { BYTE_ORDER_MARK, csvLine, dialectOf, type Dialect } from '../../csv';
import { labelCells, outputHeader, rowBatches } from '../row-output';
import { writeBatch, type CsvBatch } from './batch';
import script from './helper?thread';

/** Each batch is one write to the disk, and perhaps one task for a thread. */
const BATCH_CELLS = 200_000;
/** Fewer are written before another thread could start. */
const MIN_SHARED_CHUNKS = 200;

/**
 * Threads pay where lines must be checked or split. Lines of plain numbers are made as fast as the disk's thread takes
 * them, and a workbook's cells would take as long to pass to a thread as to write.
 */
function isWorthSharing({ separator, runs }: Frame): boolean {
  const isCopied = separator === 'comma' || separator === 'semicolon';
  return runs.filter(({ typed }) => typed && !(isCopied && typed.isSimple)).length >= MIN_SHARED_CHUNKS;
}

function picked(values: Uint8Array | Uint16Array, rows: Uint32Array): Uint16Array {
  const own = new Uint16Array(rows.length);
  for (let i = 0; i < rows.length; i++) own[i] = values[rows[i]];
  return own;
}

async function* csvBatches(
  job: Job,
  analysis: Analysis,
  chosen: Uint32Array | null,
  dialect: Dialect,
): AsyncGenerator<CsvBatch> {
  const { result, assignment, far, places = [] } = analysis;
  const [numbers, few, taught] = [labelCells(analysis), fewValueRows(analysis), taughtRows(analysis)];
  const names = isRenamed(result) ? ['', ...result.names] : null;
  for await (const batch of rowBatches(job, analysis, chosen, { batchCells: BATCH_CELLS })) {
    const { rows, planes } = batch;
    yield {
      dialect,
      numbers,
      names,
      planes,
      runs: batch.runs?.map((run) => run.typed ?? { cells: run.cells() }) ?? [{ cells: batch.cells() }],
      labels: picked(assignment.labels, rows),
      runnersUp: picked(assignment.runnersUp, rows),
      far: far && picked(far, rows),
      few: few && picked(few, rows),
      taught: taught && picked(taught, rows),
      places: places.map((side) => gather(side, rows)),
    };
  }
}

export async function* membershipsCsv(
  job: Job,
  analysis: Analysis,
  chosen: Uint32Array | null,
): AsyncGenerator<string | Uint8Array> {
  const dialect = dialectOf(analysis.table);
  const header = csvLine(outputHeader(analysis), dialect);
  yield analysis.table.isAscii() && analysis.result.names.every(isAscii) ? header : BYTE_ORDER_MARK + header;

  const isShared = !chosen && isWorthSharing(analysis.table);
  const batches = csvBatches(job, analysis, chosen, dialect);
  yield* inOrder({ run: writeBatch, script }, batches, isShared ? job.machine.threads : 1);
}
