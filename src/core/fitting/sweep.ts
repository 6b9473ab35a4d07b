import { bestBy, range } from '../arrays';
import type { Prepared } from '../data/prepare';
import { quietly, type Job } from '../job';
import { describe } from '../measures/describe';
import type { Validity } from '../measures/validity';
import type { Scale } from '../settings';
import { finish } from './finish';
import { SCORE_MARGIN, type Candidate, type Search } from './search';

export interface SweepRow {
  clusters: number;
  objective: number;
  validity: Validity;
  /** Its centres coincide, so it is passed over. */
  collapsed: boolean;
}

/** Fits of several counts, at one scaling and one m so that their indices can be compared. */
export interface Sweep {
  scale: Scale;
  fuzziness: number;
  rows: SweepRow[];
  suggested: number;
  /** Whether the fits were made and scored on a summary of the data. */
  isSampled: boolean;
}

/** With fewer rows than this to a cluster, memberships are crisp whatever the data. */
const LEAST_ROWS_PER_CLUSTER = 3;

function countsFor({ data, settings }: Search): number[] {
  const most = Math.min(settings.maxClusters, data.distinctRows > 2 ? data.distinctRows - 1 : data.distinctRows);
  const least = Math.min(settings.minClusters, most);
  return range(most - least + 1).map((step) => least + step);
}

async function fitCounts(job: Job, search: Search, scale: Scale, fuzziness: number): Promise<Candidate[]> {
  const counts = countsFor(search);
  const { scales } = search;
  const fits: Candidate[] = [];
  for (const clusters of counts) {
    const fraction = (scales.indexOf(scale) + fits.length / counts.length) / scales.length;
    job.report({ stage: `Trying ${clusters} clusters`, fraction });
    fits.push(await search.attempt(quietly(job), scale, { clusters, fuzziness }));
  }
  const lower = fits.every((fit) => fit.collapsed) && search.lowered(fuzziness);
  return lower ? fitCounts(job, search, scale, lower) : fits;
}

const bestScore = (fits: Candidate[]): number =>
  Math.max(...fits.map((fit) => (fit.collapsed ? -Infinity : fit.score)));

/** The data as the search saw it, with any outliers back in. */
const summaryAlone = (data: Prepared): Prepared =>
  data.isLarge
    ? { ...data, points: data.summary, skipped: new Uint8Array(data.summary.weights.length), isLarge: false }
    : data;

/** Suggests the count with the highest modified partition coefficient, and returns its fit. */
export async function sweepCounts(job: Job, search: Search): Promise<{ sweep: Sweep; chosen: Candidate }> {
  let fits: Candidate[] = [];
  for (const scale of search.scales) {
    const others = await fitCounts(job, search, scale, search.usualFuzziness(scale));
    if (fits.length === 0 || bestScore(others) > bestScore(fits) + SCORE_MARGIN) fits = others;
  }
  job.report({ stage: 'Comparing the counts', fraction: null });
  const data = summaryAlone(search.data);
  const rows: SweepRow[] = [];
  for (const { clusters, scale, descent, collapsed } of fits) {
    const { model } = await finish(quietly(job), search, data, scale, descent);
    const { objective, validity } = await describe(quietly(job), data, model);
    rows.push({ clusters, objective, validity, collapsed });
  }
  const isFair = (row: SweepRow): boolean =>
    !row.collapsed && row.clusters * LEAST_ROWS_PER_CLUSTER <= search.points.weights.length;
  const best = bestBy(
    rows.some(isFair) ? rows.filter(isFair) : [rows[0]],
    (row) => row.validity.modifiedPartitionCoefficient ?? 0,
  );
  const chosen = fits[rows.indexOf(best)];
  const { scale, fuzziness } = chosen;
  return { sweep: { scale, fuzziness, rows, suggested: best.clusters, isSampled: search.data.isLarge }, chosen };
}
