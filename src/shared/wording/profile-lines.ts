// The profile table, as the window and the report both show it.
import { range, sum } from '@core/arrays';
import { mixed } from '../colors';
import type { ProfilePart } from '../tables/profile-order';
import type { ColumnProfile, Level, Profiles } from '../tables/profiles';
import { count, isolated, listed, percent, quoted } from './format';
import { textWidth } from './short-names';
import type { Terms } from './terms';
import { levelWord, sharedWriter, shareStanding, writerFor } from './traits';

export interface ProfileCell {
  text: string;
  /** Only beside a mean. */
  median: string | null;
  /** From -1, far below all rows, to 1, far above. */
  shade: number;
  /** An arrow if the group differs from the rest, or else empty. */
  mark: string;
  /** Corrected for the number of cells. NaN where there is no test. */
  p: number;
  /** How many rows have a value. */
  base: number;
}

export interface ProfileLine {
  /** A stem, a remark and a heading have no cells. */
  kind: 'stem' | 'remark' | 'heading' | 'figures' | 'bases';
  depth: number;
  /** On a column's first line. */
  column: ColumnProfile | null;
  text: string;
  /** One for each group, then one for all rows. */
  cells: ProfileCell[];
}

const MAX_LEVELS = 12;
const FEW_SCALES = 3;
/** A wider name would wrap many times beside the figures, so it gets a line of its own. */
const MAX_INLINE_WIDTH = 44;
const SIGNIFICANCE = 0.05;
/** In deviations. */
const [FIRST_SHADE, FULL_SHADE] = [0.1, 1.2];
const [ABOVE, BELOW] = ['#e8871e', '#3d8fd1'];

const shadeOf = (standing: number): number =>
  Math.abs(standing) >= FIRST_SHADE ? Math.max(-1, Math.min(1, standing / FULL_SHADE)) : 0;

export const shadeColor = (shade: number, surface: string): string =>
  mixed(shade > 0 ? ABOVE : BELOW, surface, 0.5 * Math.abs(shade));

/** A clustered column's arrows are hollow, because the groups were made to differ in it. */
export const cellMark = ({ feature }: ColumnProfile, p: number, standing: number): string =>
  p < SIGNIFICANCE ? (feature === null ? '▼▲' : '▽△')[Number(standing > 0)] : '';

/** The first `most` levels, and one more for all the rest. */
export function pooledLevels(levels: Level[], most: number): Level[] {
  if (levels.length <= most + 1) return levels;
  const rest = levels.slice(most);
  const shares = range(levels[0].shares.length).map((j) => sum(rest.map((level) => level.shares[j])));
  const overall = sum(rest.map((level) => level.overall));
  return [...levels.slice(0, most), { name: `${rest.length} others`, shares, overall, ps: shares.map(() => NaN) }];
}

/** With more long scales than a few, each is told by its mean and its top two steps. */
const hasManyScales = ({ columns }: Profiles): boolean =>
  columns.filter(({ form, top }) => form === 'scale' && top).length > FEW_SCALES;

interface Style {
  isBrief: boolean;
  /** The points of a curve share their decimals, and go without medians. */
  curveWriter: ((value: number) => string) | null;
}

type Figures = Pick<ProfileLine, 'text' | 'cells'>;

const basesOf = ({ counts }: ColumnProfile): number[] => [...counts, sum(counts)];

function meanFigures(column: ColumnProfile, { curveWriter }: Style): Figures[] {
  if (!column.amounts) return [];
  const { means, medians, standings, ps, overallMean, overallMedian } = column.amounts;
  const [write, bases] = [curveWriter ?? writerFor(column), basesOf(column)];
  const cells = [...means, overallMean].map((mean, j) => {
    const [median, standing, p] = [medians.at(j) ?? overallMedian, standings.at(j) ?? 0, ps.at(j) ?? NaN];
    return {
      text: write(mean),
      median:
        Number.isNaN(median) || curveWriter
          ? null
          : column.levels
            ? write(median).replace(/\.0+$|(?<=\.5)0+$/, '')
            : write(median),
      shade: shadeOf(standing),
      mark: cellMark(column, p, standing),
      p,
      base: bases[j],
    };
  });
  return [{ text: '', cells }];
}

const shareFigures = (column: ColumnProfile, { shares, overall, ps }: Level, text: string): Figures => ({
  text,
  cells: [...shares, overall].map((share, j) => ({
    text: Number.isNaN(share) ? '–' : percent(share),
    median: null,
    shade: shadeOf(shareStanding(share, overall)),
    mark: cellMark(column, ps.at(j) ?? NaN, share - overall),
    p: ps.at(j) ?? NaN,
    base: basesOf(column)[j],
  })),
});

function figuresOf(column: ColumnProfile, style: Style): Figures[] {
  const { form, levels, top } = column;
  const tops = top ? [shareFigures(column, top, form === 'scale' ? 'Top two' : `Top two: ${top.name}`)] : [];
  if (form === 'number' || (top && style.isBrief)) return [...meanFigures(column, style), ...tops];
  const shown = form === 'flag' ? (levels ?? []).slice(-1) : pooledLevels(levels ?? [], MAX_LEVELS);
  return [...shown.map((level) => shareFigures(column, level, isolated(levelWord(form, level.name)))), ...tops];
}

/** One column's lines. It has a line of bases where some members lack a value, so that those are not the groups' sizes. */
function columnLines(column: ColumnProfile, { groups }: Profiles, style: Style): ProfileLine[] {
  const depth = column.stem === null ? 0 : 1;
  const figures = figuresOf(column, style);
  const under = (kind: ProfileLine['kind'], own: Figures): ProfileLine => ({
    kind,
    depth: depth + 1,
    column: null,
    ...own,
  });
  const cells = basesOf(column).map((base) => ({ text: count(base), median: null, shade: 0, mark: '', p: NaN, base }));
  const bases = column.counts.some((rows, j) => rows < groups[j].rows) ? [under('bases', { text: 'Base', cells })] : [];
  const isOfLevels = figures.length > 1 && column.form !== 'number' && !(column.top && style.isBrief);
  if (!isOfLevels && textWidth(column.item) <= MAX_INLINE_WIDTH)
    return [
      { kind: 'figures', depth, column, ...figures[0] },
      ...figures.slice(1).map((own) => under('figures', own)),
      ...bases,
    ];
  return [
    { kind: 'heading', depth, column, text: '', cells: [] },
    ...figures.map((own) => under('figures', { ...own, text: own.text || 'Mean' })),
    ...bases,
  ];
}

/** How a worded scale that is told by its mean was counted. */
function scaleRemark({ form, levels, top }: ColumnProfile, { isBrief }: Style): string | null {
  if (!isBrief || form !== 'scale' || !levels || !top) return null;
  const [first, last] = [levels[0], levels[levels.length - 1]].map(({ name }) => quoted(name));
  return `Means run from 1 for ${first} to ${levels.length} for ${last}. “Top two” is ${top.name}.`;
}

/** The lines of each of the columns in turn. A stem, and a remark on a scale, stand once over the questions that share them. */
export function* profileLines(profiles: Profiles, { columns, isCurve }: ProfilePart): Generator<ProfileLine[]> {
  const style = { isBrief: hasManyScales(profiles), curveWriter: isCurve ? sharedWriter(columns, 3) : null };
  for (const [k, column] of columns.entries()) {
    const { stem } = column;
    const opens = stem !== null && (k === 0 || stem !== columns[k - 1].stem);
    const remark = scaleRemark(column, style);
    const isNewScale = remark !== null && (k === 0 || opens || remark !== scaleRemark(columns[k - 1], style));
    const over = (kind: ProfileLine['kind'], text: string): ProfileLine => ({
      kind,
      depth: 0,
      column: null,
      text,
      cells: [],
    });
    yield [
      ...(opens ? [over('stem', isolated(stem))] : []),
      ...(isNewScale ? [over('remark', remark)] : []),
      ...columnLines(column, profiles, style),
    ];
  }
}

/** What follows a column's name on its first line. */
export const afterName = ({ column, text }: ProfileLine): string =>
  text && `${/[?:.]$/.test(column?.item ?? '') ? '' : ':'} ${text}`;

export const testMark = ({ p, stars }: ColumnProfile): string => (p === null ? '–' : '★'.repeat(stars) || 'chance?');

export const partTitle = (isClustered: boolean, { group }: Terms): string =>
  isClustered ? `What the ${group.many} were made from` : `What else is known of them`;

/** What the arrows and the stars of a part mean. */
export const partKey = (isClustered: boolean, { group }: Terms): string =>
  isClustered
    ? `The ${group.many} differ in these columns by construction. △ and ▽ mark one that the usual test puts above or below the rest, which here proves nothing.`
    : `These columns had no part in making the ${group.many}. ▲ and ▼ mark one that lies above or below the rest by more than chance (p < 0.05, allowing for the number of cells). ★, ★★ and ★★★ say the same of a whole column, at 0.05, 0.01 and 0.001.`;

export const profileKey = ({ columns }: Profiles, isWeighted: boolean, { row }: Terms): string =>
  [
    'Orange marks values that tend to be high, and blue ones that tend to be low.',
    columns.some(({ form }) => form === 'number' || form === 'scale') &&
      'A number is a mean, and any in brackets is the median. Its colour and arrow go by ranks, which a few extreme values cannot pull as they do a mean.',
    columns.some(({ form, top }) => form !== 'number' || top) &&
      `A percentage is a share of its base: the ${row.many} at the head of the table, or on the line “Base” where some have no value.`,
    isWeighted && `Figures are weighted, and bases count ${row.many}.`,
  ]
    .filter(Boolean)
    .join(' ');

export const withheldSentence = (names: string[]): string =>
  `${listed(names.map(quoted))} ${names.length > 1 ? 'are' : 'is'} left out, in case ${names.length > 1 ? 'they hold' : 'it holds'} people’s names or other private text.`;
