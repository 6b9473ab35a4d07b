// Dates as whole days since 1970. The time of day is dropped.
import { cached, indicesWhere } from '@core/arrays';
import { extentOf } from '@core/data/statistics';
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { warning, type Note } from '@shared/note';
import { oncePer } from '@core/once-per';
import { DATE_ORDERS, type DateOrder } from '@shared/tables/steps';
import { counted } from '@shared/wording/format';
import { inQuotes } from '@shared/wording/steps';
import { MOMENT, wordsOf } from '../columns/names';
import type { Frame } from '../frame';
import type { Column } from '../reading/column';
import { keysOf, type Key, type Keys } from './keys';

const DAY_MS = 86_400_000;
/** A spreadsheet's number for 1 January 1970. */
export const SHEET_EPOCH = 25_569;
/** Years of two digits below this are in the 2000s. */
const CENTURY_TURN = 50;
const MONTHS = [
  /^(jan|ene|gen)/,
  /^f[eé][bv]/,
  /^m(ar|är|rz|rt)/,
  /^a[pvb]r/,
  /^m(a[iyg]|ei)/,
  /^(jun|juin|giu)/,
  /^(jul|juil|lug)/,
  /^a(ug|o[uû]|go)/,
  /^se[pt]/,
  /^o[ckut]t/,
  /^nov/,
  /^d[eéi][czs]/,
];

/** From 1, or 0 for a word that is no month. */
export const monthOf = (word: string): number => MONTHS.findIndex((month) => month.test(word.toLowerCase())) + 1;

export const isoDate = (day: number): string => new Date(day * DAY_MS).toISOString().slice(0, 10);

function dayOf(year: string, month: number, day: number): number {
  const whole = Number(year) + (year.length > 2 ? 0 : Number(year) < CENTURY_TURN ? 2000 : 1900);
  const time = Date.UTC(whole, month - 1, day);
  return month >= 1 && month <= 12 && new Date(time).getUTCDate() === day ? time / DAY_MS : NaN;
}

const YEAR_FIRST = /^(\d{4})[-/. ](\d\d?|\p{L}{3,})(?:[-/. ](\d\d?))?(?!\d)/u;
const YEAR_LAST = /^(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)(?!\d)/;
const DAY_FIRST = /(?<![\d:])(\d\d?)(?:st|nd|rd|th)?[-/. ]*(?:de )?(\p{L}{3,})[-/., ]*(?:de )?(\d{4}|\d\d(?![\d:]))/u;
const MONTH_FIRST = /(\p{L}{3,})[-/. ]+(\d\d?)(?:st|nd|rd|th)?[-/, ]+(?:[\d:]{5,} (?:\S+ )?)?(\d{4}|\d\d(?![\d:]))/u;
const MONTH_ALONE = /^(\d\d?|\p{L}{3,})[-/. ]+(\d{4})$/u;
const TIME_OF_DAY = /[ T]\d\d?:\d\d(?!.* \d{4}$).*/;
const QUARTER = /^(?:(\d{4})[- ]?Q([1-4])|Q([1-4])[- ](\d{4}))$/i;

const monthIn = (part: string): number => Number(part) || monthOf(part);

type Readings = [dmy: number, mdy: number, ymd: number];

/** The day in each order of the parts. They differ only for a date in numbers that does not start with a whole year. */
export function readDate(text: string): Readings {
  const inAnyOrder = (day: number): Readings => [day, day, day];
  let parts: RegExpExecArray | null;
  if ((parts = QUARTER.exec(text)))
    return inAnyOrder(dayOf(parts[1] || parts[4], 3 * Number(parts[2] || parts[3]) - 2, 1));
  if ((parts = YEAR_FIRST.exec(text))) return inAnyOrder(dayOf(parts[1], monthIn(parts[2]), Number(parts.at(3) ?? 1)));
  if ((parts = YEAR_LAST.exec(text))) {
    const [first, second] = [Number(parts[1]), Number(parts[2])];
    const yearFirst = parts[1].length === 2 && parts[3].length === 2 ? dayOf(parts[1], second, Number(parts[3])) : NaN;
    return [dayOf(parts[3], second, first), dayOf(parts[3], first, second), yearFirst];
  }
  if ((parts = DAY_FIRST.exec(text))) return inAnyOrder(dayOf(parts[3], monthOf(parts[2]), Number(parts[1])));
  if ((parts = MONTH_FIRST.exec(text))) return inAnyOrder(dayOf(parts[3], monthOf(parts[1]), Number(parts[2])));
  parts = MONTH_ALONE.exec(text);
  return inAnyOrder(parts ? dayOf(parts[2], monthIn(parts[1]), 1) : NaN);
}

/** The ways in which a number stands for a date: 20250131, a spreadsheet's days, and Unix seconds or milliseconds. */
function numberDay(value: number): number {
  const compact = /^((?:19|20)\d\d)(\d\d)(\d\d)(\d{6})?$/.exec(String(value));
  if (compact) return dayOf(compact[1], Number(compact[2]), Number(compact[3]));
  if (value >= 10_000 && value <= 60_000) return Math.floor(value) - SHEET_EPOCH;
  if (value >= 6e8 && value <= 3e9) return Math.floor((1000 * value) / DAY_MS);
  return value >= 6e11 && value <= 3e12 ? Math.floor(value / DAY_MS) : NaN;
}

const SAMPLED_ROWS = 200;

/** Times of day are no dates. Numbers are, if they are all such as 20250131, or if the column's name agrees. */
export function holdsDates({ kind, name, texts, values }: Column): boolean {
  if (kind === 'date' || kind === 'text') {
    const words = [...texts.keys()].slice(0, SAMPLED_ROWS);
    return 2 * words.filter((word) => readDate(word).some(Number.isFinite)).length > words.length;
  }
  const sample = values?.subarray(0, SAMPLED_ROWS).filter(Number.isFinite);
  if (!sample?.length || sample.some((value) => Number.isNaN(numberDay(value)))) return false;
  const words = wordsOf(name);
  const isNamed = MOMENT.test(words) && (!/\btime$/.test(words) || sample[0] > 60_000);
  return isNamed || sample.every((value) => value > 1e7 && value < 1e8);
}

export interface Dates {
  /** NaN where there is none. */
  days: Float64Array;
  min: number;
  max: number;
  /** Null if every date reads the same in each order. */
  order: DateOrder | null;
  notes: Note[];
}

const unclearDate = (name: string, doubt: string): InputError =>
  new InputError('unclear-date', `In ${inQuotes(name)}, ${doubt}.`);

/** The order that the cells prove. Failing that it is the stated one, and failing that the user is asked. */
function orderOf(
  name: string,
  list: Key[],
  days: Record<DateOrder, Float64Array>,
  stated: DateOrder | null,
): DateOrder | null {
  const only = (own: Float64Array, other: Float64Array): number =>
    own.reduce((total, day, code) => total + Number(Number.isFinite(day) && Number.isNaN(other[code])), 0);
  const spanOf = (own: Float64Array): number => extentOf(own).max - extentOf(own).min;
  const yearLast = only(days.dmy, days.mdy) >= only(days.mdy, days.dmy) ? days.dmy : days.mdy;
  const shortYear = days.ymd.findIndex((day, code) => Number.isFinite(day) && day !== yearLast[code]);
  if (shortYear >= 0 && only(yearLast, days.ymd) <= only(days.ymd, yearLast)) {
    if (stated === 'ymd' || 10 * only(days.ymd, yearLast) > list.length) return 'ymd';
    // Days that are taken for years scatter the dates over decades.
    if (!stated && spanOf(days.ymd) < spanOf(yearLast))
      throw unclearDate(
        name,
        `${String(list[shortYear].cell)} could have the year first or last, and nothing in the column says which`,
      );
  }
  const [dmy, mdy] = [only(days.dmy, days.mdy), only(days.mdy, days.dmy)];
  if (dmy > 10 * mdy || mdy > 10 * dmy) return dmy > mdy ? 'dmy' : 'mdy';
  const unclear = days.dmy.findIndex((day, code) => !Object.is(day, days.mdy[code]));
  if (unclear < 0) return null;
  if (stated && stated !== 'ymd') return stated;
  const doubt =
    dmy > 0
      ? 'some dates have the day first and some the month'
      : `${String(list[unclear].cell)} could have the day first or the month, and nothing in the column says which`;
  throw unclearDate(name, doubt);
}

/** The day of each key, in each order. Timestamps are nearly all different, so this is the costly part. */
async function readDays(job: Job, list: Key[]): Promise<Record<DateOrder, Float64Array>> {
  const [dmy, mdy, ymd] = DATE_ORDERS.map(() => new Float64Array(list.length));
  const known = new Map<string, Readings>();
  for (let code = 0; code < list.length; code++) {
    if (code % 4096 === 0) await job.pause();
    const { cell, value, isGap } = list[code];
    if (isGap || !Number.isNaN(value)) dmy[code] = mdy[code] = ymd[code] = numberDay(value);
    else {
      const date = String(cell).replace(TIME_OF_DAY, '');
      [dmy[code], mdy[code], ymd[code]] = cached(known, date, () => readDate(date));
    }
  }
  return { dmy, mdy, ymd };
}

const daysOfKeys = new WeakMap<Key[], Record<DateOrder, Float64Array>>();

export async function datesOf(job: Job, frame: Frame, place: number, stated: DateOrder | null): Promise<Dates> {
  const { name } = frame.columns[place];
  const { list, codes } = await keysOf(job, frame, place);
  const readings = daysOfKeys.get(list) ?? (await readDays(job, list));
  daysOfKeys.set(list, readings);
  const order = orderOf(name, list, readings, stated);
  return cached(knownDates(frame), `${place} ${order}`, () =>
    datesFrom(frame, place, { list, codes }, readings[order ?? 'dmy'], order),
  );
}

/** Settling a step and applying it ask for the same. */
const knownDates = oncePer<Frame, Map<string, Dates>>(() => new Map());

function datesFrom(
  frame: Frame,
  place: number,
  { list, codes }: Keys,
  ofKey: Float64Array,
  order: DateOrder | null,
): Dates {
  const { name } = frame.columns[place];
  const days = new Float64Array(codes.length);
  for (let row = 0; row < codes.length; row++) days[row] = ofKey[codes[row]];
  for (const row of [...frame.asides, ...frame.leftOut]) days[row] = NaN;
  const isUnread = (code: number): boolean => Number.isNaN(ofKey[code]) && !list[code].isGap;
  const unread = list.some((_, code) => isUnread(code)) ? indicesWhere(frame.rows, (row) => isUnread(codes[row])) : [];
  const message = (): string =>
    `In ${inQuotes(name)}, ${counted(unread.length, 'cell')} could not be read as a date and counted as missing, the first on ${frame.source.place(unread[0])}.`;
  return { days, ...extentOf(days), order, notes: unread.length > 0 ? [warning('unreadable-cells', message())] : [] };
}

/** The day from which days are counted back. */
export const referenceDay = (asOf: string | null, latest: number): number => (asOf ? readDate(asOf)[0] : latest);
