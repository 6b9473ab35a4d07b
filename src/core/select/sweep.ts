import { bestBy, range } from '../arrays';
import type { Prepared } from '../data/prepare';
import { quietly, type Job } from '../job';
import { describe } from '../measures/describe';
import type { Validity } from '../measures/validity';
import type { Scale } from '../settings';
import { finish } from '../optimise/finish';
import { SCORE_MARGIN, type Candidate, type Search } from './search';
import { separationIn } from './separation';

export interface SweepRow {
  clusters: number;
  objective: number;
  validity: Validity;
  /** The modified partition coefficient, perhaps with a bonus for separate groups. The highest is suggested. */
  merit: number;
  /** Its centres coincide, so it is passed over. */
  collapsed: boolean;
}

/** Fits of several counts, at one scaling and one m so that their indices can be compared. */
export interface Sweep {
  scale: Scale;
  fuzziness: number;
  rows: SweepRow[];
  suggested: number;
  /** Whether the merits hold the bonus for separate groups. */
  hasBonus: boolean;
  /** Whether the fits were made and scored on a summary of the data. */
  isSampled: boolean;
}

/** With fewer rows than this to a cluster, memberships are crisp whatever the data. */
const MIN_ROWS_PER_CLUSTER = 3;

/** Slicing a column of noise leaves the score as it is, so of two equal scores the one with fewer clusters should win. */
const CLUSTER_COST = 0.1;

/** With this weight the merit finds the true count more often than any one index, on groups of every kind tried. */
export const SEPARATION_WEIGHT = 0.4;

const COUNTS_PAST_A_PEAK = 3;

type Rated = Candidate & { merit: number };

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

/**
 * Separation counts only where the merit peaks well inside the range: on skewed or discrete columns it rises with
 * every cluster. It is also for groups of one shape, which Gustafson-Kessel's are not.
 */
function rated(search: Search, fits: Candidate[]): Rated[] {
  const plain = fits.map((fit) => ({ ...fit, merit: fit.crispness }));
  if (search.settings.method === 'gk') return plain;
  const separation = separationIn(search.space(fits[0].scale).dataset);
  const full = plain.map((fit) => ({
    ...fit,
    merit: fit.merit + SEPARATION_WEIGHT * separation(fit.labels, fit.clusters),
  }));
  return full.indexOf(suggestion(search, full)) + COUNTS_PAST_A_PEAK < full.length ? full : plain;
}

/** The best of the fits that have not collapsed and have enough rows, or else the first. */
function suggestion({ points }: Search, fits: Rated[]): Rated {
  const fair = fits.filter((fit) => !fit.collapsed && fit.clusters * MIN_ROWS_PER_CLUSTER <= points.weights.length);
  return fair.length > 0 ? bestBy(fair, ({ merit }) => merit) : fits[0];
}

/** The data as the search saw it, with any outliers back in. */
const summaryAlone = (data: Prepared): Prepared =>
  data.isLarge
    ? { ...data, points: data.summary, skipped: new Uint8Array(data.summary.weights.length), isLarge: false }
    : data;

/** Suggests a count, and returns its fit. A scaling is judged by the fit that it would suggest. */
export async function sweepCounts(job: Job, search: Search): Promise<{ sweep: Sweep; chosen: Candidate }> {
  const worth = (some: Rated[]): number => {
    const { collapsed, score, clusters } = suggestion(search, some);
    return collapsed ? -Infinity : score - CLUSTER_COST * clusters;
  };
  let fits: Rated[] = [];
  for (const scale of search.scales) {
    const others = rated(search, await fitCounts(job, search, scale, search.usualFuzziness(scale)));
    if (fits.length === 0 || worth(others) > worth(fits) + SCORE_MARGIN) fits = others;
  }

  job.report({ stage: 'Comparing the counts', fraction: null });
  const data = summaryAlone(search.data);
  const rows: SweepRow[] = [];
  for (const { clusters, scale, descent, merit, collapsed } of fits) {
    const { model } = await finish(quietly(job), search, data, scale, descent);
    const { objective, validity } = await describe(quietly(job), data, model);
    rows.push({ clusters, objective, validity, merit, collapsed });
  }

  const chosen = suggestion(search, fits);
  const { scale, fuzziness, clusters } = chosen;
  const hasBonus = chosen.merit !== chosen.crispness;
  return { sweep: { scale, fuzziness, rows, suggested: clusters, hasBonus, isSampled: search.data.isLarge }, chosen };
}
