// From measures to a choice. Nothing here reads a row.
import { bestBy, dot, sum } from '../arrays';
import { COUNT_WEIGHTS, DOUBT_WEIGHTS, FURTHER_CLUSTERS, GROUPING_WEIGHTS, SAY, SCORE_UNIT } from './policy';

/** What one way to group the rows shows by itself. */
export interface OwnMeasures {
  /** The mean chance that a linear discriminant gives a row's own group, where guessing is 0. */
  separability: number;
  /** From root mean square distances, averaged over the spaces. */
  silhouette: number;
  /** A group's share of edges that leave it, over the share that would by chance, on average. */
  cut: number;
  /** The gain in BIC for each row over one cloud, as normal groups of one shape. */
  fit: number;
}

interface Measures extends OwnMeasures {
  /** The mean adjusted Rand index with the witnesses of every count, and with the rivals of its own. */
  agreement: number;
}

/** Of a count's likeliest models. */
export interface Likelihoods {
  /** The log-likelihood less the BIC penalty; and less a part of the memberships' entropy too. */
  bic: number;
  likelihood: number;
  /** The BIC penalty of one more cluster. */
  penalty: number;
  /** Whether the clusters have one covariance. */
  isShared: boolean;
}

/** What is known of a count, besides the measures of its best grouping. */
export interface CountMeasures extends Measures, Likelihoods {
  clusters: number;
  eigengap: number;
  /** How many groups are left when those with no valley or gap between them are joined. */
  islands: number;
  /** The components on which `fit` was measured. */
  dimensions: number;
}

export interface Doubt {
  /** The mean highest membership that a result should not exceed. */
  sure: number;
  /** Whether the result may keep its own memberships all the same. That takes a search, so it is asked last. */
  isWaived: () => Promise<boolean>;
}

type Terms<Weights> = Record<keyof Weights, number>;

/** Keeps the logarithm of a perfect measure finite. */
const FLOOR = 0.01;

/** The share of the borders between groups at which the rows thin out. */
const realBorders = (islands: number, clusters: number): number => (islands - 1) / Math.max(1, clusters - 1);

/** `isLikeliest` marks the mixture with the highest score, and `isFree` the groups of a graph. */
export const groupingTerms = (
  { agreement, silhouette, cut, fit }: Measures,
  { isLikeliest, isFree }: { isLikeliest: boolean; isFree: boolean },
): Terms<typeof GROUPING_WEIGHTS> => ({
  agreement,
  silhouette,
  cut: Math.sqrt(cut),
  isLikeliest: Number(isLikeliest),
  fit,
  isFree: Number(isFree),
});

/** The share of their further BIC penalty that more clusters fail to win back. Rows that a model does not explain go on rewarding more. */
export const penaltyLost = (bic: number, finerBic: number, furtherPenalty: number): number =>
  (bic - finerBic) / Math.abs(furtherPenalty);

/** From 0 to 1, how fully normal groups of one shape explain the rows, at the count where BIC peaks. */
function normality(counts: CountMeasures[]): number {
  const peak = bestBy(counts, ({ bic }) => bic);
  const further = counts.find(({ clusters }) => clusters === peak.clusters + FURTHER_CLUSTERS);
  return further && peak.isShared
    ? Math.min(1, penaltyLost(peak.bic, further.bic, FURTHER_CLUSTERS * peak.penalty))
    : 0;
}

/** Likelihoods and valleys can be trusted in few dimensions and less in many, so their terms are divided by that number. */
export function countTerms(counts: CountMeasures[]): Terms<typeof COUNT_WEIGHTS>[] {
  const highest = (name: 'likelihood' | 'bic'): number => Math.max(...counts.map((own) => own[name]));
  const behind = (own: CountMeasures, name: 'likelihood' | 'bic'): number =>
    Math.log1p((highest(name) - own[name]) / SCORE_UNIT);
  // True islands outlast a finer cut, so two counts must show them. The highest count has no finer one.
  const shown = [...counts, bestBy(counts, ({ clusters }) => clusters)].map(({ islands }) => islands);
  const [, islands] = shown.sort((a, b) => b - a);
  return counts.map((own) => ({
    eigengap: own.eigengap,
    agreement: own.agreement,
    shortfall: behind(own, 'likelihood') / own.dimensions,
    pieces: islands > 1 ? Math.log(Math.max(1, own.clusters / islands)) / own.dimensions : 0,
    fit: own.fit,
    separability: -Math.log(1 + FLOOR - own.separability),
    normalShortfall: behind(own, 'bic') * normality(counts),
  }));
}

function scoreOf<Name extends string>(terms: Record<Name, number>, weights: Record<Name, number>): number {
  return sum((Object.keys(weights) as Name[]).map((name) => weights[name] * terms[name]));
}

/** Each one's share of the support, which is a softmax of the scores. */
function support<Name extends string>(all: Record<Name, number>[], weights: Record<Name, number>): number[] {
  const scores = all.map((terms) => scoreOf(terms, weights));
  const best = Math.max(...scores);
  const odds = scores.map((score) => Math.exp((score - best) / SCORE_UNIT));
  return odds.map((own) => own / sum(odds));
}

export const groupingSupport = (all: Terms<typeof GROUPING_WEIGHTS>[]): number[] => support(all, GROUPING_WEIGHTS);

export const countSupport = (counts: CountMeasures[]): number[] => support(countTerms(counts), COUNT_WEIGHTS);

/** `moved` is the share of the rows that a rival of the same count puts elsewhere. Rivals do not count across a real border. */
export function doubtTerms(
  { cut, islands, clusters }: Pick<CountMeasures, 'cut' | 'islands' | 'clusters'>,
  rivals: { moved: number; support: number }[],
): Terms<typeof DOUBT_WEIGHTS> {
  const says = rivals.map((rival) => rival.support ** SAY);
  const moved =
    dot(
      says,
      rivals.map((rival) => rival.moved),
    ) / sum(says);
  return { cut, dissent: moved * (1 - realBorders(islands, clusters)) };
}

/** The share of the rows that can be expected to be with their class. */
export const shareRight = (terms: Terms<typeof DOUBT_WEIGHTS>): number => 1 - scoreOf(terms, DOUBT_WEIGHTS);
