import { range } from '@core/arrays';
import type { Job } from '@core/job';
import type { Analysis } from '../../tables/analysis';
import { isAscii } from '../../tables/reading/grid';
import { BYTE_ORDER_MARK, csvCell, csvLine, type Dialect } from '../csv';
import { cellsOf, clusterCell, extrasOf, namesExtras, outputHeader, rowBatches, type RowBatch } from './row-output';

const FOUR_DIGITS = range(10_000).map((value) => String(value).padStart(4, '0'));

/** Twelve decimals. Millions are written, and toFixed would take most of the time. */
function membershipText(membership: number, decimal: string): string {
  const units = Math.round(membership * 1e12);
  if (!(units > 0 && units < 1e12)) return Number.isNaN(units) ? '' : units > 0 ? '1' : '0';
  const high = Math.floor(units / 1e8);
  const low = (units - high * 1e8) | 0;
  return `0${decimal}${FOUR_DIGITS[high]}${FOUR_DIGITS[(low / 1e4) | 0]}${FOUR_DIGITS[low % 10_000]}`;
}

/** Each row's source cells as CSV. Lines whose cells need no quoting or guarding are copied, not split and joined. */
function sourceLines(analysis: Analysis, dialect: Dialect): (batch: RowBatch) => string[] {
  const { grid, columns, source } = analysis.table;
  const { separator } = dialect;
  const canCopy = source.isAsTyped && grid.separator === (separator === ',' ? 'comma' : 'semicolon');
  const cell = String.raw`(?:-\d+(?:[.${separator === ';' ? ',' : ''}]\d+)?|[^-\s=+@";${separator}][^";${separator}\r]*|)`;
  const plainLine = new RegExp(`^${cell}(?:${separator}${cell}){${columns.length - 1}}$`);
  return (batch) => {
    const lines = canCopy ? batch.stretch.chunk.text?.replace(/\r$/, '').split(/\r?\n/) : null;
    return lines?.length === batch.end - batch.first && lines.every((line) => plainLine.test(line))
      ? lines
      : cellsOf(analysis, batch).map((cells) => cells.map((value) => csvCell(value, dialect)).join(separator));
  };
}

export async function* membershipsCsv(job: Job, analysis: Analysis): AsyncGenerator<string> {
  const { grid, decimal } = analysis.table;
  const dialect: Dialect = {
    separator: grid.separator === 'semicolon' || decimal === 'comma' ? ';' : ',',
    decimal: decimal === 'comma' ? ',' : '.',
  };
  const { separator } = dialect;
  const header = csvLine(outputHeader(analysis), dialect);
  yield grid.isAscii() && analysis.result.names.every(isAscii) ? header : BYTE_ORDER_MARK + header;

  const extras = namesExtras(analysis).length > 0 ? extrasOf(analysis) : null;
  const linesOf = sourceLines(analysis, dialect);
  for await (const batch of rowBatches(job, analysis)) {
    const { first, planes } = batch;
    let text = '';
    linesOf(batch).forEach((line, i) => {
      text += `${line}${separator}${clusterCell(analysis, first + i)}`;
      for (const plane of planes) text += separator + membershipText(plane[i], dialect.decimal);
      text += extras ? separator + csvLine(extras(first + i), dialect) : '\n';
    });
    yield text;
  }
}
