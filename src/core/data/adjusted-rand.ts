import { range, sum } from '../arrays';

/** Labels of some rows, from 1. */
export interface Partition {
  clusters: number;
  labels: Uint16Array;
}

/** The weight of the rows with each pair of labels. Label 0 means none, and is left out; the others start at 1. */
export function crossTable(
  a: ArrayLike<number>,
  aCount: number,
  b: ArrayLike<number>,
  bCount: number,
  weights?: Float64Array,
): number[][] {
  const width = bCount + 1;
  const cells = new Float64Array((aCount + 1) * width);
  for (let i = 0; i < a.length; i++) cells[a[i] * width + b[i]] += weights ? weights[i] : 1;
  return range(aCount).map((row) => {
    const own: number[] = [];
    for (let at = (row + 1) * width + 1; own.length < bCount; at++) own.push(cells[at]);
    return own;
  });
}

export const columnTotals = (table: number[][]): number[] => table[0].map((_, b) => sum(table.map((row) => row[b])));

/** Hubert and Arabie's adjusted Rand index: 1 for the same groups, near 0 for unrelated ones. */
export function adjustedRand(table: number[][]): number {
  // Weights below 1 would make negative pair counts, so the lightest cell stands for at least one row.
  let oneRow = 1;
  for (const row of table) for (let b = 0; b < row.length; b++) if (row[b] > 0 && row[b] < oneRow) oneRow = row[b];
  const pairs = (weight: number): number => ((weight / oneRow) * (weight / oneRow - 1)) / 2;
  const columns = new Float64Array(table[0].length);
  let inCells = 0;
  let inRows = 0;
  for (const row of table) {
    let total = 0;
    for (let b = 0; b < row.length; b++) {
      inCells += pairs(row[b]);
      columns[b] += row[b];
      total += row[b];
    }
    inRows += pairs(total);
  }
  const inColumns = sum(columns.map(pairs));
  const expected = (inRows * inColumns) / (pairs(sum(columns)) || 1);
  const most = (inRows + inColumns) / 2;
  return most === expected ? 1 : (inCells - expected) / (most - expected);
}

export const agreementOf = (a: Partition, b: Partition, weights?: Float64Array): number =>
  adjustedRand(crossTable(a.labels, a.clusters, b.labels, b.clusters, weights));

/** Pairs the groups of two sets of labels, the largest overlaps first. For each row of the table, its column or -1. */
export function matchGroups(table: number[][]): number[] {
  const matches = table.map(() => -1);
  const cells = table
    .flatMap((row, a) => row.map((shared, b) => ({ a, b, shared })))
    .sort((x, y) => y.shared - x.shared);
  for (const { a, b, shared } of cells) if (shared > 0 && matches[a] < 0 && !matches.includes(b)) matches[a] = b;
  return matches;
}

/** The share of the weight on which two sets of labels agree, when their groups are paired. */
export const matchedShare = (table: number[][]): number =>
  sum(matchGroups(table).map((b, a) => table[a][b] ?? 0)) / sum(table.flat());
