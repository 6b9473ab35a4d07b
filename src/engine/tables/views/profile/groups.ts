import { bestBy, range, sum } from '@core/arrays';
import { CORE_SURE, type GroupProfile } from '@shared/tables/profiles';
import type { Analysis } from '../../analysis';
import { fewValueRows } from '../few-values';
import { rowName } from '../row-list';

const TYPICAL_ROWS = 3;

/** Rows with few values can be sure by chance, so they are never typical. */
function surestRows(analysis: Analysis): number[][] {
  const { labels, certainty } = analysis.assignment;
  const few = fewValueRows(analysis);
  const surest = analysis.result.names.map((): number[] => []);
  for (let row = 0; row < labels.length; row++) {
    const rows = labels[row] && !few?.[row] ? surest[labels[row] - 1] : null;
    if (!rows || (rows.length === TYPICAL_ROWS && certainty[row] <= certainty[rows[TYPICAL_ROWS - 1]])) continue;
    rows.push(row);
    rows.sort((a, b) => certainty[b] - certainty[a]).splice(TYPICAL_ROWS);
  }
  return surest;
}

export function groupProfiles(analysis: Analysis, weights: Float64Array): GroupProfile[] {
  const { labels, certainty, runnersUp } = analysis.assignment;
  const groups = analysis.result.names.length;
  const core = new Float64Array(groups);
  const leanings = range(groups).map(() => new Float64Array(groups));
  labels.forEach((label, row) => {
    if (label === 0) return;
    if (certainty[row] >= CORE_SURE) core[label - 1] += weights[row];
    else leanings[label - 1][runnersUp[row] - 1] += weights[row];
  });
  return surestRows(analysis)
    .slice(0, analysis.result.model.centers.length)
    .map((rows, j) => ({
      typical: rows.map((row) => ({ row, name: rowName(analysis, row) })),
      coreShare: core[j] / (core[j] + sum(leanings[j])) || 0,
      neighbour: sum(leanings[j]) > 0 ? bestBy(range(groups), (other) => leanings[j][other]) : null,
    }));
}
