import { sum } from '@core/arrays';
import { profiledClusters, totalName, type ColumnProfile, type Profiles } from '@shared/tables/profiles';
import type { TableResult } from '@shared/tables/result';
import { testMark } from '@shared/wording/profile-lines';
import type { Cell } from '../../tables/reading/grid';

function columnRows(column: ColumnProfile): Cell[][] {
  const { name, form, amounts, levels, counts, p, feature } = column;
  const unit = form === 'scale' ? ' step, from 1' : '';
  const rows: Cell[][] = [
    ...(amounts && form !== 'flag'
      ? [
          [`Mean${unit}`, '', ...amounts.means, amounts.overallMean],
          [`Median${unit}`, '', ...amounts.medians, amounts.overallMedian],
        ]
      : []),
    ...(levels && form !== 'number'
      ? levels.map((level) => ['Share', level.name, ...level.shares, level.overall])
      : []),
    ['Rows with a value', '', ...counts, sum(counts)],
  ];
  const test = feature === null ? [p ?? '', testMark(column)] : ['', 'clustered'];
  return rows.map((row, i) => [name, ...row, ...(i === 0 ? test : [])]);
}

/** The profile table with every level, and all its digits. */
export function profileRows(result: TableResult, { columns }: Profiles): Cell[][] {
  const clusters = profiledClusters(result);
  const sizes = clusters.map(({ size }) => size);
  return [
    ['Column', 'Figure', 'Level', ...clusters.map(({ name }) => name), totalName(result), 'p', 'Test'],
    ['', 'Size', '', ...sizes, sum(sizes)],
    ...columns.flatMap(columnRows),
  ];
}
