// A result in plain words.
import { bestBy, sum } from '@core/arrays';
import type { Sweep, SweepRow } from '@core/select/sweep';
import { HIGHER_IS_BETTER } from '@core/measures/validity';
import { placeOf } from '../tables/columns';
import { count, counted, figure, isolated, listed, percent } from './format';
import { INDEX_LABELS, INDEX_ORDER, type Criterion } from './labels';
import { unitOf, type Result } from '../result';
import type { TableResult } from '../tables/result';

export const isWeighted = ({ recipe }: Result): boolean =>
  recipe.kind === 'table' && placeOf(recipe.columns, 'weight') !== null;

/** "41 rows", or "a weight of 41" where rows are weighted. */
export const amountOf = (result: Result, size: number): string =>
  isWeighted(result) ? `a weight of ${figure(size)}` : counted(size, unitOf(result));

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

/** The class whose share differs most between the clusters. */
function widestShare({ classes, table }: NonNullable<TableResult['knownClass']>, clusters: number): string {
  const rows = table.slice(0, clusters).filter((row) => sum(row) > 0);
  const spans = classes.map((name, k) => {
    const shares = rows.map((row) => row[k] / sum(row));
    return { name, low: Math.min(...shares), high: Math.max(...shares) };
  });
  const { name, low, high } = bestBy(spans, (span) => span.high - span.low);
  return rows.length < 2
    ? ''
    : ` The share of “${isolated(name)}” runs from ${percent(low)} to ${percent(high)} among them.`;
}

export function agreementSummary(result: Result): string | null {
  if (result.kind !== 'table' || !result.knownClass) return null;
  const { ari, column } = result.knownClass;
  const degree = ari >= 0.75 ? 'closely' : ari >= 0.35 ? 'partly' : 'weakly';
  const relation = ari < 0.05 ? 'are not the same groups as' : `agree ${degree} with`;
  const shares = ari < 0.35 ? widestShare(result.knownClass, result.model.centers.length) : '';
  return `The clusters ${relation} ${isolated(column)}: the adjusted Rand index is ${ari.toFixed(2)}, where 1 is a perfect match and 0 is chance.${shares}`;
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
