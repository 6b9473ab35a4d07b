// The steps that a table shows a need for. Nothing is changed until the user takes one.
import { range, sum } from '@core/arrays';
import type { Job } from '@core/job';
import { change, fact, warning, type Note } from '@shared/note';
import type { ColumnSpec } from '@shared/tables/columns';
import type { TableRecipe } from '@shared/tables/recipe';
import { stepFrom, type AskedStep, type StepKind } from '@shared/tables/steps';
import { count, counted, percent, shortened } from '@shared/wording/format';
import { inQuotes, quotedList } from '@shared/wording/steps';
import { nounFrom, type Noun } from '@shared/wording/terms';
import { anyOf, IDENTIFIER, NUMBERED_UNIT, wordsOf } from '../columns/names';
import { isPlainNoun } from '../columns/word-classes';
import type { Frame } from '../frame';
import type { Column } from '../reading/column';
import { MAX_WORDS } from '../reading/column-builder';
import { isUnit } from '../reading/marked';
import { suggestColumns } from '../roles';
import { holdsDates } from './dates';
import { groupBy, type Grouping } from './grouping';
import { headLines } from './head-lines';
import { keysOf } from './keys';
import { hasStepsOf } from './model-steps';
import { isMeasurement } from './per';
import { NAMED_REPLICATE, replicateSets } from './replicates';
import { batteryOf, straightLiners } from './survey';

/** Those whom a table is likely to be about, in preference to their orders, products and shops. */
const SUBJECT = new RegExp(
  `^(${anyOf(`customer cust client user member account household patient subject subj participant respondent person student
    employee donor player visitor shopper buyer guest animal mouse`)})(?: ?(?:id|code|key|no|nr|num|number|name|unique id))?$`,
);
const FULL_WORDS: Partial<Record<string, string>> = { cust: 'customer', subj: 'subject' };

const MIN_KEYS = 8;
/** With no name to go by, it takes this many codes beside a column of dates. */
const MIN_CODES = 50;
const MIN_REPEATS = 1.5;
const SAMPLED_KEYS = 200;
/** A grid of keys and levels is at least this full, and hardly any of its cells comes twice. */
const [MIN_FILL, MIN_UNIQUE] = [0.6, 0.98];
/** Rows with more measurements than this are worth clustering as they stand, unless they are of one subject. */
const MAX_LONG_VALUES = 7;
const MAX_OFFERS = 3;
const MAX_CANDIDATES = 4;
const MAX_HEAD_ROWS = 5;
const MIN_BATTERY = 6;
const MIN_STRAIGHT_SHARE = 0.02;

const offer = (label: string, step: AskedStep) => ({ label, leaveOut: [], codes: [], step: stepFrom(step) });

const subjectOf = ({ name }: Column): string | undefined => SUBJECT.exec(wordsOf(name))?.[1];
const isNamedId = ({ name }: Column): boolean => IDENTIFIER.test(wordsOf(name)) || NUMBERED_UNIT.test(wordsOf(name));

/** How surely its name says whose row it is: 2 for a subject's, 1 for any other identifier, or 0. */
export const keyRank = (column: Column): number => (subjectOf(column) ? 2 : Number(isNamedId(column)));

/** How many rows the first few values have each. It spares a table of distinct ids the full count. */
function repeatsOf({ values, texts }: Column): number {
  if (!values) return texts.size < MIN_KEYS ? 0 : sum([...texts.values()]) / texts.size;
  const first = new Set(values.subarray(0, SAMPLED_KEYS).filter(Number.isInteger));
  let rows = 0;
  for (let row = 0; row < values.length; row++) if (first.has(values[row])) rows++;
  return rows / (first.size || 1);
}

function hasAtMost(most: number, { values, texts, codes }: Column): boolean {
  // Only the first words are listed, and the rest are taken to come as often as they do.
  if (codes && texts.size >= MAX_WORDS / 2 && (texts.size * codes.length) / sum([...texts.values()]) > 2 * most)
    return false;
  const distinct = new Set<number>();
  for (let row = 0; values && row < values.length && distinct.size <= most; row++) distinct.add(values[row]);
  return distinct.size + texts.size <= most;
}

/** A column that, with the key, names each row once and leaves few combinations out. */
async function gridColumn(job: Job, frame: Frame, key: number, groups: Grouping, least: number): Promise<number> {
  const [rows, keys] = [sum(groups.sizes), groups.sizes.length];
  for (const [place, column] of frame.columns.entries()) {
    if (place === key || !hasAtMost(rows / keys / MIN_FILL + 1, column)) continue;
    const { list, codes } = await keysOf(job, frame, place);
    const isSeen = new Uint8Array(keys * list.length > 4 * frame.rows + 1e6 ? 0 : keys * list.length);
    const levels = new Set<number>();
    for (let row = 0; row < codes.length && isSeen.length > 0; row++) {
      if (groups.groupOf[row] < 0 || list[codes[row]].isGap) continue;
      isSeen[groups.groupOf[row] * list.length + codes[row]] = 1;
      levels.add(codes[row]);
    }
    const cells = sum(isSeen);
    if (levels.size >= least && cells >= MIN_UNIQUE * rows && cells >= MIN_FILL * keys * levels.size) return place;
  }
  return -1;
}

function nounsOf(column: Column): Noun {
  const word = subjectOf(column) ?? wordsOf(column.name).replace(/ (id|code|name|no|number)$/, '');
  const noun = subjectOf(column) || isPlainNoun(word) ? nounFrom(FULL_WORDS[word] ?? word) : null;
  return noun ?? { one: shortened(column.name, 30), many: `values of ${inQuotes(column.name)}` };
}

async function repeatedKeys(job: Job, frame: Frame, specs: ColumnSpec[]): Promise<Note[]> {
  const { columns } = frame;
  const candidates = range(columns.length)
    .filter((k) => (columns[k].kind === 'text' && specs[k].type !== 'scale') || keyRank(columns[k]) > 0)
    .filter((k) => repeatsOf(columns[k]) >= MIN_REPEATS)
    .sort((a, b) => keyRank(columns[b]) - keyRank(columns[a]) || columns[b].texts.size - columns[a].texts.size)
    .slice(0, MAX_CANDIDATES);
  // A table that has a row for each subject may well name their shop or their doctor again and again.
  if (columns.some((column, k) => subjectOf(column) && specs[k].role === 'rowName' && !candidates.includes(k)))
    return [];

  for (const place of candidates) {
    const column = columns[place];
    const [key, rank, { one, many }] = [column.name, keyRank(column), nounsOf(column)];
    const measures = specs.filter(isMeasurement).filter((spec) => spec.place !== place);
    const areCodes = [...column.texts.keys()].every((word) => /\d/.test(word)) && column.texts.size >= MIN_CODES;
    const isSubject = rank === 2 || wordsOf(key) === 'id';
    const isLedger = isSubject || ((rank === 1 || areCodes) && columns.some(holdsDates));
    const mayBeGrid = measures.length <= MAX_LONG_VALUES;
    if (rank < 2 && !mayBeGrid) continue;
    const groups = await groupBy(job, frame, key);
    const [rows, keys] = [sum(groups.sizes), groups.sizes.length];
    if (keys < MIN_KEYS || rows < MIN_REPEATS * keys) continue;

    const across = mayBeGrid ? await gridColumn(job, frame, place, groups, isSubject ? 2 : 3) : -1;
    const spread = measures
      .filter((spec) => across >= 0 && spec.place !== across)
      .map((spec) => columns[spec.place].name);
    const offers = spread.slice(0, MAX_OFFERS).map((value) => {
      const label =
        spread.length > 1
          ? `${shortened(value, 30)} by ${shortened(columns[across].name, 30)}`
          : `One row for each ${one}`;
      return offer(label, { kind: 'pivot', key, across: columns[across].name, values: [value] });
    });
    if (offers.length === 0 && !isLedger) continue;
    const how = offers.length > 0 ? `once for each ${inQuotes(columns[across].name)}` : `on ${counted(rows, 'row')}`;
    const message = `${count(keys)} ${many} repeat here, ${how}. These groups are of single rows, and not of ${many}.`;
    const [first, ...others] = offers.length > 0 ? offers : [offer(`One row for each ${one}`, { kind: 'per', key })];
    return [{ ...warning('long-format', message), ...(others.length > 0 ? { offers } : { offer: first }) }];
  }
  return [];
}

/** A line of words that runs through the columns of numbers says what kind each is, so the columns are the things. */
function sideways(frame: Frame): Note[] {
  const { columns, rows } = frame;
  const numeric = columns.filter(({ values }) => values);
  if (numeric.length < Math.max(MIN_KEYS, columns.length - 3) || columns[0].values || rows < 3) return [];
  const worded = numeric[0].unreadable.rows.slice(0, 1).filter((row) => row < MAX_HEAD_ROWS);
  const lines = [
    ...headLines(frame).map((line) => numeric.map(({ name }) => line.get(name) ?? '')),
    ...worded.map((row) => numeric.map(({ words, codes }) => words[(codes?.[row] ?? 0) - 1] ?? '')),
  ];
  const areKinds = (words: string[]): boolean =>
    words.every((word) => /\p{L}/u.test(word) && !isUnit(word.replace(/^[([]|[)\]]$/g, ''))) &&
    new Set(words).size > 1 &&
    new Set(words).size <= numeric.length / 3;
  if (!lines.some(areKinds)) return [];
  const message = `A line at the top sorts ${counted(numeric.length, 'column')} into kinds, so the columns may be the things to group, and not the rows.`;
  return [{ ...change('sideways', message), offer: offer('Turn columns into rows', { kind: 'transpose' }) }];
}

function replicates(frame: Frame): Note[] {
  const sets = replicateSets(frame, NAMED_REPLICATE);
  if (sets.length < 2) return [];
  const message = `${quotedList(sets[0].columns, 3)} look like replicates, as do the columns of ${counted(sets.length - 1, 'more set')}.`;
  return [{ ...fact('replicates', message), offer: offer('Average the replicates', { kind: 'average' }) }];
}

function straightLines(frame: Frame, specs: ColumnSpec[]): Note[] {
  const { items, amounts, ends } = batteryOf(frame, specs);
  // Counts start from 0, and a row of nothing but zeros is no carelessness.
  if (items.length < Math.max(MIN_BATTERY, amounts.length / 2) || ends[0] === 0 || ends[1] - ends[0] < 3) return [];
  const { length: rows } = straightLiners(frame, items);
  if (rows < Math.max(3, MIN_STRAIGHT_SHARE * frame.rows)) return [];
  const message = `${counted(rows, 'row')} (${percent(rows / frame.rows)}) gave one answer to all of ${counted(items.length, 'question')}, and were kept.`;
  return [{ ...fact('straight-liners', message), offer: offer('Leave them out', { kind: 'straight' }) }];
}

/** In the order of the columns' places, whatever the recipe's own. */
function specsByPlace(frame: Frame, { columns }: TableRecipe): ColumnSpec[] {
  const specs = suggestColumns(frame).specs.map((spec): ColumnSpec => ({ ...spec, role: 'ignored' }));
  for (const spec of columns) specs[spec.place] = spec;
  return specs;
}

export async function stepNotes(job: Job, frame: Frame, recipe: TableRecipe): Promise<Note[]> {
  const skipped = "The table already has the model's columns, so the model's steps were not taken again.";
  if (recipe.saved) return hasStepsOf(recipe.steps, recipe.saved) ? [] : [change('steps-skipped', skipped)];
  const isTaken = (...kinds: StepKind[]): boolean => recipe.steps.some(({ kind }) => kinds.includes(kind));
  const specs = specsByPlace(frame, recipe);
  return [
    ...(isTaken('per', 'pivot') ? [] : await repeatedKeys(job, frame, specs)),
    ...(frame.isReshaped ? [] : sideways(frame)),
    ...(isTaken('average') ? [] : replicates(frame)),
    ...(isTaken('straight', 'center', 'reverse') ? [] : straightLines(frame, specs)),
  ];
}
