// Columns that say where or when a row was taken, and not what was found there.
import { decimalsOf, distinctOf, isWithin, sortedOf, type Measure, type Reasons } from './measures';
import { ALONG, CALENDAR, LATITUDE, LONGITUDE, POSITION, YEAR } from './names';
import { clocksAmong, isNumbering, labelsStretches } from './row-order';

export const COORDINATE = 'it gives a place';

/** Under a name that says more than "year", they must be recent ones, and under any other name very recent. */
function isYears(measure: Measure): boolean {
  const { isWhole, words } = measure;
  if (!isWhole) return false;
  if (YEAR.test(words)) return words.includes(' ') ? isWithin(measure, 1850, 2060) : isWithin(measure, 1500, 2200);
  return isWithin(measure, 1900, 2035) && sortedOf(measure).length >= 20 && distinctOf(measure).length >= 3;
}

/** Years, and the other parts of a date. A short name such as "mm" or "hr" counts only beside another part. */
function calendarAmong(measures: Measure[]): Measure[] {
  const whole = measures.filter(({ isWhole }) => isWhole);
  const years = whole.filter(isYears);
  const named = whole.filter((own) => CALENDAR.some(([name, most]) => name.test(own.words) && isWithin(own, 0, most)));
  const isBeside = (own: Measure, others: Measure[]): boolean =>
    others.some(({ place }) => Math.abs(place - own.place) === 1);
  // A rating beside a year stops at 10.
  const months = whole.filter((own) => isBeside(own, years) && isWithin(own, 1, 12) && !isWithin(own, 1, 10));
  return [...years, ...months, ...named.filter((own) => own.words.length > 2 || isBeside(own, [...years, ...named]))];
}

/** Far from 0 and close together, as the places of one region are. */
function isNarrow(measure: Measure, share: number): boolean {
  const sorted = sortedOf(measure);
  const [low, high] = [0.05, 0.95].map((at) => sorted[Math.floor(at * sorted.length)]);
  return low * high > 0 && high - low < share * Math.min(Math.abs(low), Math.abs(high));
}

/** Pairs of neighbours that are degrees, a map's metres or a picture's pixels. */
function coordinatesAmong(measures: Measure[]): Measure[] {
  const names = new Set(measures.map(({ words }) => words));
  // Degrees are written more finely than anything else in the table.
  const isFine = (own: Measure): boolean => decimalsOf(own) >= 4;
  const firstFine = measures.findIndex(isFine);
  const areTwoFine = measures.findLastIndex(isFine) === firstFine + 1;
  const mayBeDegrees = (own: Measure): boolean => isFine(own) && isWithin(own, -180, 180) && isNarrow(own, 0.15);
  function isPair(a: Measure, b: Measure): boolean {
    if (
      measures.length > 3 &&
      areTwoFine &&
      mayBeDegrees(a) &&
      mayBeDegrees(b) &&
      Math.abs(sortedOf(a)[0] - sortedOf(b)[0]) > 3
    )
      return true;
    const along = (axis: string, { words }: Measure): string => words.replace(/\by|y\b/, axis);
    const [x, y] = along('x', b) === a.words ? [a, b] : [b, a];
    if (along('x', y) !== x.words || x.words === y.words) return false;
    if (POSITION.test(x.words) || [x, y].every((own) => isWithin(own, 1e4, 1e8) && isNarrow(own, 0.5))) return true;
    // With a z they may be the sides of a thing, and with a w they only name the columns.
    return /^x[a-z]?$/.test(x.words) && !names.has(along('z', y)) && !names.has(along('w', y)) && measures.length >= 5;
  }
  const named = [LATITUDE, LONGITUDE].map((name) => measures.filter(({ words }) => name.test(words)));
  const paired = measures.flatMap((own, i) =>
    i > 0 && own.place === measures[i - 1].place + 1 && isPair(measures[i - 1], own) ? [measures[i - 1], own] : [],
  );
  return [...(named.every(({ length }) => length > 0) ? named.flat() : []), ...paired];
}

export function whereAndWhen(measures: Measure[]): Reasons {
  const clocks = clocksAmong(measures);
  // Beside a single measurement, an even column is the other axis of a curve or a grid, unless its name says otherwise.
  const areAxes = measures.length - clocks.length < 2;
  const found: [Measure[], string][] = [
    [
      measures.filter((own) => own.place === 0 && labelsStretches(own, measures.slice(1))),
      'it labels stretches of rows',
    ],
    [clocks.filter(({ words }) => !areAxes || ALONG.test(words)), 'it runs along the rows, as time or depth does'],
    [measures.filter(isNumbering), 'it numbers the rows'],
    [calendarAmong(measures), 'it gives a date or a time'],
    [coordinatesAmong(measures), COORDINATE],
  ];
  return new Map(found.flatMap(([own, reason]) => own.map(({ place }) => [place, reason] as const)));
}
