// Blocks of like columns: one quantity in several samples, or at several times.
import { bestBy, cached, range, sum } from '@core/arrays';
import { oncePer } from '@core/once-per';
import type { Frame } from '../frame';
import { distinctOf, filled, median, rankCorrelation, type Measure } from './measures';

export interface Block {
  name: string;
  members: Measure[];
}

/** Columns whose names begin or end alike. */
interface Family extends Block {
  /** The words that the names share, and what each has besides. */
  stem: string[];
  tails: string[];
}

const [MIN_FAMILY, MIN_BLOCK] = [3, 4];
/** With no names to go by, or no likeness but of size, a block needs more columns. */
const MIN_DOUBTFUL_BLOCK = 6;
/** Wider tables are all of one kind, and nothing is gained by comparing their columns. */
const MAX_UNNAMED_COLUMNS = 200;
/** Like columns differ in size by at most this factor, as samples that were read to different depths do. */
const MAX_RATIO = 4;
const MIN_CORRELATION = 0.5;
/** A long block is judged by so many of its columns. */
const JUDGED = 24;

const tokensOf = oncePer(({ words }: Measure): string[] => words.match(/\d+|[^\d ]+/g) ?? []);
const sizeOf = oncePer(({ sample }: Measure): number => sum(filled(sample).map(Math.abs)) / filled(sample).length);
const haveOneSize = (a: number, b: number): boolean => a <= MAX_RATIO * b && b <= MAX_RATIO * a;

function someOf<Item>(items: Item[]): Item[] {
  const size = Math.min(items.length, JUDGED);
  return range(size).map((i) => items[Math.floor((i * items.length) / size)]);
}

const usualSize = (members: Measure[]): number => median(someOf(members).map(sizeOf));

export function areOfOneSize(members: Measure[]): boolean {
  const [judged, usual] = [someOf(members), usualSize(members)];
  return judged.filter((own) => haveOneSize(sizeOf(own), usual)).length >= 0.8 * judged.length;
}

const goTogether = (members: Measure[]): boolean =>
  median(someOf(range(members.length - 1)).map((i) => rankCorrelation(members[i], members[i + 1]))) >= MIN_CORRELATION;

const areAlike = (a: Measure, b: Measure): boolean =>
  haveOneSize(sizeOf(a), sizeOf(b)) && rankCorrelation(a, b) >= MIN_CORRELATION;

const FOLDERS = /^([^/\\]*[/\\]){3,}/;

/** The shared words as they are typed, or else the first and the last name. A path goes by its file's name. */
function nameOf({ columns }: Frame, members: Measure[], stem: string[] = []): string {
  const [first, last] = [members[0], members[members.length - 1]].map(
    ({ place }) => columns[place].code ?? columns[place].name,
  );
  const typed =
    /\p{L}{3}/u.test(stem.join(' ')) &&
    !FOLDERS.test(first) &&
    new RegExp(stem.join('[^\\p{L}\\d]*'), 'iu').exec(first);
  return typed
    ? typed[0].replace(/[\s._-]+\p{L}$/u, '')
    : `${first.replace(FOLDERS, '')} to ${last.replace(FOLDERS, '')}`;
}

/** Like sizes count for more than numbers, and so do names that are built alike. */
const meritOf = (members: Measure[]): number =>
  members.length *
  (areOfOneSize(members) ? 2.5 : 1) *
  (members.every((own) => tokensOf(own).length === tokensOf(members[0]).length) ? 1.8 : 1);

/** The largest come first, and no column is in two. */
export function familiesAmong(table: Frame, measures: Measure[]): Family[] {
  const groups = new Map<string, { stem: string[]; isStart: boolean; members: Measure[] }>();
  for (const measure of measures) {
    const tokens = tokensOf(measure);
    const join = (stem: string[], isStart: boolean): number =>
      cached(groups, `${isStart} ${stem.join(' ')}`, () => ({ stem, isStart, members: [] as Measure[] })).members.push(
        measure,
      );
    const hasWords = /\p{L}/u.test(measure.words);
    if (!hasWords) join([], true);
    for (let length = 1; hasWords && length < tokens.length; length++) {
      join(tokens.slice(0, length), true);
      // An ending such as "A1" names the sample, and not what was measured in it.
      if (!/\d/.test(tokens[tokens.length - 1])) join(tokens.slice(-length), false);
    }
  }
  const ranked = [...groups.values()]
    .filter(({ members }) => members.length >= MIN_FAMILY)
    // An ending such as "(mm)" is a unit, and only says much if nearly every column has it, as in "0h" to "24h".
    .filter(
      ({ stem, isStart, members }) => isStart || stem.join('').length > 2 || members.length > 0.75 * measures.length,
    )
    .map((group) => ({ ...group, score: meritOf(group.members) }))
    .sort((a, b) => b.score - a.score || b.stem.length - a.stem.length);
  const taken = new Set<Measure>();
  return ranked.flatMap(({ stem, isStart, members }) => {
    if (members.some((own) => taken.has(own))) return [];
    for (const own of members) taken.add(own);
    const tails = members
      .map(tokensOf)
      .map((own) => (isStart ? own.slice(stem.length) : own.slice(0, -stem.length)).join(' '));
    return [{ name: nameOf(table, members, stem), stem, tails, members }];
  });
}

const finenessOf = ({ members }: Block): number => median(someOf(members).map((own) => distinctOf(own).length));

/** Some of two families' columns for the same samples, or null if they are not of the same samples. */
function pairsOf(other: Family, best: Family): Measure[][] | null {
  const pairs = someOf(range(other.tails.length)).flatMap((i) => {
    const at = best.tails.indexOf(other.tails[i]);
    return at < 0 ? [] : [[other.members[i], best.members[at]]];
  });
  return pairs.length >= 0.8 * Math.min(JUDGED, other.tails.length) ? pairs : null;
}

/** Whether a family is another reading of the same samples: counts behind intensities, or raw values behind scaled ones. */
function isRival(other: Family, best: Family): boolean {
  const pairs = other !== best && pairsOf(other, best);
  if (!pairs) return false;
  const holds = (a: Family, b: Family): boolean => b.stem.every((word) => a.stem.includes(word));
  if (holds(other, best) || holds(best, other)) return true;
  if (haveOneSize(usualSize(other.members), usualSize(best.members))) return false;
  return (
    2 * finenessOf(other) < finenessOf(best) || median(pairs.map(([a, b]) => rankCorrelation(a, b))) >= MIN_CORRELATION
  );
}

/**
 * The longest run of neighbours that are alike, whatever their names, if it is most of the table. A run within a family
 * takes all of it, since the hours of a night belong with those of the day.
 */
function unnamedBlock(measures: Measure[], families: Family[]): Measure[] {
  if (measures.length > MAX_UNNAMED_COLUMNS) return [];
  const runs: Measure[][] = [[]];
  measures.forEach((own, i) => (i > 0 && areAlike(own, measures[i - 1]) ? runs.at(-1)?.push(own) : runs.push([own])));
  const longest = bestBy(runs, ({ length }) => length);
  // Samples are all but equal in their order of rows, where the parts of a body only go together.
  const areClose = (): boolean => median(longest.slice(1).map((own, i) => rankCorrelation(own, longest[i]))) >= 0.8;
  const least = longest.every(({ words }) => /\d/.test(words)) ? MIN_BLOCK : MIN_DOUBTFUL_BLOCK;
  return longest.length >= least && 2 * longest.length > measures.length && areOfOneSize(longest) && areClose()
    ? (families.find(({ members }) => longest.every((own) => members.includes(own)))?.members ?? longest)
    : [];
}

/** The block that the table is about, if blocks are most of it. The other columns then annotate the rows. */
export function likeliestBlock(table: Frame, measures: Measure[], families: Family[]): Block | null {
  const isNearlyAll = ({ length }: Measure[]): boolean =>
    length >= Math.max(MIN_DOUBTFUL_BLOCK, 0.75 * measures.length);
  const blocks = families.filter(
    ({ members }) => areOfOneSize(members) && (isNearlyAll(members) || goTogether(members)),
  );
  const finest = Math.max(...blocks.map(finenessOf));
  // Programs write their most worked figures last.
  const best = blocks
    .filter((own) => 3 * finenessOf(own) >= finest)
    .sort((a, b) => b.members.length - a.members.length || b.members[0].place - a.members[0].place)
    .at(0);
  const rivals = new Set(families.flatMap((own) => (best && isRival(own, best) ? own.members : [])));
  // A table that reads its samples in several ways has them all in each block, so a block of anything else is of notes.
  const ofSamples = best && rivals.size > 0 ? blocks.filter((own) => pairsOf(own, best)) : blocks;
  const named = ofSamples.flatMap(({ members }) => members).filter((own) => !rivals.has(own));
  const core =
    named.length >= MIN_BLOCK && 2 * (named.length + rivals.size) > measures.length
      ? named
      : unnamedBlock(measures, families);
  if (core.length === 0) return null;
  const [inCore, judged] = [new Set(core), someOf(core)];
  // Where the block's own columns do not go together, as genes do not, their size is all that they share.
  const [isLoose, size] = [!goTogether(core), usualSize(core)];
  const belongs = (own: Measure): boolean =>
    isLoose ? haveOneSize(sizeOf(own), size) : judged.some((other) => areAlike(own, other));
  const members = measures.filter((own) => inCore.has(own) || (!rivals.has(own) && belongs(own)));
  return { name: best?.members.length === members.length ? best.name : nameOf(table, members), members };
}
