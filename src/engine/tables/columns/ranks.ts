// Columns that give each row's rank.
import { cached } from '@core/arrays';
import { ascending } from '@core/data/sort-order';
import type { Column } from '../reading/column';
import { distinctOf, rankCorrelation, sortedOf, type Measure } from './measures';

/** Fewer different numbers could be ratings or counts. */
const MIN_RANKS = 12;
const MAX_SORTED_ROWS = 100_000;
const MAX_COLUMNS = 300;

/** Whether the numbers run from 1 as places do: after two in third place comes the fifth. */
function arePlaces(values: Float64Array): boolean {
  const sorted = ascending(values);
  let [ranks, fitting] = [0, 0];
  for (let first = 0, end = 0; first < sorted.length; first = end, ranks++) {
    while (sorted[end] === sorted[first]) end++;
    if (sorted[first] === first + 1 || sorted[first] === (first + 1 + end) / 2) fitting++;
  }
  return fitting >= 0.9 * ranks && 2 * ranks > sorted.length;
}

/** Places that start anew with each value of another column, such as each year or race. */
function arePlacesWithin({ values }: Measure, grouping: Column): boolean {
  const keys = grouping.values ?? grouping.codes ?? [];
  const groups = new Map<number, number[]>();
  for (let row = 0; row < keys.length; row++) cached(groups, keys[row], () => []).push(values[row]);
  return (
    groups.size > 0 &&
    groups.size * MIN_RANKS <= values.length &&
    [...groups.values()].every((own) => arePlaces(Float64Array.from(own)))
  );
}

/** Ranks in a longer list have gaps, but are still small whole numbers, and spread evenly. */
function mayBeRanks(measure: Measure): boolean {
  if (measure.sample.some((value) => value < 1 || value % 0.5)) return false;
  const [sorted, distinct] = [sortedOf(measure), distinctOf(measure)];
  const high = distinct[distinct.length - 1];
  return (
    distinct.length >= MIN_RANKS &&
    distinct[0] < 0.1 * high + 1 &&
    high <= 3 * measure.values.length &&
    Math.abs(sorted[sorted.length >> 1] / high - 0.5) < 0.25
  );
}

/** Each column of ranks, with the column that it ranks if that is in the table. `groupings` may divide the rows. */
export function ranksAmong(measures: Measure[], groupings: Column[]): { column: Measure; source?: Measure }[] {
  if (measures.length > MAX_COLUMNS) return [];
  const candidates = measures.filter(mayBeRanks);
  const sure = candidates.filter(
    (own) =>
      own.values.length <= MAX_SORTED_ROWS &&
      (arePlaces(own.values) || groupings.some((grouping) => arePlacesWithin(own, grouping))),
  );
  return candidates.flatMap((column) => {
    const isSure = sure.includes(column);
    const isMostlyUnique = 3 * distinctOf(column).length > sortedOf(column).length;
    const source = measures.find(
      (other) =>
        (isSure ? !sure.includes(other) : isMostlyUnique && !candidates.includes(other)) &&
        Math.abs(rankCorrelation(column, other)) > (isSure ? 0.99 : 0.999),
    );
    return source || isSure ? [{ column, source }] : [];
  });
}
