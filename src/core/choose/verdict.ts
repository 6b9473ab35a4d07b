// What likelihoods say of whether the rows hold groups. A mixture gains on any cloud that is not normal, so a better
// score alone is not enough.
import { bestBy, sum } from '../arrays';
import { columnStatistics } from '../data/statistics';
import { stepOf, tieShareOf } from '../features/traits';
import type { Job } from '../job';
import { FORMS } from '../mixture/forms';
import { penaltyLost, type CountMeasures } from './decide';
import type { MixtureSearch } from './mixture-search';
import { COARSE_TIES, EXPLAINED, FURTHER_CLUSTERS, SCORE_UNIT } from './policy';
import { bestByBic, bicOf, bicPenalty, type Trial } from './trial';

/** The score of the best single cloud, in which each column is normal or flat, whichever is likelier. */
async function cloudScore(job: Job, search: MixtureSearch): Promise<number> {
  const [{ score, searched }] = await search.best(job, 1);
  const { measured, weights } = searched.workspace.rows;
  const flatGains = measured.map((values) => {
    const { min, max, deviation } = columnStatistics(values, weights);
    return Math.max(0, Math.log((deviation * Math.sqrt(2 * Math.PI * Math.E)) / (max - min + stepOf(values))) || 0);
  });
  return score + sum(flatGains) * searched.sampleSize;
}

/** Whether the mixtures of a higher count win back little of their further BIC penalty. */
async function gainLittle(job: Job, search: MixtureSearch, over: Trial, bic: number, clusters: number) {
  const finer = bestByBic(await search.best(job, clusters));
  return penaltyLost(bic, bicOf(finer), bicPenalty(finer) - bicPenalty(over)) > EXPLAINED;
}

export async function isExplainedByCloud(job: Job, search: MixtureSearch, clusters: number): Promise<boolean> {
  const [cloud] = await search.best(job, 1);
  return gainLittle(job, search, cloud, await cloudScore(job, search), clusters);
}

/** Whether the rows are normal groups of one diagonal covariance, as far as two more clusters can tell. */
export async function explainsRows(job: Job, search: MixtureSearch, trial: Trial): Promise<boolean> {
  const { isFull, isShared } = FORMS[trial.shape];
  const finer = trial.clusters + FURTHER_CLUSTERS;
  if (isFull || !isShared || finer >= search.data.distinctRows) return false;
  const { measured, coded, weights } = trial.searched.workspace.rows;
  // Standardised curves lie on a sphere, from which a mixture gains as it does from ties.
  const isCoarse =
    search.data.dimensions?.some(({ kind }) => kind === 'curve') ||
    coded.length > measured.length ||
    measured.some((values) => tieShareOf(values, weights) > COARSE_TIES);
  return !isCoarse && gainLittle(job, search, trial, bicOf(trial), finer);
}

/** The log-likelihood less the half that each parameter gains by chance. */
const unbiasedFit = (trial: Trial): number =>
  bicOf(trial) + bicPenalty(trial) * (1 - 1 / Math.log(trial.searched.sampleSize));

/** Normal groups that explain the rows, and do so better than one cloud, are real however much they overlap. */
export async function areNormalGroups(job: Job, search: MixtureSearch, counts: CountMeasures[]): Promise<boolean> {
  const best = bestByBic(await search.best(job, bestBy(counts, ({ bic }) => bic).clusters));
  // In a short table, BIC alone would prefer a row of round clusters to the many covariances of one long cloud.
  return (
    bicOf(best) > (await cloudScore(job, search)) + SCORE_UNIT &&
    (await search.best(job, 1)).every((cloud) => unbiasedFit(best) > unbiasedFit(cloud)) &&
    explainsRows(job, search, best)
  );
}
