// What sets a group's members apart from all the rows, as a question and its answer.
import { bestBy, range, sum } from '@core/arrays';
import { sortOrder } from '@core/data/sort-order';
import { oncePer } from '@core/once-per';
import type { Amounts, ColumnProfile, Level, Profiles } from '../tables/profiles';
import { alike, count, isolated, percent, quoted } from './format';

export interface Trait {
  column: ColumnProfile;
  /** How far the members lie from all the other rows, in deviations of the column. */
  size: number;
  isHigher: boolean;
  /** The column's whole name, or the user's label for it. */
  question: string;
  /** Such as "much higher", "1 or more" or a quoted level. */
  answer: string;
  measure: 'mean' | 'median' | 'share';
  /** Among the members, and among all rows. */
  own: string;
  overall: string;
  /** How many members have a value. */
  base: number;
  /** How a name for the group would put it, or null if it would not read as a name, or holds for too few members. */
  epithet: string | null;
}

type Finding = Omit<Trait, 'column' | 'question' | 'base'>;

/** In deviations. Less than this is not worth a word. */
const MIN_SIZE = 0.35;
/** In deviations. Less than this is "slightly", and too little to name a group after. */
const CLEAR_SIZE = 0.7;
const MIN_SHARE_GAP = 0.08;
const SELDOM = 0.1;
const MAX_COUNT_LEVELS = 4;

/** A small count, such as of children at home, is told by who has any. */
export const isToldByAny = ({ form, levels }: Pick<ColumnProfile, 'form' | 'levels'>): boolean =>
  form === 'number' && levels?.[0].name === '0' && levels.length <= MAX_COUNT_LEVELS;

/** How far a share lies from the overall share, in deviations of one row's yes or no. */
export const shareStanding = (share: number, overall: number): number =>
  (share - overall) / Math.sqrt(overall * (1 - overall)) || 0;

/** A large group lies near the overall figure however far it is from the rest, since it makes most of that figure. */
const fromRest = (gap: number, { counts }: ColumnProfile, group: number): number =>
  counts[group] < sum(counts) ? gap / (1 - counts[group] / sum(counts)) : 0;

const joined = (levels: Level[], group: number): { share: number; overall: number } => ({
  share: sum(levels.map(({ shares }) => shares[group])),
  overall: sum(levels.map(({ overall }) => overall)),
});

/** A flag's 0 and 1 are put in words. */
export const levelWord = (form: ColumnProfile['form'], name: string): string =>
  form !== 'flag' ? name : name === '1' ? 'yes' : name === '0' ? 'no' : name;

/** A level as it stands in a sentence: in quotes, unless it is a number. */
export const answerWord = ({ form }: Pick<ColumnProfile, 'form'>, name: string): string =>
  Number.isNaN(Number(name)) ? quoted(name) : levelWord(form, name);

interface Side {
  levels: Level[];
  answer: string;
  epithet: string | null;
  isHigher: boolean;
  /** The few levels that are left, where naming those says more than naming the many. */
  rest?: Side;
}

const epithetOf = (word: string, { noun }: ColumnProfile): string | null => noun && `${word} ${isolated(noun)}`;

/** The steps of a scale from one of its ends. */
function scaleEnd(column: ColumnProfile, levels: Level[], isHigher: boolean): Side {
  const names = levels.map(({ name }) => answerWord(column, name));
  const answer =
    names.length <= 2 ? names.join(' or ') : isHigher ? `${names[0]} or above` : `${names[names.length - 1]} or below`;
  return { levels, answer, epithet: epithetOf(isHigher ? 'high' : 'low', column), isHigher };
}

/** The sets of levels that a sentence can name. */
function sidesOf(column: ColumnProfile, levels: Level[]): Side[] {
  const { form, namingLevels } = column;
  if (form === 'category')
    return levels.map((level) => ({
      levels: [level],
      answer: answerWord(column, level.name),
      epithet: namingLevels.includes(level.name) ? `mostly ${isolated(level.name)}` : null,
      isHigher: true,
    }));
  if (form === 'scale')
    return range(levels.length - 1).flatMap((at) => {
      const [low, high] = [
        scaleEnd(column, levels.slice(0, at + 1), false),
        scaleEnd(column, levels.slice(at + 1), true),
      ];
      const isMany = (side: Side, other: Side): boolean => side.levels.length > 2 && other.levels.length <= 2;
      return [
        { ...low, ...((isMany(low, high) || (at > 0 && high.levels.length === 1)) && { rest: high }) },
        { ...high, ...(isMany(high, low) && { rest: low }) },
      ];
    });
  const [none, ...some] = levels;
  const isFlag = form === 'flag';
  return [
    {
      levels: [none],
      answer: isFlag ? answerWord(column, none.name) : 'zero',
      epithet: epithetOf('no', column),
      isHigher: false,
    },
    {
      levels: some,
      answer: isFlag ? answerWord(column, some[0].name) : `${some[0].name} or more`,
      epithet: epithetOf('with', column),
      isHigher: true,
    },
  ];
}

function shareTrait(column: ColumnProfile, levels: Level[], group: number): Finding | null {
  if (levels.length < 2) return null;
  const sides = sidesOf(column, levels).map((side) => ({ ...side, ...joined(side.levels, group) }));
  const { share, overall, answer, epithet, isHigher, rest } = bestBy(sides, (side) => side.share - side.overall);
  if (!(fromRest(share - overall, column, group) >= MIN_SHARE_GAP) || percent(share) === percent(overall)) return null;
  const [size, told] = [
    fromRest(shareStanding(share, overall), column, group),
    rest ? joined(rest.levels, group) : { share, overall },
  ];
  return {
    size,
    isHigher,
    answer: rest
      ? `${told.share === 0 ? 'never' : told.share < SELDOM ? 'seldom' : 'less often'} ${rest.answer}`
      : share > 0.5
        ? answer
        : `more often ${answer}`,
    measure: 'share',
    own: percent(told.share),
    overall: percent(told.overall),
    epithet: share > 0.5 && size >= CLEAR_SIZE ? epithet : null,
  };
}

/** Writes a column's means with the same decimals. Those that lie close together, such as latitudes, get more. */
export function writerFor({ amounts, levels, unit }: ColumnProfile): (value: number) => string {
  const { means = [], overallMean = NaN } = amounts ?? {};
  const sizes = [overallMean, ...means]
    .filter(Number.isFinite)
    .map(Math.abs)
    .sort((a, b) => a - b);
  const middle = sizes[Math.floor(sizes.length / 2)];
  const gap = Math.max(...means.map((mean) => Math.abs(mean - overallMean) || 0));
  // Means on both sides of 0 are judged by how far apart they lie, and those of small counts need only two decimals.
  const least = levels?.every(({ name }) => Number.isInteger(Number(name))) ? 1 : 0;
  const typical = Math.max(least, middle, Math.min(gap, 5 * middle)) || gap;
  const digits = Math.max(3, Math.min(7, gap ? Math.ceil(Math.log10(typical / gap || 1)) + 1 : 3));
  return alike(typical, digits, unit !== 'year');
}

/** Writes the means of columns that have one unit, all with the decimals that suit a middling one. */
export function sharedWriter(columns: ColumnProfile[], digits: number): (value: number) => string {
  const sizes = columns.map(({ amounts }) => Math.max(0, ...(amounts?.means ?? []).map((mean) => Math.abs(mean) || 0)));
  return alike(sizes.sort((a, b) => a - b)[Math.floor(sizes.length / 2)], digits);
}

/** A "higher" rank could be a smaller number or a larger one. */
const COMPARATIVES = {
  year: ['earlier', 'later'],
  rank: ['smaller numbers', 'larger numbers'],
  amount: ['lower', 'higher'],
};

function amountTrait(column: ColumnProfile, amounts: Amounts, group: number): Finding | null {
  const standing = amounts.standings[group];
  const measures = [
    ['mean', amounts.means[group], amounts.overallMean],
    ['median', amounts.medians[group], amounts.overallMedian],
  ] as const;
  // A few extreme rows can hide in the means what is true of most members. Then the medians tell it.
  const [meanGap, medianGap] = measures.map(([, own, overall]) => Math.sign(standing) * (own - overall));
  const found = meanGap > Math.max(0, medianGap / 3) ? measures[0] : medianGap > 0 ? measures[1] : null;
  if (!found) return null;
  const [size, isHigher] = [fromRest(Math.abs(standing), column, group), standing > 0];
  const [own, overall] = [found[1], found[2]].map(writerFor(column));
  if (own === overall) return null;
  const degree = Math.abs(standing) >= 1 ? 'much ' : size < CLEAR_SIZE ? 'slightly ' : '';
  return {
    size,
    isHigher,
    answer: degree + COMPARATIVES[column.unit ?? 'amount'][Number(isHigher)],
    measure: found[0],
    own,
    overall,
    epithet: size < CLEAR_SIZE ? null : epithetOf(isHigher ? 'high' : 'low', column),
  };
}

function traitIn(column: ColumnProfile, group: number): Trait | null {
  const { form, amounts, levels, feature, stars, title, counts } = column;
  if (feature === null && stars === 0) return null;
  const found =
    levels && (form !== 'number' || isToldByAny(column))
      ? shareTrait(column, levels, group)
      : amounts && amountTrait(column, amounts, group);
  return found && { ...found, column, question: isolated(title), base: counts[group] };
}

/** For each group, the places of the columns of numbers that set it far enough apart, the strongest first. */
const strongNumbers = oncePer((columns: ColumnProfile[]) =>
  range(columns.at(0)?.counts.length ?? 0).map((group) => {
    const rising = new Float64Array(columns.length);
    columns.forEach((column, k) => {
      const size = column.levels ? 0 : fromRest(Math.abs(column.amounts?.standings[group] ?? 0), column, group);
      rising[k] = size >= MIN_SIZE ? -size : NaN;
    });
    return sortOrder(rising);
  }),
);

/** The strongest first. A column that was not clustered counts only where its test rules out chance. */
export function traitsOf({ columns }: Profiles, group: number, most = 3): Trait[] {
  const found = columns.flatMap((column) => (column.levels ? (traitIn(column, group) ?? []) : []));
  // Putting a trait in words is slow, and a table can have thousands of numbers.
  const enough = found.length + most;
  for (const k of strongNumbers(columns).at(group) ?? []) {
    const trait = traitIn(columns[k], group);
    if (trait && found.push(trait) === enough) break;
  }
  return found
    .filter(({ size }) => size >= MIN_SIZE)
    .sort((a, b) => b.size - a.size)
    .slice(0, most);
}

export const NO_TRAITS = 'No column sets its members far apart from the rest.';

export const FAR_ROWS = 'Far from all the other rows.';

/** The figures behind a trait. A share has its base. */
export const traitFigures = ({ measure, own, overall, base, column }: Trait): string =>
  measure === 'share'
    ? `${own} of ${count(base)}, against ${overall} of all ${count(sum(column.counts))}`
    : `${measure} ${own}, against ${overall} overall`;

/** A question as it stands before its answer. */
export const asked = (question: string): string => (/[?:.!…？：]\u200e?$/.test(question) ? question : `${question}:`);
