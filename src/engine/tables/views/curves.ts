import { gather, range } from '@core/arrays';
import { columnStatistics } from '@core/data/statistics';
import { ascending } from '@core/data/sort-order';
import { clusterCount } from '@core/groups/groups';
import { bulkOf } from '@shared/charts/chart';
import { isByShape } from '@shared/tables/curves';
import type { Curves } from '@shared/tables/profiles';
import type { Analysis } from '../analysis';
import { featureValues } from './axes';

/** For all the panels together. */
const MAX_POINTS = 100_000;
const [MIN_MEMBERS, MAX_MEMBERS] = [10, 400];

export async function curvesOf(analysis: Analysis): Promise<Curves> {
  const { job, result, data } = analysis;
  const { labels, certainty } = analysis.assignment;
  const columns = featureValues(analysis);
  const clusters = clusterCount(result.model);
  const most = Math.max(MIN_MEMBERS, Math.min(MAX_MEMBERS, Math.floor(MAX_POINTS / clusters / columns.length)));
  const members = range(clusters).map((): number[] => []);
  labels.forEach((label, row) => members[label - 1]?.push(row));

  const panels: Curves['panels'] = [];
  for (const rows of members) {
    await job.pause();
    const drawn = range(Math.min(most, rows.length)).map(
      (i, _, { length }) => rows[Math.floor((i * rows.length) / length)],
    );
    const weights = gather(data.points.weights, rows);
    const sorted = columns.map((column) => ascending(gather(column, drawn)));
    panels.push({
      quartiles: [0.25, 0.75].map((share) =>
        sorted.map((values) => values.at(Math.round(share * (values.length - 1))) ?? NaN),
      ),
      total: rows.length,
      means: columns.map((column) => columnStatistics(gather(column, rows), weights).mean),
      members: drawn
        .sort((a, b) => certainty[a] - certainty[b])
        .map((row) => ({ sure: certainty[row], values: Float64Array.from(columns, (column) => column[row]) })),
    });
  }
  const ends = panels
    .filter(({ total }) => total > 0)
    .flatMap(({ members: drawn, means }) => [
      ...bulkOf(
        drawn.flatMap(({ values }) => [...values]),
        0,
      ),
      ...bulkOf(means, Infinity),
    ]);
  return { panels, extent: [Math.min(...ends), Math.max(...ends)], isByShape: isByShape(result) };
}
