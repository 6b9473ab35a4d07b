// The source rows joined to their memberships, for the CSV and the workbook alike.
import { range } from '@core/arrays';
import { sliceRows } from '@core/data/points';
import type { Job } from '@core/job';
import { membershipsOf } from '@core/model';
import { hasNoise, isRenamed } from '@shared/result';
import type { Cell } from '../table/reading/grid';
import type { Analysis } from '../table/table-source';
import { BYTE_ORDER_MARK, csvCell, csvLine, withMarkIfNeeded, type Dialect } from './csv';

export interface RowBatch {
  first: number;
  cells: Cell[][];
  /** One for each group. */
  planes: Float64Array[];
}

const namesExtras = ({ result, far }: Analysis): string[] => [
  ...(isRenamed(result) ? ['cluster_name'] : []),
  ...(far ? ['far_from_centers'] : []),
];

/** Where a source column has one of our names, it is the source's that gives way. */
export function outputHeader(analysis: Analysis): string[] {
  const { result, table } = analysis;
  const memberships = range(result.model.centers.length).map((j) => `membership_${j + 1}`);
  const ours = ['cluster', ...memberships, ...(hasNoise(result) ? ['membership_noise'] : []), ...namesExtras(analysis)];
  const taken = new Set([...ours, ...table.columns.map(({ name }) => name.toLowerCase())]);
  const sources = table.columns.map(({ name }) => {
    if (!ours.includes(name.toLowerCase())) return name;
    let renamed = `${name}_source`;
    for (let copy = 2; taken.has(renamed.toLowerCase()); copy++) renamed = `${name}_source${copy}`;
    taken.add(renamed.toLowerCase());
    return renamed;
  });
  return [...sources, ...ours];
}

export function clusterCell({ assignment, result }: Analysis, row: number): Cell {
  const label = assignment.labels[row];
  return label > result.model.centers.length ? 'noise' : label || '';
}

/** The cells that follow the memberships. */
export function extrasOf(analysis: Analysis): (row: number) => Cell[] {
  const { result, assignment, far } = analysis;
  const hasNames = isRenamed(result);
  return (row) => {
    const label = assignment.labels[row];
    return [...(hasNames ? [label ? result.names[label - 1] : ''] : []), ...(far ? [label ? far[row] : ''] : [])];
  };
}

export async function* rowBatches(
  job: Job,
  { table, data, result }: Analysis,
  from = 0,
  to = table.rows,
): AsyncGenerator<RowBatch> {
  const { stretches } = table.source;
  for (const [i, stretch] of stretches.entries()) {
    const [first, end] = [Math.max(from, stretch.firstRow), Math.min(to, stretches.at(i + 1)?.firstRow ?? table.rows)];
    if (first >= end) continue;
    await job.pause();
    job.report({ stage: 'Writing the rows', fraction: first / table.rows });
    const cells = table.source
      .read(stretch)
      .slice(first - stretch.firstRow, end - stretch.firstRow)
      .map((row) => row.cells);
    yield { first, cells, planes: membershipsOf(job.machine, result.model, sliceRows(data.points, first, end)) };
  }
}

const FOUR_DIGITS = range(10_000).map((value) => String(value).padStart(4, '0'));

/** Twelve decimals. Millions are written, and toFixed would take most of the time. */
function membershipText(membership: number, decimal: string): string {
  const units = Math.round(membership * 1e12);
  if (!(units > 0 && units < 1e12)) return Number.isNaN(units) ? '' : units > 0 ? '1' : '0';
  const high = Math.floor(units / 1e8);
  const low = (units - high * 1e8) | 0;
  return `0${decimal}${FOUR_DIGITS[high]}${FOUR_DIGITS[(low / 1e4) | 0]}${FOUR_DIGITS[low % 10_000]}`;
}

export async function* membershipsCsv(job: Job, analysis: Analysis): AsyncGenerator<string> {
  const { grid, decimal } = analysis.table;
  const dialect: Dialect = {
    separator: grid.separator === 'semicolon' || decimal === 'comma' ? ';' : ',',
    decimal: decimal === 'comma' ? ',' : '.',
  };
  const { separator } = dialect;
  const header = csvLine(outputHeader(analysis), dialect);
  const isAscii = grid.isAscii() && !withMarkIfNeeded(analysis.result.names.join()).startsWith(BYTE_ORDER_MARK);
  yield isAscii ? header : BYTE_ORDER_MARK + header;

  const extras = namesExtras(analysis).length > 0 ? extrasOf(analysis) : null;
  for await (const { first, cells, planes } of rowBatches(job, analysis)) {
    let text = '';
    cells.forEach((row, i) => {
      for (const cell of row) text += csvCell(cell, dialect) + separator;
      text += String(clusterCell(analysis, first + i));
      for (const plane of planes) text += separator + membershipText(plane[i], dialect.decimal);
      text += extras ? separator + csvLine(extras(first + i), dialect) : '\n';
    });
    yield text;
  }
}
