import { range, sum } from '@core/arrays';
import { LIGHT } from '@shared/charts/chart';
import { centerTable } from '@shared/tables/centers';
import { profiledClusters, totalName, type ColumnProfile, type Profiles } from '@shared/tables/profiles';
import type { TableResult } from '@shared/tables/result';
import { isWeighted } from '@shared/wording/findings';
import { count, isolated, percent } from '@shared/wording/format';
import {
  hasManyScales,
  profileKey,
  profileLines,
  shadeColor,
  TEST_KEY,
  testMark,
  withheldSentence,
  type ProfileCell,
} from '@shared/wording/profile-lines';
import {
  filled,
  LINE_BREAK,
  muted,
  paragraph,
  section,
  strong,
  table,
  type Blocks,
  type Inline,
  type TableCell,
} from '../report/blocks';
import { named } from '../report/parts';

const GROUPS_PER_TABLE = 6;
/** With more groups than this, a median goes under its mean. */
const MAX_GROUPS_ON_ONE_LINE = 4;
const MAX_COLUMNS = 40;

/** The groups, split evenly over as many tables as they need. */
function spread(groups: number): number[][] {
  const tables = Math.ceil(groups / GROUPS_PER_TABLE);
  return range(tables).map((own) => range(groups).filter((j) => Math.floor((j * tables) / groups) === own));
}

function columnRows(
  column: ColumnProfile,
  groups: number[],
  { hasTests, isBrief }: Record<'hasTests' | 'isBrief', boolean>,
): TableCell[][] {
  const cell = ({ text, median, shade }: ProfileCell): TableCell => {
    const content: Inline = [
      text,
      median !== null && [groups.length > MAX_GROUPS_ON_ONE_LINE ? LINE_BREAK : ' ', muted(`(${median})`)],
    ];
    return shade ? filled(shadeColor(shade, LIGHT.surface), content) : content;
  };
  const lines = profileLines(column, isBrief);
  const name = strong(isolated(column.label));
  const rows = lines.map(({ level, cells }): TableCell[] => [
    lines.length > 1 ? `\u2003${isolated(level ?? '')}` : [name, level !== null && `: ${isolated(level)}`],
    ...[...groups, cells.length - 1].map((j) => cell(cells[j])),
  ]);
  if (lines.length > 1) rows.unshift([name, ...groups.map(() => ''), '']);
  return hasTests ? rows.map((row, i) => [...row, i === 0 && muted(testMark(column))]) : rows;
}

export function profileSection(result: TableResult, profiles: Profiles): Blocks {
  const { columns, withheld } = profiles;
  const shown = columns.slice(0, MAX_COLUMNS);
  const hasTests = shown.some(({ feature }) => feature === null);
  const clusters = profiledClusters(result);
  const tables = spread(clusters.length).map((groups) => {
    const sizes = [
      isWeighted(result) ? 'Weight' : 'Rows',
      ...groups.map((j) => count(result.sizes[j])),
      count(sum(clusters.map(({ size }) => size))),
    ];
    const last = hasTests ? [''] : [];
    return table(
      ['Column', ...groups.map((j) => named(result, j)), totalName(result), ...(hasTests ? ['Test'] : [])],
      [
        [...sizes, ...last],
        [
          'Share',
          ...groups.map((j) => percent(clusters[j].share)),
          percent(sum(clusters.map(({ share }) => share))),
          ...last,
        ],
        ...shown.flatMap((column) => columnRows(column, groups, { hasTests, isBrief: hasManyScales(profiles) })),
      ],
    );
  });
  const cut =
    shown.length < columns.length &&
    `These are the ${shown.length} most telling of ${count(columns.length)} columns. The workbook has them all. `;
  const shortened = shown.filter(({ name, label }) => name !== label);
  return section('Profile', [
    tables,
    paragraph([profileKey(profiles), hasTests && ` ${TEST_KEY}`], 'muted'),
    (cut !== false || withheld.length > 0) &&
      paragraph([cut, withheld.length > 0 && withheldSentence(withheld)], 'muted'),
    shortened.length > 0 &&
      table(
        ['Short name', 'Full name'],
        shortened.map(({ name, label }) => [label, name]),
        { textColumns: [1] },
      ),
  ]);
}

export function centersSection(result: TableResult, profiles: Profiles): Blocks {
  const { rows, remark } = centerTable(result, profiles, MAX_COLUMNS);
  const tables = spread(result.model.centers.length).map((clusters) =>
    table(
      ['Column', ...clusters.map((j) => named(result, j))],
      rows.map(([name, ...values]) => [name, ...clusters.map((j) => values[j])]),
    ),
  );
  return section('Centres', [tables, paragraph(remark, 'muted')]);
}
