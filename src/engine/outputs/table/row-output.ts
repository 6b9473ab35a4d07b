// The source rows joined to their memberships, for the CSV and the workbook alike.
import { range } from '@core/arrays';
import { sliceRows } from '@core/data/points';
import type { Job } from '@core/job';
import { membershipsOf } from '@core/model';
import { hasNoise, isRenamed } from '@shared/result';
import type { Analysis } from '../../tables/analysis';
import type { Cell } from '../../tables/reading/grid';
import type { Stretch } from '../../tables/reading/source-rows';

export interface RowBatch {
  first: number;
  end: number;
  stretch: Stretch;
  /** One for each group. */
  planes: Float64Array[];
}

export const namesExtras = ({ result, far }: Analysis): string[] => [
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
    yield { first, end, stretch, planes: membershipsOf(job.machine, result.model, sliceRows(data.points, first, end)) };
  }
}

export const cellsOf = ({ table }: Analysis, { first, end, stretch }: RowBatch): Cell[][] =>
  table.source
    .read(stretch)
    .slice(first - stretch.firstRow, end - stretch.firstRow)
    .map((row) => row.cells);
