// Columns that follow the order of the rows: clocks, depths, counts of objects, and labels of stretches.
import { sum } from '@core/arrays';
import { oncePer } from '@core/once-per';
import { distinctOf, filled, median, sortedOf, type Measure } from './measures';
import { ALONG } from './names';

const FIRST_ROWS = 2000;
/** Sorted ages rise in even steps too, but there are only so many. */
const MIN_UNNAMED_STEPS = 120;
/** The share of the steps that must be alike. A logger skips now and then. */
const STEADY = 0.85;
const MAX_LABELS = 30;

/** How a column moves down the rows: where it changes, its steps up, and where it starts again. */
const movesOf = oncePer(({ values }: Measure) => {
  const [rows, steps, restarts]: number[][] = [[], [], []];
  let last = NaN;
  for (let row = 0; row < Math.min(values.length, FIRST_ROWS); row++) {
    if (Number.isNaN(values[row])) continue;
    if (values[row] > last) steps.push(values[row] - last);
    if (values[row] < last) restarts.push(row);
    if (values[row] > last || values[row] < last) rows.push(row);
    last = values[row];
  }
  return { rows, steps, restarts };
});

function areSteady(values: number[]): boolean {
  const usual = median(values);
  return values.filter((value) => Math.abs(value - usual) < 0.05 * usual).length >= STEADY * values.length;
}

const gapsIn = (rows: number[]): number[] => rows.slice(1).map((row, i) => row - rows[i]);

/** Few columns do, and the others are spared the listing of their moves. */
function mostlyRises(values: Float64Array): boolean {
  let ups = 0;
  let downs = 0;
  for (let row = 0, last = NaN; row < Math.min(values.length, FIRST_ROWS); row++) {
    ups += Number(values[row] > last);
    downs += Number(values[row] < last);
    if (!Number.isNaN(values[row])) last = values[row];
  }
  return ups >= 10 && ups >= 2.5 * downs;
}

/** Whether it goes up in even steps at even intervals. Under a name such as "time" it need only go up. */
function isTicking(measure: Measure): boolean {
  if (!mostlyRises(measure.values)) return false;
  const { rows, steps, restarts } = movesOf(measure);
  if (ALONG.test(measure.words)) return areSteady(steps) || steps.length >= 20 * restarts.length;
  return areSteady(steps) && areSteady(gapsIn(rows));
}

/** The columns that go up by one only where the clock starts again, as the day does for the hour. */
function countersOf(clock: Measure, measures: Measure[]): Measure[] {
  const restarts = new Set(movesOf(clock).restarts);
  return (restarts.size > 0 ? measures : []).filter((other) => {
    const { rows, steps } = movesOf(other);
    return steps.length > 0 && steps.every((step) => step === 1) && rows.every((row) => restarts.has(row));
  });
}

/** Ticking columns that have a clock's name, or its place at the table's start, or rounds that are counted or uneven. */
export function clocksAmong(measures: Measure[]): Measure[] {
  const isClock = (own: Measure): boolean => {
    const { steps, restarts } = movesOf(own);
    if (ALONG.test(own.words) || (own === measures[0] && steps.length > MIN_UNNAMED_STEPS * (restarts.length + 1)))
      return true;
    const startsAlike = restarts.length >= 2 && restarts.every((row) => own.values[row] === own.values[restarts[0]]);
    return startsAlike && (countersOf(own, measures).length > 0 || new Set(gapsIn(restarts)).size > 2);
  };
  const clocks = new Set(measures.filter(isTicking).filter(isClock));
  for (const clock of clocks) for (const counter of countersOf(clock, measures)) clocks.add(counter);
  return [...clocks];
}

/** Whether the rows are numbered from the top, with a number repeated where rows are tied or belong together. */
export function isNumbering({ values, isWhole }: Measure): boolean {
  if (!isWhole || values[0] < 1 || values[0] > 2) return false;
  const first = filled(values.subarray(0, FIRST_ROWS));
  let [run, distinct] = [1, 1];
  for (let i = 1; i < first.length; i++) {
    const step = first[i] - first[i - 1];
    if (step !== 0 && step !== 1 && step !== run) return false;
    [run, distinct] = step === 0 ? [run + 1, distinct] : [1, distinct + 1];
  }
  return distinct >= Math.max(20, first.length / 3) && distinct < first.length;
}

/** A few codes, unlike the `others`, that each hold for many rows on end and then come back, as a core's layers do. */
export function labelsStretches(measure: Measure, others: Measure[]): boolean {
  const [sorted, distinct] = [sortedOf(measure), distinctOf(measure)];
  if (!measure.isWhole || distinct.length > MAX_LABELS || distinct[0] < 0 || distinct[0] > 1) return false;
  const { rows, restarts } = movesOf(measure);
  const shares = distinct.map((value) => (sorted.lastIndexOf(value) - sorted.indexOf(value) + 1) / sorted.length);
  const byChance = (1 - sum(shares.map((share) => share ** 2))) * Math.min(measure.values.length, FIRST_ROWS);
  const finer = others.filter((own) => distinctOf(own).length > 3 * distinct.length);
  return restarts.length >= 3 && rows.length < byChance / 3 && 2 * finer.length > others.length;
}
