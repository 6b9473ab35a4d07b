// What sets a group's members apart from all the rows, in words.
import { bestBy, range, sum } from '@core/arrays';
import type { Amounts, ColumnProfile, Level, Profiles } from '../tables/profiles';
import { alike, isolated, listed, percent } from './format';
import { textWidth, withoutEllipses } from './short-names';

export interface Trait {
  column: ColumnProfile;
  /** In deviations of the column. */
  size: number;
  isHigher: boolean;
  /** The words before and after the column's name, such as "much higher " or " of 1 or more". */
  before: string;
  after: string;
  measure: 'mean' | 'median' | 'share';
  /** Among the members, and among all rows. */
  own: string;
  overall: string;
  /** How a name for the group would put it, or null if it holds for too few members to name them. */
  epithet: string | null;
}

/** In deviations. Less than this is not worth a word. */
const MIN_SIZE = 0.25;
/** A name that was only cut short is given whole in a sentence, up to this width. */
const MAX_WHOLE_NAME = 70;
const MIN_SHARE_GAP = 0.05;
/** A count such as children at home is told by who has any. */
const MAX_COUNT_LEVELS = 4;

/** How far a share lies from the overall share, in deviations of one row's yes or no. */
export const shareStanding = (share: number, overall: number): number =>
  (share - overall) / Math.sqrt(overall * (1 - overall)) || 0;

const joined = (levels: Level[], group: number): { share: number; overall: number } => ({
  share: sum(levels.map(({ shares }) => shares[group])),
  overall: sum(levels.map(({ overall }) => overall)),
});

interface Side {
  levels: Level[];
  after: string;
  epithet: string;
  isHigher: boolean;
}

const quoted = (name: string): string => ` “${isolated(name)}”`;

export const inPhrase = ({ label }: ColumnProfile): string => isolated(withoutEllipses(label));

/** The sets of levels that a sentence can name. */
function sidesOf(column: ColumnProfile, levels: Level[]): Side[] {
  const [{ form }, label] = [column, inPhrase(column)];
  if (form === 'category') {
    const epithet = (level: string): string =>
      /\p{L}{2}/u.test(level) ? `mostly ${isolated(level)}` : `${label} ${isolated(level)}`;
    return levels.map((level) => ({
      levels: [level],
      after: quoted(level.name),
      epithet: epithet(level.name),
      isHigher: true,
    }));
  }
  if (form === 'scale') {
    const last = levels.length - 1;
    return range(last).flatMap((at) => [
      {
        levels: levels.slice(0, at + 1),
        after: quoted(levels[at].name) + (at ? ' or below' : ''),
        epithet: `low ${label}`,
        isHigher: false,
      },
      {
        levels: levels.slice(at + 1),
        after: quoted(levels[at + 1].name) + (at + 1 < last ? ' or above' : ''),
        epithet: `high ${label}`,
        isHigher: true,
      },
    ]);
  }
  const [none, ...some] = levels;
  const isFlag = form === 'flag';
  return [
    {
      levels: [none],
      after: isFlag ? quoted(levelWord(form, none.name)) : ' of 0',
      epithet: `no ${label}`,
      isHigher: false,
    },
    {
      levels: some,
      after: isFlag ? quoted(levelWord(form, some[0].name)) : ` of ${some[0].name} or more`,
      epithet: `with ${label}`,
      isHigher: true,
    },
  ];
}

/** A flag's 0 and 1 are put in words. */
export const levelWord = (form: ColumnProfile['form'], name: string): string =>
  form !== 'flag' ? name : name === '1' ? 'yes' : name === '0' ? 'no' : name;

function shareTrait(column: ColumnProfile, levels: Level[], group: number): Trait | null {
  if (levels.length < 2) return null;
  const sides = sidesOf(column, levels).map((side) => ({ ...side, ...joined(side.levels, group) }));
  const { share, overall, after, epithet, isHigher } = bestBy(sides, (side) => side.share - side.overall);
  if (!(share - overall >= MIN_SHARE_GAP)) return null;
  return {
    column,
    size: shareStanding(share, overall),
    isHigher,
    before: '',
    after,
    measure: 'share',
    own: percent(share),
    overall: percent(overall),
    epithet: share > 0.5 ? epithet : null,
  };
}

/** Writes a column's means with the same decimals. Those that lie close together, such as latitudes, get more. */
export function writerFor({ means, overallMean }: Amounts): (value: number) => string {
  const sizes = [overallMean, ...means]
    .filter(Number.isFinite)
    .map(Math.abs)
    .sort((a, b) => a - b);
  const middle = sizes[Math.floor(sizes.length / 2)];
  const gap = Math.max(...means.map((mean) => Math.abs(mean - overallMean) || 0));
  // Means on both sides of 0 are judged by how far apart they lie.
  const typical = Math.max(middle, Math.min(gap, 5 * middle));
  return alike(typical, Math.max(3, Math.min(7, gap ? Math.ceil(Math.log10(typical / gap || 1)) + 1 : 3)));
}

function amountTrait(column: ColumnProfile, amounts: Amounts, group: number): Trait | null {
  const standing = amounts.standings[group];
  const measures = [
    ['mean', amounts.means[group], amounts.overallMean],
    ['median', amounts.medians[group], amounts.overallMedian],
  ] as const;
  // A few extreme rows can hide in the means what is true of most members. Then the medians tell it.
  const [meanGap, medianGap] = measures.map(([, own, overall]) => Math.sign(standing) * (own - overall));
  const found = meanGap > Math.max(0, medianGap / 3) ? measures[0] : medianGap > 0 ? measures[1] : null;
  if (!found) return null;
  const [size, isHigher] = [Math.abs(standing), standing > 0];
  const [own, overall] = [found[1], found[2]].map(writerFor(amounts));
  if (own === overall) return null;
  return {
    column,
    size,
    isHigher,
    before: `${size >= 1 ? 'much ' : size < 0.5 ? 'slightly ' : ''}${isHigher ? 'higher' : 'lower'} `,
    after: '',
    measure: found[0],
    own,
    overall,
    epithet: `${isHigher ? 'high' : 'low'} ${inPhrase(column)}`,
  };
}

function traitIn(column: ColumnProfile, group: number): Trait | null {
  const { form, amounts, levels, feature, stars } = column;
  if (feature === null && stars === 0) return null;
  const isCount = levels?.[0].name === '0' && levels.length <= MAX_COUNT_LEVELS;
  if (levels && (form !== 'number' || isCount)) return shareTrait(column, levels, group);
  return amounts && amountTrait(column, amounts, group);
}

/** The strongest first. A column that was not clustered counts only where its test rules out chance. */
export function traitsOf({ columns }: Profiles, group: number, most = 3): Trait[] {
  const found = columns.flatMap((column) => (column.levels ? (traitIn(column, group) ?? []) : []));
  // Putting a trait in words is slow, and a table can have thousands of numbers.
  const sizeIn = ({ amounts }: ColumnProfile): number => Math.abs(amounts?.standings[group] ?? 0);
  const numbers = columns
    .filter((column) => !column.levels && sizeIn(column) >= MIN_SIZE)
    .sort((a, b) => sizeIn(b) - sizeIn(a));
  const enough = found.length + most;
  for (const column of numbers) {
    const trait = traitIn(column, group);
    if (trait && found.push(trait) === enough) break;
  }
  return found
    .filter(({ size }) => size >= MIN_SIZE)
    .sort((a, b) => b.size - a.size)
    .slice(0, most);
}

export const NO_TRAITS = 'No column sets its members far apart from the rest.';

export const FAR_ROWS = 'Far from all the other rows.';

export function traitSentence(traits: Trait[]): string {
  const phrases = traits.map(({ before, column, after, measure, own, overall }) => {
    const figures = measure === 'share' ? `${own} of members` : `${measure} ${own}`;
    const isWhole =
      column.label.endsWith('…') && !column.label.startsWith('…') && textWidth(column.name) <= MAX_WHOLE_NAME;
    const name = isWhole ? quoted(column.name).trim() : inPhrase(column);
    return `${before}${name}${after} (${figures}, against ${overall} overall)`;
  });
  return phrases.length ? `It stands out for ${listed(phrases)}.` : NO_TRAITS;
}
