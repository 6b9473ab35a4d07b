// Columns of measurements, as the rules that compare them with one another see them.
import { gather, range } from '@core/arrays';
import { correlation } from '@core/data/correlation';
import { ascending } from '@core/data/sort-order';
import { oncePer } from '@core/once-per';
import type { Frame } from '../frame';
import { withoutCodes } from './missing-codes';
import { wordsOf } from './names';

const SAMPLE_ROWS = 300;

export interface Measure {
  place: number;
  words: string;
  /** Every row, with NaN where missing. */
  values: Float64Array;
  /** The same rows of each measure, from all over the table. */
  sample: Float64Array;
  isWhole: boolean;
}

/** Why each of some columns is not clustered, by its place. */
export type Reasons = Map<number, string>;

/** The columns at these places that hold numbers. `codes` are each column's missing codes. */
export function measuresOf({ columns, rows }: Frame, places: number[], codes: number[][]): Measure[] {
  const size = Math.min(rows, SAMPLE_ROWS);
  // One row from each stretch, at an uneven place in it, since even steps might meet only one hour of each day.
  const sampled = range(size).map((i) => Math.floor(((i + ((i * 0.618034) % 1)) * rows) / size));
  return places.flatMap((place) => {
    const { name, code, values: all } = columns[place];
    if (!all) return [];
    const values = withoutCodes(all, codes[place]);
    const sample = size < rows ? gather(values, sampled) : values;
    if (sample.every(Number.isNaN)) return [];
    return [{ place, words: wordsOf(code ?? name), values, sample, isWhole: sample.every((value) => !(value % 1)) }];
  });
}

export const placesOf = (columns: { place: number }[]): number[] => columns.map(({ place }) => place);

export const filled = (values: Float64Array): Float64Array => values.filter((value) => !Number.isNaN(value));

export const median = (values: ArrayLike<number>): number => Float64Array.from(values).sort()[values.length >> 1];

/** The sample's values in rising order, and the different ones among them. */
export const sortedOf = oncePer(({ sample }: Measure) => ascending(sample));
export const distinctOf = oncePer((measure: Measure) =>
  sortedOf(measure).filter((value, i, sorted) => value !== sorted[i - 1]),
);

export const isWithin = ({ sample }: Measure, low: number, high: number): boolean =>
  !sample.some((value) => value < low || value > high);

/** How many decimals the values are written with, up to 9. */
export const decimalsOf = oncePer(({ sample }: Measure): number => {
  const fits = (scale: number): boolean =>
    !sample.some((value) => Math.abs(value * scale - Math.round(value * scale)) > 1e-4);
  return range(9).find((digits) => fits(10 ** digits)) ?? 9;
});

const ranksOf = oncePer((measure: Measure): Float64Array => {
  const ranks = new Map<number, number>();
  // Each tie moves their mean rank on by a half.
  sortedOf(measure).forEach((value, at) => ranks.set(value, (ranks.get(value) ?? at - 0.5) + 0.5));
  return measure.sample.map((value) => ranks.get(value) ?? NaN);
});

/** Spearman's. */
export const rankCorrelation = (a: Measure, b: Measure): number => correlation(ranksOf(a), ranksOf(b));
