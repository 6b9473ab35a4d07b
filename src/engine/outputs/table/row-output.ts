// The source rows joined to their memberships, for the CSV, the workbook and the clipboard alike.
import { range } from '@core/arrays';
import { sortOrder } from '@core/data/sort-order';
import { pickRows, sliceRows } from '@core/data/points';
import type { Job } from '@core/job';
import { labelCount, membershipsOf } from '@core/model';
import type { ExportOptions } from '@shared/exports';
import { isRenamed } from '@shared/result';
import type { Analysis } from '../../tables/analysis';
import type { Cell } from '../../tables/reading/grid';
import { fewValueRows } from '../../tables/views/few-values';
import { listedRows } from '../../tables/views/row-list';

/** Chosen rows are gathered this many cells at a time, each time in one pass over the file. */
const GATHERED_CELLS = 2_000_000;
const MEMBERSHIPS_AHEAD = 400_000;
const CELLS_PER_BATCH = 20_000;

export interface RowBatch {
  /** From 0. */
  rows: ArrayLike<number>;
  cells(): Cell[][];
  /** The rows as they were typed, if they are a whole chunk of a text file. It may hold other lines too. */
  text: string | null;
  /** One for each group. */
  planes: Float64Array[];
}

/** The rows that an output keeps, in its order, or null for all of them in the file's. */
export const chosenRows = async (analysis: Analysis, choice: ExportOptions['rows']): Promise<Uint32Array | null> =>
  choice && (await listedRows(analysis, choice.filter, choice.sort));

/** Where a source column has one of our names, it is the source's that gives way. */
export function outputHeader(analysis: Analysis): string[] {
  const { result, table, far } = analysis;
  const clusters = result.model.centers.length;
  const first = [
    'cluster',
    ...range(labelCount(result.model)).map((j) => `membership_${j < clusters ? j + 1 : 'noise'}`),
    ...(isRenamed(result) ? ['cluster_name'] : []),
    ...(far ? ['far_from_centers'] : []),
  ];
  const taken = new Set([...first, ...table.columns.map(({ name }) => name.toLowerCase())]);
  const free = (name: string): string => {
    let own = name;
    for (let copy = 2; taken.has(own.toLowerCase()); copy++) own = `${name}${copy}`;
    taken.add(own.toLowerCase());
    return own;
  };
  const sources = table.columns.map(({ name }) => (first.includes(name.toLowerCase()) ? free(`${name}_source`) : name));
  // A table may well have a margin of its own, which scripts read under that name, so here it is ours that gives way.
  const last = ['sure', 'runner_up', 'margin', ...(fewValueRows(analysis) ? ['few_values'] : [])];
  return [...sources, ...first, ...last.map((name) => (taken.has(name) ? free(`cluster_${name}`) : name))];
}

/** What stands for each label in the columns `cluster` and `runner_up`. */
export const labelCells = ({ result }: Analysis): Cell[] => [
  '',
  ...result.names.map((_, j) => (j < result.model.centers.length ? j + 1 : 'noise')),
];

/** Sfumato's own cells of a batch's row, under the headings of `outputHeader`. */
export function ownCellsOf(analysis: Analysis): (batch: RowBatch, i: number) => Cell[] {
  const { result, assignment, far } = analysis;
  const [hasNames, labels, few] = [isRenamed(result), labelCells(analysis), fewValueRows(analysis)];
  return ({ rows, planes }, i) => {
    const row = rows[i];
    const [label, runnerUp] = [assignment.labels[row], assignment.runnersUp[row]];
    const [sure, second] = [label, runnerUp].map((own) => (own ? planes[own - 1][i] : 0));
    const cells = [
      labels[label],
      ...planes.map((plane) => plane[i]),
      ...(hasNames ? [result.names[label - 1]] : []),
      ...(far ? [far[row]] : []),
      sure,
      labels[runnerUp],
      sure - second,
      ...(few ? [few[row]] : []),
    ];
    return label ? cells : cells.map(() => '');
  };
}

async function* batchesInFileOrder(
  job: Job,
  { table, data, result }: Analysis,
  from: number,
  to: number,
): AsyncGenerator<RowBatch> {
  const { stretches } = table.source;
  // One call into the kernel serves several chunks.
  const ahead = Math.ceil(MEMBERSHIPS_AHEAD / (result.names.length + data.points.columns.length));
  let known = { first: 0, end: 0, planes: [] as Float64Array[] };
  for (const [i, stretch] of stretches.entries()) {
    const stretchEnd = stretches.at(i + 1)?.firstRow ?? table.rows;
    const [first, end] = [Math.max(from, stretch.firstRow), Math.min(to, stretchEnd)];
    if (first >= end) continue;
    await job.pause();
    job.report({ stage: 'Writing the rows', fraction: first / table.rows });
    if (end > known.end) {
      const last = Math.min(table.rows, Math.max(end, first + ahead));
      known = {
        first,
        end: last,
        planes: membershipsOf(job.machine, result.model, sliceRows(data.points, first, last)),
      };
    }
    const rows = new Uint32Array(end - first);
    for (let at = 0; at < rows.length; at++) rows[at] = first + at;
    yield {
      rows,
      text: rows.length === stretchEnd - stretch.firstRow ? stretch.chunk.text : null,
      cells: () =>
        table.source
          .read(stretch)
          .slice(first - stretch.firstRow, end - stretch.firstRow)
          .map(({ cells }) => cells),
      planes: known.planes.map((plane) => plane.subarray(first - known.first, end - known.first)),
    };
  }
}

/** Read in the file's order, since each jump would split a whole chunk again. */
async function gatheredCells(job: Job, { table }: Analysis, rows: Uint32Array): Promise<Cell[][]> {
  const cells = new Array<Cell[]>(rows.length);
  for (const [done, at] of sortOrder(Float64Array.from(rows)).entries()) {
    if (done % 200 === 0) await job.pause();
    cells[at] = table.source.at(rows[at]).cells;
  }
  return cells;
}

async function* batchesOf(job: Job, analysis: Analysis, chosen: Uint32Array): AsyncGenerator<RowBatch> {
  const { table, result, data } = analysis;
  const [perPass, perBatch] = [GATHERED_CELLS, CELLS_PER_BATCH].map((cells) => Math.ceil(cells / table.columns.length));
  for (let start = 0; start < chosen.length; start += perPass) {
    const pass = chosen.subarray(start, start + perPass);
    const cells = await gatheredCells(job, analysis, pass);
    for (let first = 0; first < pass.length; first += perBatch) {
      await job.pause();
      job.report({ stage: 'Writing the rows', fraction: (start + first) / chosen.length });
      const rows = pass.subarray(first, first + perBatch);
      const planes = membershipsOf(job.machine, result.model, pickRows(data.points, rows));
      yield { rows, text: null, cells: () => cells.slice(first, first + perBatch), planes };
    }
  }
}

/** The chosen rows, or all, from place `from` up to place `to` among them. */
export const rowBatches = (
  job: Job,
  analysis: Analysis,
  chosen: Uint32Array | null,
  from = 0,
  to = Infinity,
): AsyncGenerator<RowBatch> =>
  chosen ? batchesOf(job, analysis, chosen.subarray(from, to)) : batchesInFileOrder(job, analysis, from, to);
