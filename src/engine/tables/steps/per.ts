// One row for each customer or subject: how often, how much, how lately, and of what kind.
import { range, sum } from '@core/arrays';
import type { Job } from '@core/job';
import { warning, type Note } from '@shared/note';
import type { ColumnSpec } from '@shared/tables/columns';
import type { Input, StepOf } from '@shared/tables/steps';
import { count, counted } from '@shared/wording/format';
import { inQuotes, quotedList } from '@shared/wording/steps';
import { measuresOf } from '../columns/measures';
import { whereAndWhen } from '../columns/where-when';
import { findColumns } from '../find-columns';
import type { Frame } from '../frame';
import type { Purpose } from '../reading/column';
import { datesOf, holdsDates, isoDate, referenceDay, type Dates } from './dates';
import {
  checkSpread,
  commonestKeys,
  constantKeys,
  extremesOf,
  groupBy,
  inNaturalOrder,
  isConstantWithin,
  levelsIn,
  totalsOf,
  type Grouping,
} from './grouping';
import { keyFinder, keysOf } from './keys';
import { amountColumn, effect, keyColumn, reshaped, type Made } from './made';
import { amountsOf, asAmount, checkHeadings, inputNotes, inputsFor, namesIn, placeNamed, type Stage } from './stage';

type Per = StepOf<'per'>;

/** Counts and totals of periods that differ by more than this factor are not comparable. Months differ by less. */
const LIKE_PERIODS = 1.15;

const clustered = (reason: string): Purpose => ({ role: 'feature', reason });
const describing = (reason: string): Purpose => ({ role: 'describing', reason });

export const isMeasurement = ({ role, type }: ColumnSpec): boolean =>
  (type === 'number' || type === 'scale') && role === 'feature';

/** The places of the columns that are worth adding up. Years and coordinates are not, though they describe. */
function amountPlaces(frame: Frame, specs: ColumnSpec[]): Set<number> {
  const numbers = specs.filter(
    ({ role, type, place }) => role === 'describing' && type === 'number' && frame.columns[place].values,
  );
  const places = numbers.map(({ place }) => place);
  const placed = whereAndWhen(
    measuresOf(
      frame,
      places,
      specs.map(({ missingCodes }) => missingCodes),
    ),
  );
  return new Set([
    ...specs.filter(isMeasurement).map(({ place }) => place),
    ...places.filter((place) => !placed.has(place)),
  ]);
}

/** Every column that is summed up, with its type as the step will treat it. */
async function inputsOf(job: Job, frame: Frame, step: Per, specs: ColumnSpec[], groups: Grouping): Promise<Input[]> {
  const [inputs, amounts] = [[] as Input[], amountPlaces(frame, specs)];
  const names = frame.columns.map(({ name }) => name);
  for (const [place, input] of inputsFor(frame, names, specs, step.inputs).entries()) {
    const [column, spec] = [frame.columns[place], specs[place]];
    if (column.name === step.key || column.kind === 'empty') continue;
    const other = (type: Input['type']): Input => ({ name: column.name, type, missingCodes: [], levels: null });
    const isDate = holdsDates(column);
    if (spec.role === 'teaching') inputs.push(other('category'));
    else if (step.amounts ? step.amounts.includes(column.name) : amounts.has(place) && !isDate)
      inputs.push(asAmount(frame, input));
    else if (isDate) inputs.push(other('date'));
    else if (spec.type === 'category' || spec.type === 'flag' || spec.type === 'scale') inputs.push(other('category'));
    // A word may be given on one row alone, but a number with gaps is a measurement.
    else if (constantKeys(await keysOf(job, frame, place), groups)?.areSparse === false) inputs.push(other('category'));
  }
  return inputs;
}

const isAmount = ({ type }: Input): boolean => type !== 'date' && type !== 'category';

async function datesIn(job: Job, frame: Frame, inputs: Input[], { dateOrder }: Per): Promise<Map<Input, Dates>> {
  const dates = new Map<Input, Dates>();
  for (const input of inputs.filter(({ type }) => type === 'date'))
    dates.set(input, await datesOf(job, frame, placeNamed(frame, input.name), dateOrder));
  return dates;
}

/** The latest of all the dates, and how many days the shortest column of them covers. Any longer may be of births. */
function periodOf(dates: Map<Input, Dates>): { latest: number; days: number | null } {
  const extents = [...dates.values()].filter(({ min, max }) => min <= max);
  return {
    latest: Math.max(...extents.map(({ max }) => max)),
    days: extents.length > 0 ? Math.min(...extents.map(({ min, max }) => max - min + 1)) : null,
  };
}

function amountFields(frame: Frame, input: Input, groups: Grouping, step: Per): Made[] {
  const [{ name }, { sums, counts }] = [input, totalsOf(amountsOf(frame, input), groups.groupOf, groups.sizes.length)];
  const like = { ...frame.columns[placeNamed(frame, name)], code: null };
  const means = sums.map((total, group) => total / counts[group]);
  if (step.constants.includes(name))
    return [amountColumn(name, means, describing('it is the same on all of the records that were joined'), like)];
  const use = step.describing.includes(name)
    ? describing('it is the mean of a column that only described')
    : clustered('it holds a mean of the records that were joined');
  const mean = amountColumn(`mean ${name}`, means, use, like);
  const totals = sums.map((total, group) => (counts[group] > 0 ? total : NaN));
  const purpose = describing('it follows from the number of records and the mean');
  return input.levels ? [mean] : [amountColumn(`total ${name}`, totals, purpose, like), mean];
}

function dateFields(name: string, { days }: Dates, groups: Grouping, reference: number): Made[] {
  const { lows, highs } = extremesOf(days, groups);
  const since = (own: Float64Array): Float64Array => own.map((day) => reference - day);
  return [
    amountColumn(`days since first ${name}`, since(lows), describing('it says how long ago the records began')),
    amountColumn(`days since last ${name}`, since(highs), clustered('it says how recent the last record is')),
  ];
}

async function shareFields(job: Job, frame: Frame, name: string, levels: string[], groups: Grouping): Promise<Made[]> {
  const [{ list, codes }, { groupOf, sizes }] = [await keysOf(job, frame, placeNamed(frame, name)), groups];
  const levelOf = list.map(keyFinder(levels));
  const [shares, filled] = [levels.map(() => new Float64Array(sizes.length)), new Float64Array(sizes.length)];
  for (let row = 0; row < codes.length; row++) {
    if (groupOf[row] < 0 || list[codes[row]].isGap) continue;
    filled[groupOf[row]]++;
    if (levelOf[codes[row]] >= 0) shares[levelOf[codes[row]]][groupOf[row]]++;
  }
  return levels.map((level, i) =>
    amountColumn(
      `share of ${name} ${level}`,
      shares[i].map((rows, group) => rows / filled[group]),
      clustered('it holds the share of one level'),
    ),
  );
}

function periodNotes(then: number | null, now: number | null): Note[] {
  if (then === null || now === null || Math.max(then / now, now / then) <= LIKE_PERIODS) return [];
  const message = `This table covers ${counted(now, 'day')}, and the model's covered ${count(then)}. Counts, totals and days depend on the period, so rows may be placed in other groups for that reason alone.`;
  return [warning('other-period', message)];
}

export const per: Stage<'per'> = {
  async settle(job, frame, asked, specs) {
    const [key] = namesIn(frame, [asked.key]);
    const [amounts, shares] = [asked.amounts && namesIn(frame, asked.amounts), namesIn(frame, asked.shares)];
    const [step, groups] = [{ ...asked, key, amounts, shares }, await groupBy(job, frame, key)];
    const inputs = await inputsOf(job, frame, step, specs, groups);
    const repeats = sum(groups.sizes) >= 1.5 * groups.sizes.length;
    const constants = inputs.filter(
      (input) => repeats && isAmount(input) && isConstantWithin(amountsOf(frame, input), groups),
    );
    const levels: string[][] = [];
    for (const name of shares) {
      const place = placeNamed(frame, name);
      const found = levelsIn(await keysOf(job, frame, place));
      checkSpread(name, levels.flat().length + found.length, groups.sizes.length, frame);
      checkHeadings(name, found, step.namesColumns);
      levels.push(inNaturalOrder(found, specs[place].levels));
    }
    const dates = await datesIn(job, frame, inputs, step);
    return {
      ...step,
      inputs,
      levels,
      constants: constants.map(({ name }) => name),
      describing: amounts
        ? []
        : inputs
            .filter((input) => isAmount(input) && !isMeasurement(specs[placeNamed(frame, input.name)]))
            .map(({ name }) => name),
      dateOrder: [...dates.values()].find(({ order }) => order)?.order ?? null,
      asOf: dates.size > 0 ? step.asOf : null,
      days: periodOf(dates).days,
    };
  },

  async apply(job, frame, step) {
    const groups = await groupBy(job, frame, step.key);
    const { sizes, groupOf } = groups;
    // A later file may lack a column that only described.
    const places = findColumns(
      frame,
      step.inputs.map(({ name }) => name),
    );
    const inputs = step.inputs.filter((_, i) => places[i] >= 0);
    const dates = await datesIn(job, frame, inputs, step);
    const period = periodOf(dates);
    const reference = referenceDay(step.asOf, period.latest);
    const fields = [
      groups.key,
      amountColumn('number of records', sizes.slice(), clustered('it counts the records that were joined')),
    ];
    for (const input of inputs) {
      await job.pause();
      const [own, place] = [dates.get(input), placeNamed(frame, input.name)];
      // A step of a scale that never changes stays the word that it was.
      const isWord = input.levels !== null && step.constants.includes(input.name);
      if (own) fields.push(...dateFields(input.name, own, groups, reference));
      else if (isAmount(input) && !isWord) fields.push(...amountFields(frame, input, groups, step));
      else {
        const keys = commonestKeys(await keysOf(job, frame, place), groupOf, sizes.length);
        fields.push(keyColumn(input.name, keys, frame.columns[place], ALONGSIDE));
      }
    }
    for (const [i, name] of step.shares.entries()) {
      checkSpread(name, fields.length + step.levels[i].length, sizes.length, frame);
      fields.push(...(await shareFields(job, frame, name, step.levels[i], groups)));
    }
    const used = new Set([...places, ...findColumns(frame, [step.key, ...step.shares])]);
    const message = [
      `${counted(sum(sizes), 'row')} became ${count(sizes.length)}, one for each ${inQuotes(step.key)}.`,
      Number.isFinite(reference) && `Days are counted back from ${isoDate(reference)}.`,
      droppedText(frame, used),
    ];
    return reshaped(frame, fields, groups.ids, groupOf, [
      effect(message.filter(Boolean).join(' ')),
      ...groups.notes,
      ...[...dates.values()].flatMap(({ notes }) => notes),
      ...periodNotes(step.days, period.days),
      ...inputNotes(frame, inputs),
    ]);
  },
};

/** For a column that comes along with its key. It describes if it can, and is not clustered unasked. */
export const ALONGSIDE: Purpose = { role: 'aside', reason: 'it came along with the records that were joined' };

export function droppedText({ columns }: Frame, used: Set<number>): string {
  const names = range(columns.length).flatMap((place) => (used.has(place) ? [] : [columns[place].name]));
  return names.length > 0 ? `Not carried over: ${quotedList(names)}.` : '';
}
