import { gather, sum } from '@core/arrays';
import { quantiles } from '@core/data/statistics';
import type { Profiles } from '@shared/tables/views';
import type { Analysis } from '../analysis';
import { sampledRows } from './plot';
import { rowName } from './row-list';

const MAX_CELLS = 400_000;
const TYPICAL_ROWS = 3;

function surestRows({ assignment: { labels, certainty }, result }: Analysis): number[][] {
  const surest = result.names.map((): number[] => []);
  labels.forEach((label, row) => {
    const rows = label ? surest[label - 1] : null;
    if (!rows || (rows.length === TYPICAL_ROWS && certainty[row] <= certainty[rows[TYPICAL_ROWS - 1]])) return;
    rows.push(row);
    rows.sort((a, b) => certainty[b] - certainty[a]).splice(TYPICAL_ROWS);
  });
  return surest;
}

export function profilesOf(analysis: Analysis): Profiles {
  const { result, data, assignment } = analysis;
  const rows = sampledRows(analysis, Math.max(5000, MAX_CELLS / result.columns.length));
  const members = result.names.map((_, j) => rows.filter((row) => assignment.labels[row] === j + 1));
  const weights = members.map((group) => gather(data.points.weights, group));
  return {
    isSampled: rows.length < result.rows.used,
    typical: surestRows(analysis).map((group) => group.map((row) => ({ row, name: rowName(analysis, row) }))),
    columns: result.columns.map((name, k) => {
      const { mean, deviation } = data.statistics[k];
      const boxOf = (group: Uint32Array, j: number): number[] =>
        quantiles(gather(data.points.columns[k], group), weights[j], [0.05, 0.25, 0.5, 0.75, 0.95]).filter(
          Number.isFinite,
        );
      const standings = result.model.centers.map((center) => (deviation ? (center[k] - mean) / deviation : 0));
      return {
        name,
        mean,
        standings,
        between: sum(standings.map((z, j) => z * z * result.sizes[j])),
        boxes: members.map(boxOf),
      };
    }),
  };
}
