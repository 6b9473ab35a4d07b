// A result in plain words.
import { bestBy, range, sum } from '@core/arrays';
import type { Sweep, SweepRow } from '@core/select/sweep';
import { HIGHER_IS_BETTER } from '@core/measures/validity';
import { placeOf } from '../tables/columns';
import { count, counted, figure, listed, percent, tabular } from './format';
import { INDEX_LABELS, INDEX_ORDER, type Criterion } from './labels';
import { hasNoise, unitOf, type Result } from '../result';
import type { Profiles } from '../tables/views';

export const isWeighted = ({ recipe }: Result): boolean =>
  recipe.kind === 'table' && placeOf(recipe.columns, 'weight') !== null;

/** "41 rows", or "a weight of 41" where rows are weighted. */
export const amountOf = (result: Result, size: number): string =>
  isWeighted(result) ? `a weight of ${figure(size)}` : counted(size, unitOf(result));

export function headline(result: Result): string {
  const { model, sizes, between } = result;
  const clusters = counted(model.centers.length, 'cluster');
  const share = (size: number): string => `${amountOf(result, size)} (${percent(size / sum(sizes))})`;
  const opening = hasNoise(result)
    ? `${clusters}, with ${share(sizes[sizes.length - 1])} set aside as outliers.`
    : `${clusters}.`;
  if (sizes.length === 1) return opening;
  if (between === 0) return `${opening} No ${unitOf(result)} lies between two of them.`;
  return `${opening} ${share(between).replace(/^a/, 'A')} ${between === 1 || isWeighted(result) ? 'lies' : 'lie'} between two of them.`;
}

export interface Mark {
  /** Such as "Much higher". */
  standing: string;
  isHigher: boolean;
  column: string;
  /** The centre's value, and the mean of all rows. */
  own: string;
  overall: string;
}

/** The columns that most set a cluster apart. */
export function marksOf({ model }: Result, { columns }: Profiles, cluster: number, most = 3): Mark[] {
  const size = (k: number): number => Math.abs(columns[k].standings[cluster]);
  return range(columns.length)
    .filter((k) => size(k) >= 0.25)
    .sort((a, b) => size(b) - size(a))
    .slice(0, most)
    .map((k) => {
      const isHigher = columns[k].standings[cluster] > 0;
      const direction = isHigher ? 'higher' : 'lower';
      const standing =
        size(k) >= 1 ? `Much ${direction}` : size(k) < 0.5 ? `Slightly ${direction}` : isHigher ? 'Higher' : 'Lower';
      return {
        standing,
        isHigher,
        column: columns[k].name,
        own: tabular(model.centers[cluster][k], 3),
        overall: tabular(columns[k].mean, 3),
      };
    });
}

export const UNMARKED = 'Close to the overall mean in every column.';

export const rating = (row: SweepRow, by: Criterion): number | null => (by === 'merit' ? row.merit : row.validity[by]);

/** The count that a criterion likes best. */
export function favouriteCount({ rows }: Sweep, by: Criterion): number | null {
  const scored = rows.filter((row) => !row.collapsed && rating(row, by) !== null);
  const sign = by === 'merit' || HIGHER_IS_BETTER[by] ? 1 : -1;
  return scored.length ? bestBy(scored, (row) => sign * (rating(row, by) ?? 0)).clusters : null;
}

/** Reasons to look twice at a suggested count. */
export function sweepRemarks(sweep: Sweep): string[] {
  const favourites = (['modifiedPartitionCoefficient', 'xieBeni', 'fuzzySilhouette'] as const).map(
    (index) => favouriteCount(sweep, index) ?? sweep.suggested,
  );
  const others = [...new Set(favourites)].filter((count) => count !== sweep.suggested).sort((a, b) => a - b);
  const isAtEnd = sweep.rows.length > 1 && sweep.suggested === sweep.rows[sweep.rows.length - 1].clusters;
  return [
    ...(others.length ? [`Some indices prefer ${others.join(' or ')}.`] : []),
    ...(isAtEnd ? ['That is the end of the range, so more clusters may be better still.'] : []),
  ];
}

/** Hennig's bands for the mean Jaccard overlap. */
export function stabilityVerdict(jaccard: number): { word: string; advice: string } {
  if (jaccard >= 0.85) return { word: 'Stable', advice: 'Trust it: it comes back in nearly every resample.' };
  if (jaccard >= 0.6) return { word: 'Doubtful', advice: 'Its borders move from one resample to the next.' };
  return { word: 'Unstable', advice: 'Do not rely on it: it often dissolves.' };
}

export function stabilitySummary({ names, stability }: Result): string | null {
  if (!stability) return null;
  const shaky = names.filter(
    (_, j) => j < stability.jaccard.length && stabilityVerdict(stability.jaccard[j]).word !== 'Stable',
  );
  const opening = `Over ${count(stability.resamples)} resamples,`;
  return shaky.length === 0
    ? `${opening} every cluster is stable.`
    : `${opening} ${listed(shaky)} did not come back reliably.`;
}

export function agreementSummary(result: Result): string | null {
  if (result.kind !== 'table' || !result.knownClass) return null;
  const { ari, column } = result.knownClass;
  const degree = ari >= 0.75 ? 'closely' : ari >= 0.35 ? 'partly' : 'weakly';
  const relation = ari < 0.05 ? 'cut across' : `agree ${degree} with`;
  return `The clusters ${relation} ${column}: the adjusted Rand index is ${ari.toFixed(2)}, where 1 is a perfect match and 0 is chance.`;
}

export const measureRows = ({
  validity,
  isSampled,
  objective,
  performanceIndex,
}: Result): { name: string; value: number | null; reading: string }[] => [
  ...INDEX_ORDER.map((index) => ({
    name: INDEX_LABELS[index].name + (index === 'fuzzySilhouette' && isSampled ? ' (sampled)' : ''),
    value: validity[index],
    reading: INDEX_LABELS[index].reading,
  })),
  { name: 'J', value: objective, reading: 'The cost that the fit lowers. It falls as clusters are added.' },
  { name: 'Performance index', value: performanceIndex, reading: 'The same cost with plain, unsquared distances.' },
];
