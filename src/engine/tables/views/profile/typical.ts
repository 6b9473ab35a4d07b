// The members nearest to their group's middle. The surest are no such thing: they lie far out, away from the other groups.
import { gather, range } from '@core/arrays';
import { loggedColumn } from '@core/data/logs';
import { orderStatistic } from '@core/data/select';
import { sortOrder } from '@core/data/sort-order';
import { columnStatistics } from '@core/data/statistics';
import { clusterCount } from '@core/groups/groups';
import type { Analysis } from '../../analysis';
import { fewValueRows } from '../few-values';

const TYPICAL_ROWS = 3;
/** Of a larger table, members are taken at even steps. */
const MAX_CELLS = 500_000;
const MIN_COMPARED = 100;

/** For each group, the members that are compared. Those with few values are never typical. */
function comparedRows(analysis: Analysis, groups: number): number[][] {
  const { assignment, data } = analysis;
  const few = fewValueRows(analysis);
  const groupOf = (row: number): number => (few?.[row] || data.points.weights[row] === 0 ? 0 : assignment.labels[row]);
  const sizes = new Uint32Array(groups + 2);
  for (let row = 0; row < assignment.labels.length; row++) sizes[groupOf(row)]++;
  const most = Math.max(MIN_COMPARED, MAX_CELLS / (groups * data.points.columns.length));
  const steps = sizes.map((size) => Math.ceil(size / most));
  const compared = range(groups).map((): number[] => []);
  for (let row = 0; row < assignment.labels.length; row++) {
    const group = groupOf(row);
    if (group > 0 && group <= groups && sizes[group]-- % steps[group] === 0) compared[group - 1].push(row);
  }
  return compared;
}

/** For each cluster, the rows whose z-scores are nearest to the members' medians. A gap counts as one deviation. */
export function typicalRows(analysis: Analysis): number[][] {
  const { data, result } = analysis;
  const compared = comparedRows(analysis, clusterCount(result.model));
  const all = compared.flat();
  const ones = new Float64Array(all.length).fill(1);
  const squares = new Float64Array(all.length);
  const starts = compared.map((_, j) => compared.slice(0, j).reduce((start, rows) => start + rows.length, 0));
  data.points.columns.forEach((column, k) => {
    const values = loggedColumn(gather(column, all), result.model.scaling.logs?.[k]);
    const deviation = data.dimensions?.[k].kind === 'amount' ? columnStatistics(values, ones).deviation : 1;
    if (!(deviation > 0)) return;
    compared.forEach(({ length }, j) => {
      const own = values.subarray(starts[j], starts[j] + length);
      const present = own.includes(NaN) ? own.filter((value) => !Number.isNaN(value)) : own.slice();
      const median =
        (orderStatistic(present, (present.length - 1) >> 1) + orderStatistic(present, present.length >> 1)) / 2;
      for (let i = 0; i < length; i++)
        squares[starts[j] + i] += Number.isNaN(own[i]) ? 1 : ((own[i] - median) / deviation) ** 2;
    });
  });
  return compared.map((rows, j) =>
    Array.from(
      sortOrder(squares.subarray(starts[j], starts[j] + rows.length)).subarray(0, TYPICAL_ROWS),
      (i) => rows[i],
    ),
  );
}
