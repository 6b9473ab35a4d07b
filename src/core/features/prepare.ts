import { InputError } from '../input-error';
import { seededRandom } from '../random';
import type { MissingRule } from '../settings';
import { knownFacts } from '../data/column-facts';
import { distinctRows, findGaps, pickRows, type Gaps, type Points } from '../data/points';
import { sampleOf, summaryOf } from '../data/sampling';
import { columnStatistics, type ColumnStatistics } from '../data/statistics';

export const MAX_CLUSTERS = 255;

/** Above this many rows, searches run on a summary and pairwise measures on a sample. */
export const SAMPLE_ROWS = 5000;

/** The adaptive method compares its candidates on at most this many rows. */
export const SEARCHED_ROWS = 1500;

/** What a column of points stands for. */
export type Dimension =
  | { kind: 'amount'; transform: 'auto' | 'none' | 'log' }
  /** One point of a row's curve. All such columns share a unit. */
  | { kind: 'curve' }
  /** 1 for the rows with one level of a category. The indicators of one category stand together. */
  | { kind: 'indicator'; category: number };

/** Points with all that is known of them before any fit. It can serve many fits. */
export interface Prepared extends Gaps {
  /** Every row, with weight 0 for the skipped ones. */
  points: Points;
  /** Null for the channels of an image. */
  dimensions: Dimension[] | null;
  missing: MissingRule;
  /** Whether a weight of k is evidence of k such rows, or only says how much its row matters. */
  weightsRepeatRows: boolean;
  statistics: ColumnStatistics[];
  /** Exact up to one more than MAX_CLUSTERS. */
  distinctRows: number;
  isLarge: boolean;
  /** For small data, both are simply the rows that have weight. */
  summary: Points;
  sample: Points;
  /** The summary, cut down to SEARCHED_ROWS. */
  searched: Points;
}

export function prepare(
  source: Points,
  missing: MissingRule,
  dimensions: Dimension[] | null = null,
  weightsRepeatRows = true,
): Prepared {
  const gaps = findGaps(source, missing);
  const weights = gaps.skippedRows ? source.weights.map((weight, i) => (gaps.skipped[i] ? 0 : weight)) : source.weights;
  const points = { columns: source.columns, weights };
  // One more than a sample is enough to tell that the data is large.
  const active: number[] = [];
  for (let i = 0; i < weights.length && active.length <= SAMPLE_ROWS; i++) if (weights[i] > 0) active.push(i);
  if (active.length === 0) {
    throw new InputError('no-rows', 'No row is left to cluster: each one has missing values or a weight of 0.');
  }
  const allWeigh = !weights.includes(0);
  const statistics = points.columns.map((column) =>
    columnStatistics(column, weights, allWeigh ? knownFacts(column) : undefined),
  );
  const distinct = distinctRows(points, MAX_CLUSTERS + 1);
  const isLarge = active.length > SAMPLE_ROWS;
  const random = seededRandom(0);
  const weighing = (): Points => (allWeigh ? points : pickRows(points, active));
  const summary = isLarge ? summaryOf(points, statistics, SAMPLE_ROWS, distinct, random) : weighing();
  const sample = isLarge ? sampleOf(points, SAMPLE_ROWS, random) : summary;
  const searched =
    summary.weights.length > SEARCHED_ROWS ? summaryOf(summary, statistics, SEARCHED_ROWS, [], random) : summary;
  const distinctCount = distinct.length;
  return {
    ...gaps,
    points,
    dimensions,
    missing,
    weightsRepeatRows,
    statistics,
    distinctRows: distinctCount,
    isLarge,
    summary,
    sample,
    searched,
  };
}
