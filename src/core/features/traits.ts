// What kind of numbers each column holds: few values or many, how finely recorded, and whether skewed.
import { atOnce, type Steps } from '../job';
import type { Transform } from '../settings';
import { logFor, loggedColumn, type Log } from '../data/logs';
import { orderStatistic } from '../data/select';
import { ascending, firstDistinct } from '../data/sort-order';
import type { Prepared } from './prepare';
import { columnStatistics } from '../data/statistics';

export interface Traits {
  /** Its distinct values, ascending, if it has only a few. */
  levels: number[] | null;
  /** Whether it has just two values. */
  isFlag: boolean;
  log: Log;
  /** How finely it is recorded. */
  step: number;
  /** Whether it has a long upper tail that a logarithm shortens. */
  isSkewed: boolean;
}

const MAX_LEVELS = 12;
/** In a short table every column has few values. They are levels only if they repeat. */
const MIN_ROWS_PER_LEVEL = 5;
const MIN_VALUES_FOR_LOG = 20;
const MIN_SKEWNESS = 1;
/** A logarithm must leave at most this share of the skewness. */
const SKEWNESS_LEFT = 2 / 3;

export const stepOf = (values: Float64Array): number => stepOfSorted(ascending(values));

/** How finely a column is recorded: the median gap between its distinct values. */
export function stepOfSorted(sorted: Float64Array): number {
  const gaps = new Float64Array(sorted.length);
  let count = 0;
  for (let i = 1; i < sorted.length; i++) if (sorted[i] !== sorted[i - 1]) gaps[count++] = sorted[i] - sorted[i - 1];
  return count > 0 ? orderStatistic(gaps.subarray(0, count), count >> 1) : 0;
}

export function skewnessOf(values: Float64Array, weights: Float64Array): number {
  const { mean, deviation } = columnStatistics(values, weights);
  let cubes = 0;
  let total = 0;
  for (let i = 0; i < values.length; i++) {
    const z = (values[i] - mean) / deviation;
    if (z !== z) continue;
    cubes += weights[i] * z * z * z;
    total += weights[i];
  }
  return cubes / total || 0;
}

export function isSkewed(values: Float64Array, weights: Float64Array, log: Log): boolean {
  const skewness = log.least >= 0 ? skewnessOf(values, weights) : 0;
  return skewness > MIN_SKEWNESS && Math.abs(skewnessOf(loggedColumn(values, log), weights)) < SKEWNESS_LEFT * skewness;
}

function traitsOfColumn({ searched, statistics }: Prepared, k: number): Traits {
  const { min, max } = statistics[k];
  const values = searched.columns[k];
  const sorted = ascending(values);
  const distinct = firstDistinct(sorted, Math.max(MAX_LEVELS, MIN_VALUES_FOR_LOG) + 1);
  const log = logFor(sorted, min);
  const isFlag =
    min < max && sorted.length >= 2 * MIN_ROWS_PER_LEVEL && distinct.every((value) => value === min || value === max);
  const isFew = distinct.length <= Math.min(MAX_LEVELS, sorted.length / MIN_ROWS_PER_LEVEL) && distinct.length > 1;
  return {
    levels: isFlag ? [min, max] : isFew ? distinct : null,
    isFlag,
    log,
    step: stepOfSorted(sorted),
    isSkewed: distinct.length > MIN_VALUES_FOR_LOG && isSkewed(values, searched.weights, log),
  };
}

const known = new WeakMap<Prepared, Traits[]>();

export function* findingTraits(data: Prepared): Steps<Traits[]> {
  const traits = known.get(data) ?? [];
  while (traits.length < data.statistics.length) {
    yield;
    traits.push(traitsOfColumn(data, traits.length));
  }
  known.set(data, traits);
  return traits;
}

export const traitsOf = (data: Prepared): Traits[] => known.get(data) ?? atOnce(findingTraits(data));

/** The logarithm, if any, that each column gets. What was said of a column by hand comes first. */
export function logsOf(data: Prepared, transform: Transform): (Log | null)[] {
  return data.statistics.map(({ min, max }, k) => {
    const dimension = data.dimensions?.[k];
    if (dimension?.kind !== 'amount' || dimension.transform === 'none' || min === max) return null;
    if (dimension.transform === 'auto' && transform === 'none') return null;
    const { log, isSkewed, isFlag } = traitsOf(data)[k];
    const isWanted = transform === 'log' ? min >= 0 && !isFlag : isSkewed;
    return dimension.transform === 'log' || isWanted ? log : null;
  });
}

/** The transforms to try, the plainer first. */
export function transformsFor(data: Prepared, asked: Transform | 'auto'): Transform[] {
  if (asked !== 'auto') return [asked];
  const byHand = logsOf(data, 'none');
  return logsOf(data, 'skewed').some((log, k) => log && !byHand[k]) ? ['none', 'skewed'] : ['none'];
}

/** The share of the weight that the commonest value has, beyond that of one row. */
export function tieShareOf(values: Float64Array, weights: Float64Array): number {
  const repeats = new Map<number, number>();
  let total = 0;
  let most = 0;
  values.forEach((value, i) => {
    if (value !== value) return;
    const before = repeats.get(value);
    repeats.set(value, before === undefined ? 0 : before + weights[i]);
    most = Math.max(most, repeats.get(value) ?? 0);
    total += weights[i];
  });
  return most / total || 0;
}
