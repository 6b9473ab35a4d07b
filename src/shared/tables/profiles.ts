// What is true of each group's members: the rows whose highest membership is in it. Rows count by their weights.
// Rows that were set aside as outliers have no part in it.
import { clusterCount } from '@core/groups/groups';
import { oncePer } from '@core/once-per';
import type { TextColumn } from '../report-options';
import { sharesOf } from '../result';
import type { Stemmed } from '../wording/stems';
import type { TableResult } from './result';

/** A figure for each cluster, with a test of that cluster against all the other rows. */
export interface Tested {
  /** Corrected for the number of such tests among the clustered columns, or among the others. NaN if there is no test. */
  ps: number[];
}

/** Each of these has an entry for each cluster, which is NaN if no member has a value. */
export interface Amounts extends Tested {
  means: number[];
  medians: number[];
  /** The 5th, 25th, 50th, 75th and 95th percentile; empty if no member has a value. */
  boxes: number[][];
  /** How far the members' mean rank lies from that of all rows, in deviations. One extreme row cannot move it. */
  standings: number[];
  overallMean: number;
  overallMedian: number;
}

export interface Level extends Tested {
  name: string;
  /** For each cluster, the share of its members with a value that have this one. */
  shares: number[];
  overall: number;
}

export interface ColumnProfile extends Stemmed {
  name: string;
  /** Its place in the table. */
  place: number;
  /** The user's label, or else the whole name. */
  title: string;
  isRelabelled: boolean;
  /** For an axis: the user's label, or else as much of the name as tells it from the others. */
  label: string;
  /** The same for the columns of one battery or one numbered run, whose order in the file means something. */
  series: string | null;
  unit: 'year' | 'rank' | null;
  /** Its heading as a group's name would have it, and the levels that can name a group alone. */
  noun: string | null;
  namingLevels: string[];
  /** Its place among the result's columns, or null if it was not clustered. */
  feature: number | null;
  /**
   * A number has amounts, and levels too if it has few values. A scale has both, and its amounts are places among its
   * levels, from 1. A flag has its no and its yes as levels, and a category has levels. Either has amounts too if its levels are two numbers.
   */
  form: 'number' | 'scale' | 'flag' | 'category';
  privacy: TextColumn['privacy'];
  amounts: Amounts | null;
  levels: Level[] | null;
  /** The top two steps of a scale, together. Its name is fit for a sentence. */
  top: Level | null;
  /** For each cluster, how many members have a value, and how many rows they are worth in a test. */
  counts: number[];
  effectiveCounts: number[];
  /** The share of the column's variation that lies between the groups, from 0 to 1. */
  strength: number;
  /** Null for a clustered column, which differs by construction, and where there is nothing to test. */
  p: number | null;
  /** 1, 2 or 3 if p is below 0.05, 0.01 or 0.001 after allowing for the number of columns tested. */
  stars: number;
}

export interface GroupProfile {
  /** Its members, whatever their weights. */
  rows: number;
  /** The rows nearest to its members' middle, from 0. */
  typical: { row: number; name: string }[];
  /** The share of its members that are at least CORE_SURE sure. */
  coreShare: number;
  /** The commonest runner-up among the other members, from 0. */
  neighbour: number | null;
}

export const CORE_SURE = 0.8;

export interface Profiles {
  /** The most telling first. */
  columns: ColumnProfile[];
  groups: GroupProfile[];
  /** Columns that are left out of a report, as they may hold people's names or contact details. */
  withheld: string[];
  /** What the rows are, such as "customer", where the table says so. */
  rowWord: string | null;
}

/** The figures of a column that a profile can show, and so tests. */
export function testedFigures({ form, amounts, levels, top }: ColumnProfile): (Amounts | Level)[] {
  const shares = form === 'number' ? [] : (levels ?? []).slice(form === 'flag' ? -1 : 0);
  return [...(amounts && (form === 'number' || form === 'scale') ? [amounts] : []), ...shares, ...(top ? [top] : [])];
}

export const withholding = (profiles: Profiles, names: string[]): Profiles => ({
  ...profiles,
  columns: profiles.columns.filter(({ name }) => !names.includes(name)),
  withheld: profiles.columns.map(({ name }) => name).filter((name) => names.includes(name)),
});

/** Features in the order in which they were clustered. */
export const featureProfiles = oncePer(({ columns }: Profiles): readonly ColumnProfile[] =>
  columns.filter(({ feature }) => feature !== null).sort((a, b) => (a.feature ?? 0) - (b.feature ?? 0)),
);

/** Members' curves over the features. */
export interface Curves {
  /** One for each group. */
  panels: {
    /** The drawn members, the least sure first. */
    members: { sure: number; values: Float64Array }[];
    total: number;
    /** Over all members. */
    means: number[];
    /** The lower and the upper one, over the drawn members. */
    quartiles: number[][];
  }[];
  /** The least and the greatest value worth drawing. */
  extent: [number, number];
  isByShape: boolean;
}

/** The clusters that a profile tells of, each with its share of all the rows that were clustered or set aside. */
export const profiledClusters = (result: TableResult): { name: string; size: number; share: number }[] =>
  sharesOf(result)
    .slice(0, clusterCount(result.model))
    .map((share, j) => ({ name: result.names[j], size: result.sizes[j], share }));

export const totalName = ({ sizes, model }: TableResult, rows = 'rows'): string =>
  sizes.at(clusterCount(model)) ? 'All but outliers' : `All ${rows}`;
