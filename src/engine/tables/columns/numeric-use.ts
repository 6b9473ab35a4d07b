// Tells measurements from the ids, codes, classes and dates that are also written as numbers.
import { factsOf } from '@core/data/column-facts';
import type { Column } from '../reading/column';
import type { Frame } from '../frame';
import { unnamed } from '../reading/read-table';
import {
  CLASS,
  CODE,
  CODED_CATEGORY,
  DATE,
  hintOf,
  IDENTIFIER,
  MOMENT,
  NUMBERED_UNIT,
  PHONE,
  SERIAL,
  YEAR,
} from './names';

/** What a column is for. A label could name the rows, and a class could be compared with the clusters. Context only describes. */
export type Use =
  'measure' | 'scale' | 'flag' | 'category' | 'class' | 'label' | 'people' | 'weight' | 'context' | 'none';
export type Verdict = [Use, reason: string];

const SAMPLE_ROWS = 2000;
const MAX_CLASS_CODES = 30;
/** A spreadsheet's days from 1927 to 2064, and from 2000 to 2036. */
const [ANY_DAYS, RECENT_DAYS] = [
  [10_000, 60_000],
  [36_526, 50_000],
];
/** Unix seconds and milliseconds. */
const UNIX_TIMES = [
  [6e8, 3e9],
  [6e11, 3e12],
];
/** Sorted ages can be all different and close together too, but there are only so many. */
const MAX_SORTED_AGES = 120;

/** The first values that are not missing, and what can be told from them. */
export interface Sample {
  values: number[];
  distinct: number;
  isWhole: boolean;
  low: number;
  high: number;
  /** Whether a test holds for every value in the column. */
  all(test: (value: number) => boolean): boolean;
}

export function sampleOf(column: Float64Array, missingCodes: number[]): Sample {
  const isValue = (value: number): boolean => !Number.isNaN(value) && !missingCodes.includes(value);
  const values: number[] = [];
  for (let row = 0; row < column.length && values.length < SAMPLE_ROWS; row++)
    if (isValue(column[row])) values.push(column[row]);
  const all: Sample['all'] = (test) => column.every((value) => test(value) || !isValue(value));
  // Only whole numbers can be ids or codes, so nothing more is asked of the others.
  if (!factsOf(column).isWhole && !all(Number.isInteger))
    return {
      values: values.slice(0, 1),
      all,
      isWhole: false,
      distinct: Infinity,
      low: -Infinity,
      high: Math.max(...values),
    };
  return {
    values,
    all,
    isWhole: true,
    distinct: new Set(values).size,
    low: Math.min(...values),
    high: Math.max(...values),
  };
}

const digitsOf = (value: number): number => String(Math.abs(value)).length;
const changesIn = ({ values }: Sample): number => values.filter((value, i) => i > 0 && value !== values[i - 1]).length;
const isCompactDate = (value: number): boolean =>
  /^(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(\d{4}|\d{6})?$/.test(String(value));
/** Unix times over a stretch that is short beside their size, and very short unless they only rise. Sorted amounts spread far more widely. */
const isClock = ({ values, distinct, low, high }: Sample): boolean =>
  distinct >= 10 &&
  high < 1.05 * low &&
  UNIX_TIMES.some(([first, last]) => low >= first && high <= last) &&
  (high < 1.02 * low || values.every((value, i) => i === 0 || value >= values[i - 1]));

/** What the whole table says about each of its columns. */
export interface Context {
  table: Frame;
  /** For each column of numbers. */
  samples: (Sample | null)[];
  numericCount: number;
}

export const contextOf = (table: Frame, samples: (Sample | null)[]): Context => ({
  table,
  samples,
  numericCount: samples.filter(Boolean).length,
});

function isDate(column: Column, sample: Sample): boolean {
  const words = hintOf(column);
  const areWithin = ([first, last]: number[]): boolean => sample.all((value) => value >= first && value <= last);
  const days = DATE.test(words) ? ANY_DAYS : RECENT_DAYS;
  if (MOMENT.test(words) && (UNIX_TIMES.some(areWithin) || (!/\btime$/.test(words) && areWithin(days)))) return true;
  if (!sample.isWhole) return false;
  if (isClock(sample)) return true;
  if (
    column.name === unnamed(0) &&
    sample.low >= 1800 &&
    sample.high <= 2100 &&
    changesIn(sample) === sample.high - sample.low
  )
    return true;
  return (sample.distinct >= 4 || MOMENT.test(words)) && sample.all(isCompactDate);
}

function identifierReason(column: Column, place: number, sample: Sample, context: Context): string | null {
  const { values, distinct, low, high } = sample;
  const { table, samples, numericCount } = context;
  const words = hintOf(column);
  const isUnique = distinct === values.length;
  const isRising = values.every((value, i) => i === 0 || value >= values[i - 1]);
  const isFirst = place === 0 && table.columns.length > 1;
  const isUnnamed = column.name === unnamed(place) || words === 'unnamed 0';
  if (words === 'unnamed 0' || (isFirst && isUnnamed && table.hasHeader && isUnique)) return 'it numbers the rows';
  // A letter such as x names a coordinate, which may well rise in steps of 1.
  const mayCount = isUnique && numericCount > 1 && !/^[a-hj-mo-z]\d?$/.test(column.name);
  const [isUnbroken, isDense] = [high - low === distinct - 1, high - low < 2 * distinct];
  const startsAfresh = low % 100 <= 1;
  // The rows may have been sorted by another column, or filtered.
  const isNumbering = startsAfresh && isUnbroken ? isRising || isFirst : isDense && isRising && (isFirst || isUnbroken);
  const least = !startsAfresh || !isUnbroken ? (low >= 1000 ? 20 : MAX_SORTED_AGES) : isFirst && isRising ? 8 : 20;
  if (mayCount && isNumbering && values.length >= least) return 'it numbers the rows';
  if (IDENTIFIER.test(words)) return 'its name marks it as an identifier';
  // A "cell number" may be a count, which spreads widely, or repeats in no order.
  const isLong = low >= 1000 && digitsOf(low) === digitsOf(high) && (low >= 100_000 || high < 1.5 * low);
  const isInBlocks = changesIn(sample) === distinct - 1;
  const agrees = NUMBERED_UNIT.test(words)
    ? isLong || isInBlocks || (isUnbroken && low === 1 && distinct > 20)
    : isUnique
      ? ((isDense || isLong) && (distinct >= 10 || (isUnbroken && isRising))) || (isFirst && !words.includes(' '))
      : isFirst && isInBlocks && (words.includes(' ') ? isUnbroken && low === 1 && distinct >= 10 : low > 0);
  if (SERIAL.test(words) && !/^[nx]$/.test(words) && low >= 0 && distinct > 1 && agrees)
    return 'its name and values mark it as an identifier';
  if (!isFirst || !isUnnamed) return null;
  // With no names to go by: long numbers that hardly repeat, and dwarf the columns beside them.
  const others = samples.flatMap((other, k) => (other && k !== place ? [other.high] : [])).sort((a, b) => a - b);
  const dwarfs = others.length > 0 && low >= 1000 && high > 1000 * others[others.length >> 1];
  return dwarfs && distinct >= 0.8 * values.length ? 'it looks like an identifier' : null;
}

/** A few small codes at an end of the table, unlike the columns beside them. A name other than y makes them a rating, sorted or not. */
function areClassCodes(place: number, sample: Sample, { table, samples }: Context): boolean {
  const { name } = table.columns[place];
  if (sample.low >= 10) return false;
  const isLast = place === table.columns.length - 1;
  if ((place > 0 && !isLast) || sample.high - sample.low > 2 * sample.distinct) return false;
  const others = samples.filter((other, k): other is Sample => other !== null && k !== place);
  if (others.length < 2) return false;
  const isInBlocks = changesIn(sample) === sample.distinct - 1;
  const isUnlike = others.filter((other) => other.distinct > 2 * sample.distinct).length > 0.7 * others.length;
  if (name === unnamed(place)) return isLast ? isInBlocks || isUnlike : isInBlocks && !table.columns.at(-1)?.texts.size;
  return isLast && isUnlike && name.toLowerCase() === 'y' && sample.values.length >= 10 * sample.distinct;
}

export function numericUse(place: number, sample: Sample, context: Context): Verdict {
  const column = context.table.columns[place];
  const { values, distinct, low, high } = sample;
  if (sample.all((value) => value === values[0])) return ['none', 'it has the same value in every row'];
  if (isDate(column, sample)) return ['none', 'it holds dates'];
  if (!sample.isWhole || column.unit) return ['measure', 'it holds measurements'];

  const words = hintOf(column);
  const repeats = distinct <= values.length / 2;
  const isFewCodes = distinct <= 100 && (repeats || values.length < 6) && high - low <= Math.max(10, 3 * distinct);
  if (CLASS.test(words) && isFewCodes) return ['class', 'its name marks it as a class'];
  // One row a year is no numbering.
  const identifier = YEAR.test(words) && low >= 1500 ? null : identifierReason(column, place, sample, context);
  if (identifier) return [distinct >= 0.9 * values.length ? 'label' : 'none', identifier];
  if (PHONE.test(words) && low >= 1e6) return ['none', 'it holds phone numbers'];
  const digits = values.map(digitsOf).sort((a, b) => a - b);
  if (
    CODE.test(words) &&
    low >= 0 &&
    (repeats || column.hasLeadingZeros || digits[Math.floor(digits.length / 10)] >= Math.max(3, digitsOf(high) - 1))
  )
    return ['none', 'its name marks it as a code'];
  if (column.hasLeadingZeros)
    return [distinct === values.length ? 'label' : 'none', 'its leading zeros mark it as a code'];
  if (isFewCodes && distinct <= MAX_CLASS_CODES && repeats && areClassCodes(place, sample, context))
    return ['class', 'it looks like codes for classes'];
  const isBinary = values.length >= 6 && sample.all((value) => value === 0 || value === 1);
  if (isBinary) return ['flag', 'it holds only 0 and 1'];
  // Among counts of words, "sex" and "color" are two more.
  const isRareCount = distinct > 3 && values.filter((value) => value === 0).length > 0.8 * values.length;
  if (isFewCodes && repeats && !isRareCount && CODED_CATEGORY.test(words))
    return ['category', 'it holds codes for categories'];
  return ['measure', 'it holds measurements'];
}
