// Rows gathered by a key, and what is worked out for each group.
import { cached, indicesWhere } from '@core/arrays';
import { levelKey } from '@core/features/level-key';
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { LIMITS } from '@shared/limits';
import { change, type Note } from '@shared/note';
import { oncePer } from '@core/once-per';
import { count, counted, wasOrWere } from '@shared/wording/format';
import { inQuotes } from '@shared/wording/steps';
import { remember } from '../../remember';
import type { Frame } from '../frame';
import { monthOf, readDate } from './dates';
import { keyCounts, keysOf, type Key, type Keys } from './keys';
import { keyColumn, type Made } from './made';
import { placeNamed } from './stage';

export interface Grouping {
  /** Each row's group, or -1. */
  groupOf: Int32Array;
  sizes: Float64Array;
  /** Each group's identity: the place of its key among those of the unfiltered table. */
  ids: Uint32Array;
  key: Made;
  notes: Note[];
}

function lookedUp(table: Int32Array, codes: Uint32Array): Int32Array {
  const found = new Int32Array(codes.length);
  for (let row = 0; row < codes.length; row++) found[row] = table[codes[row]];
  return found;
}

const groupingsOf = oncePer((frame: Frame) =>
  remember(
    1,
    (_: Job, name: string) => name,
    (job, name) => grouped(job, frame, name),
  ),
);

/** The groups are in the order in which the file first has their keys. An offer, settling and applying all ask for the same. */
export const groupBy = (job: Job, frame: Frame, name: string): Promise<Grouping> => groupingsOf(frame)(job, name);

async function grouped(job: Job, frame: Frame, name: string): Promise<Grouping> {
  const place = placeNamed(frame, name);
  const [{ list, codes }, skipped] = [await keysOf(job, frame, place), new Set([...frame.asides, ...frame.leftOut])];
  const counts = keyCounts({ list, codes });
  for (const row of skipped) counts[codes[row]]--;
  const kept = indicesWhere(list.length, (code) => counts[code] > 0 && !list[code].isGap);
  if (kept.length === 0)
    throw new InputError('no-rows-kept', `${inQuotes(name)} is empty, so it cannot tell the rows apart.`);
  const groupOfCode = new Int32Array(list.length).fill(-1);
  kept.forEach((code, group) => (groupOfCode[code] = group));
  const groupOf = lookedUp(groupOfCode, codes);
  for (const row of skipped) groupOf[row] = -1;
  const keyless = counts.reduce((total, rows, code) => total + (list[code].isGap ? rows : 0), 0);
  const [column, byHand] = [frame.columns[place], frame.leftOut.length];
  return {
    groupOf,
    sizes: Float64Array.from(kept, (code) => counts[code]),
    ids: kept.map((code) => code - 1),
    key: keyColumn(column.name, { list, codes: kept }, column, { role: 'rowName', reason: 'it names the rows' }),
    notes: [
      keyless > 0 &&
        change('no-key', `${counted(keyless, 'row')} with no ${inQuotes(name)} ${wasOrWere(keyless)} left out.`),
      byHand > 0 &&
        change(
          'rows-excluded',
          `${counted(byHand, 'row')} of the file ${wasOrWere(byHand)} left out by choice.`,
          'left-out',
        ),
    ].filter((note) => note !== false),
  };
}

/** Each group's sum and number of values. They lie side by side, since rows come in no order and each jump is a wait for memory. */
export function totalsOf(
  values: Float64Array,
  groupOf: Int32Array,
  groups: number,
): Record<'sums' | 'counts', Float64Array> {
  const pairs = new Float64Array(2 * groups);
  for (let row = 0; row < values.length; row++) {
    if (groupOf[row] < 0 || Number.isNaN(values[row])) continue;
    pairs[2 * groupOf[row]] += values[row];
    pairs[2 * groupOf[row] + 1]++;
  }
  return { sums: everyOther(pairs, 0), counts: everyOther(pairs, 1) };
}

/** Infinite for a group with no values. */
export function extremesOf(values: Float64Array, { groupOf, sizes }: Grouping): Record<'lows' | 'highs', Float64Array> {
  const pairs = new Float64Array(2 * sizes.length).fill(Infinity);
  lowerPairs(pairs, values, groupOf);
  return { lows: everyOther(pairs, 0), highs: everyOther(pairs, 1).map((low) => -low) };
}

/** Keeps each group's lowest value beside its lowest negated value. */
function lowerPairs(pairs: Float64Array, values: Float64Array, groupOf: Int32Array): void {
  for (let row = 0; row < values.length; row++) {
    const at = 2 * groupOf[row];
    if (at < 0) continue;
    if (values[row] < pairs[at]) pairs[at] = values[row];
    if (-values[row] < pairs[at + 1]) pairs[at + 1] = -values[row];
  }
}

function everyOther(pairs: Float64Array, first: number): Float64Array {
  const own = new Float64Array(pairs.length / 2);
  for (let i = 0; i < own.length; i++) own[i] = pairs[2 * i + first];
  return own;
}

/** Whether no group has two different values. It ends at the first that has, which is soon for most columns. */
export function isConstantWithin(values: Float64Array, { groupOf, sizes }: Grouping): boolean {
  const firsts = new Float64Array(sizes.length).fill(NaN);
  for (let row = 0; row < values.length; row++) {
    if (groupOf[row] < 0 || Number.isNaN(values[row])) continue;
    if (Number.isNaN(firsts[groupOf[row]])) firsts[groupOf[row]] = values[row];
    else if (firsts[groupOf[row]] !== values[row]) return false;
  }
  return true;
}

/** Each group's one key, or null if any group has two. They are sparse if a group has its number on half its rows or fewer. */
export function constantKeys(
  { list, codes }: Keys,
  { groupOf, sizes }: Grouping,
): (Keys & { areSparse: boolean }) | null {
  const [own, numbers] = [new Uint32Array(sizes.length), new Uint32Array(sizes.length)];
  for (let row = 0; row < codes.length; row++) {
    const [group, code] = [groupOf[row], codes[row]];
    if (group < 0 || list[code].isGap) continue;
    if (own[group] && own[group] !== code) return null;
    own[group] = code;
    if (!Number.isNaN(list[code].value)) numbers[group]++;
  }
  return { list, codes: own, areSparse: numbers.some((rows, group) => rows > 0 && 2 * rows <= sizes[group]) };
}

/** The codes sorted by their groups, with where each group's codes end. */
function sortedByGroup(
  codes: Uint32Array,
  groupOf: Int32Array,
  groups: number,
): Record<'sorted' | 'ends', Uint32Array> {
  const [sorted, ends] = [new Uint32Array(codes.length), new Uint32Array(groups + 1)];
  for (let row = 0; row < codes.length; row++) if (groupOf[row] >= 0) ends[groupOf[row] + 1]++;
  for (let group = 1; group < groups; group++) ends[group] += ends[group - 1];
  for (let row = 0; row < codes.length; row++) if (groupOf[row] >= 0) sorted[ends[groupOf[row]]++] = codes[row];
  return { sorted, ends };
}

function countPairs(counts: Uint32Array, codes: Uint32Array, groupOf: Int32Array, keys: number): void {
  for (let row = 0; row < codes.length; row++) if (groupOf[row] >= 0) counts[groupOf[row] * keys + codes[row]]++;
}

type CountOf = (group: number, code: number, times: number) => void;

/** Tells how often each group holds each of its keys. A table of counts is quickest, where it is no larger than the rows. */
function forCounts({ list, codes }: Keys, groupOf: Int32Array, groups: number, tell: CountOf): void {
  if (groups * list.length <= codes.length) {
    const counts = new Uint32Array(groups * list.length);
    countPairs(counts, codes, groupOf, list.length);
    for (let group = 0, at = 0; group < groups; group++)
      for (let code = 0; code < list.length; code++, at++) if (counts[at] > 0) tell(group, code, counts[at]);
    return;
  }
  const [{ sorted, ends }, counts] = [sortedByGroup(codes, groupOf, groups), new Uint32Array(list.length)];
  for (let group = 0, start = 0; group < groups; start = ends[group++]) {
    for (let at = start; at < ends[group]; at++) counts[sorted[at]]++;
    for (let at = start; at < ends[group]; counts[sorted[at++]] = 0)
      if (counts[sorted[at]] > 0) tell(group, sorted[at], counts[sorted[at]]);
  }
}

/** Each group's commonest key. Of two as common, it is the first in the alphabet, whatever the order of the rows. */
export function commonestKeys(keys: Keys, groupOf: Int32Array, groups: number): Keys {
  const [{ list }, own, most] = [keys, new Uint32Array(groups), new Uint32Array(groups)];
  forCounts(keys, groupOf, groups, (group, code, times) => {
    if (times < most[group] || list[code].isGap) return;
    if (times > most[group] || list[code].cell < list[own[group]].cell) own[group] = code;
    most[group] = times;
  });
  return { list, codes: own };
}

const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'];

/** Each is tried in turn, and the first that ranks all the levels apart is taken. */
const RANKINGS: ((key: Key) => number)[] = [
  ({ value }) => value,
  ({ cell }) => readDate(String(cell))[0],
  ({ cell }) => readDate(String(cell))[1],
  ({ cell }) => (/^\p{L}+\.?$/u.test(String(cell)) && monthOf(String(cell))) || NaN,
  ({ cell }) => WEEKDAYS.indexOf(String(cell).slice(0, 3).toLowerCase()) + 1 || NaN,
  // Such as 0.5h, 2h and 12h, which differ only in their number.
  ({ cell }) => Number(/^-?\d+(\.\d+)?/.exec(String(cell))?.[0]),
];

/** The levels that rows hold, as they first come. Spellings that differ only in case or spacing are one level. */
export function levelsIn(keys: Keys): Key[] {
  const [counts, levels] = [keyCounts(keys), new Map<string | number, Key>()];
  keys.list.forEach((key, code) => {
    if (counts[code] === 0 || key.isGap) return;
    cached(levels, Number.isNaN(key.value) ? levelKey(String(key.cell)) : key.value, () => key);
  });
  return [...levels.values()];
}

/** Their names in their natural order: by a scale, by size, by date, or else by the alphabet with numbers by size. */
export function inNaturalOrder(levels: Key[], scale: string[] | null): string[] {
  const onScale = ({ cell }: Key): number => (scale ?? []).map(levelKey).indexOf(levelKey(String(cell))) + 1 || NaN;
  const units = new Set(levels.map(({ cell }) => String(cell).replace(/^-?[\d.]+/, '')));
  const ranks = [onScale, ...RANKINGS.slice(0, units.size > 1 ? -1 : undefined)]
    .map((rank) => levels.map(rank))
    .find((own) => own.every(Number.isFinite) && new Set(own).size === own.length);
  const { compare } = new Intl.Collator('en', { numeric: true });
  return levels
    .map(({ cell }, i) => ({ name: String(cell), rank: ranks?.[i] ?? 0 }))
    .sort((a, b) => a.rank - b.rank || compare(a.name, b.name))
    .map(({ name }) => name);
}

/** A table may grow to this many cells, or to so many for each of the rows that it is made from. */
const [ANY_CELLS, CELLS_PER_ROW] = [10_000_000, 100];

/** Call before the memory is taken. */
export function checkSpread(name: string, columns: number, rows: number, { rows: from }: Frame): void {
  const cause = `A column for each value of ${inQuotes(name)} would give`;
  const mend = 'Keep fewer rows first, or choose a column with fewer values.';
  if (columns > LIMITS.columns)
    throw new InputError(
      'too-large',
      `${cause} ${count(columns)} columns, and the limit is ${count(LIMITS.columns)}. ${mend}`,
    );
  const most = Math.min(LIMITS.cells, Math.max(ANY_CELLS, CELLS_PER_ROW * from));
  if (columns * rows > most)
    throw new InputError(
      'too-large',
      `${cause} ${count(columns * rows)} cells, and the limit for ${counted(from, 'row')} is ${count(most)}. ${mend}`,
    );
}
