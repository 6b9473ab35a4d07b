// The rows of a wide table in no more columns than there are rows, with the same lengths and distances to rounding.
import { joined, range, rowsOf } from '../arrays';
import { flooredFactor } from '../data/cholesky';
import type { Steps } from '../job';
import { Dataset } from '../wasm/dataset';
import { unscaled } from './scaling';

const MAX_ROWS = 500;
const ROWS_AT_ONCE = 16;
/** This share of each row's squared length lies in a direction of its own, so that equal rows can be factored. */
const RIDGE = 1e-13;

export const isShortAndWide = ({ rows, columns }: Dataset): boolean => rows <= Math.min(MAX_ROWS, columns / 2);

/** The coordinates are the Cholesky factor of the rows' products with one another. The rows must have no gaps. */
export function* inOwnSpan(wide: Dataset, rows = rowsOf(wide.rowMajor(), wide.columns)): Steps<Dataset> {
  const { machine, rows: count, weights } = wide;
  const lines: Float64Array[] = [];
  while (lines.length < count) {
    yield;
    lines.push(...wide.products(rows.slice(lines.length, lines.length + ROWS_AT_ONCE)));
  }
  const ridges = lines.map((line, i) => RIDGE * line[i] + Number.MIN_VALUE);
  lines.forEach((line, i) => (line[i] += ridges[i]));
  const factor = flooredFactor(joined(lines), ridges);
  const columns = range(count).map((k) => weights.map((_, i) => factor[i * count + k]));
  return new Dataset(machine, { columns, weights }, unscaled(count));
}
