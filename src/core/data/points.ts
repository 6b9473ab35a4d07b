import { gather } from '../arrays';
import type { MissingRule } from '../settings';
import { gapCounts, holds } from './column-facts';

/** Weighted points, a column at a time. A missing value is NaN. */
export interface Points {
  columns: Float64Array[];
  weights: Float64Array;
}

export const unweighted = (columns: Float64Array[]): Points => ({
  columns,
  weights: new Float64Array(columns[0].length).fill(1),
});

export const pickRows = ({ columns, weights }: Points, rows: ArrayLike<number>): Points => ({
  columns: columns.map((column) => gather(column, rows)),
  weights: gather(weights, rows),
});

export const sliceRows = ({ columns, weights }: Points, from: number, to: number): Points => ({
  columns: columns.map((column) => column.subarray(from, to)),
  weights: weights.subarray(from, to),
});

/** The row at which `part` starts, if it is a slice of these very columns. Otherwise -1. */
export function startOfSlice(whole: Float64Array[], part: Float64Array[]): number {
  const first = (part[0].byteOffset - whole[0].byteOffset) / 8;
  const isSlice = (own: Float64Array, k: number): boolean =>
    own.buffer === whole[k].buffer && own.byteOffset === whole[k].byteOffset + 8 * first;
  return holds(whole[0], part[0]) && part.length === whole.length && part.every(isSlice) ? first : -1;
}

export interface Gaps {
  /** 1 for each row that gets no cluster. */
  skipped: Uint8Array;
  skippedRows: number;
  /** Rows that are kept although they lack some values. */
  partialRows: number;
}

export function findGaps({ columns, weights }: Points, rule: MissingRule): Gaps {
  const gaps = { skipped: new Uint8Array(weights.length), skippedRows: 0, partialRows: 0 };
  const lacking = gapCounts(columns);
  if (!lacking) return gaps;
  const tooMany = rule === 'drop' ? 1 : columns.length;
  for (let i = 0; i < lacking.length; i++) {
    if (lacking[i] >= tooMany) {
      gaps.skipped[i] = 1;
      gaps.skippedRows++;
    } else if (lacking[i] > 0) gaps.partialRows++;
  }
  return gaps;
}

/** These are enough to tell most rows apart without comparing them. */
const HASHED_COLUMNS = 64;

/** One row of each distinct value among those with weight, up to `limit` of them. */
export function distinctRows({ columns, weights }: Points, limit: number): number[] {
  const equal = (a: number, b: number): boolean =>
    columns.every((column) => column[a] === column[b] || Object.is(column[a], column[b]));
  const stride = Math.ceil(columns.length / HASHED_COLUMNS);
  const hashed = columns.filter((_, k) => k % stride === 0);
  const byHash = new Map<number, number[]>();
  const found: number[] = [];
  for (let i = 0; i < weights.length && found.length < limit; i++) {
    if (weights[i] === 0) continue;
    let hash = 0;
    for (const column of hashed) hash = hash * 0.618 + (column[i] || 0);
    const alike = byHash.get(hash) ?? [];
    if (alike.some((row) => equal(row, i))) continue;
    byHash.set(hash, [...alike, i]);
    found.push(i);
  }
  return found;
}
