// Rows that hold too little to be placed, as when people skip a survey's questions.
import { gapCounts } from '../data/column-facts';

/** A row needs this share of the values that the median row has, so a table that is sparse by design loses none. */
const LEAST_SHARE = 1 / 3;

/** For each row, how many of the columns have a value. Undefined if all do. */
const valueCounts = (columns: Float64Array[]): Uint16Array | undefined =>
  gapCounts(columns)?.map((gaps) => columns.length - gaps);

/** The fewest values with which a row gets a cluster. */
export function leastValuesIn(columns: Float64Array[]): number {
  if (columns.length * LEAST_SHARE < 2) return 1;
  const counts = valueCounts(columns)?.filter(Boolean).sort();
  return Math.max(1, Math.floor(LEAST_SHARE * (counts?.at(counts.length >> 1) ?? columns.length)));
}

/** The rows that have some values, but fewer than `least`. */
export function rowsWithFewerValues(columns: Float64Array[], least: number): number[] {
  const rows: number[] = [];
  if (least > 1) valueCounts(columns)?.forEach((count, row) => count > 0 && count < least && rows.push(row));
  return rows;
}
