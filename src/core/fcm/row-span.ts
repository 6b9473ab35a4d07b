// Euclidean centres are means of rows, so they never leave the space that the rows span. A table that is far wider than
// it is long is searched there, in no more columns than it has rows, with the same distances to rounding.
import { combined, joined, range, rowsOf, sum } from '../arrays';
import { flooredFactor } from '../data/cholesky';
import { unscaled } from '../features/scaling';
import type { Geometry } from '../geometry';
import type { Steps } from '../job';
import { capabilitiesOf, type Settings } from '../settings';
import { Dataset } from '../wasm/dataset';
import { euclidean } from './euclidean';
import type { Space } from './space';

export interface RowSpan extends Space {
  /** The outcome of one of its steps, in the table's own columns. Null if a cluster has no rows to be the mean of. */
  widened(geometry: Geometry): Geometry | null;
}

const MAX_ROWS = 500;
const ROWS_AT_ONCE = 16;
/** The rows' products cost as much as one cluster of one start does, for about this many rows. */
const ROWS_PER_CENTER = 10;
/** This share of each row's squared length lies in a direction of its own, so that equal rows can be factored. */
const RIDGE = 1e-13;

export function isWorthSpanning({ rows, columns, hasGaps }: Dataset, clusters: number, settings: Settings): boolean {
  const isPlain = settings.distance === 'euclidean' && !capabilitiesOf(settings).learnsDistances && !hasGaps;
  const mostRows = Math.min(MAX_ROWS, columns / 2, ROWS_PER_CENTER * clusters * settings.restarts);
  return isPlain && !settings.centers && settings.restarts > 1 && rows <= mostRows;
}

/** The rows' coordinates are the Cholesky factor of their products with one another. */
export function* rowSpanOf({ dataset: wide, scaling }: Space): Steps<RowSpan> {
  const { machine, rows: count, weights } = wide;
  const rows = rowsOf(wide.rowMajor(), wide.columns);
  const lines: Float64Array[] = [];
  while (lines.length < count) {
    yield;
    lines.push(...wide.products(rows.slice(lines.length, lines.length + ROWS_AT_ONCE)));
  }
  const ridges = lines.map((line, i) => RIDGE * line[i] + Number.MIN_VALUE);
  lines.forEach((line, i) => (line[i] += ridges[i]));
  const factor = flooredFactor(joined(lines), ridges);
  const columns = range(count).map((k) => weights.map((_, i) => factor[i * count + k]));
  const dataset = new Dataset(machine, { columns, weights }, unscaled(count));
  const stepper = euclidean(dataset);
  const origins = new WeakMap<Geometry, Geometry>();
  return {
    scaling,
    dataset,
    stepper: {
      ...stepper,
      step(geometry) {
        const step = stepper.step(geometry);
        origins.set(step.next, geometry);
        return step;
      },
    },
    widened(geometry) {
      const planes = dataset.memberships(origins.get(geometry) ?? geometry);
      const masses = planes.map((plane) => plane.map((u, i) => weights[i] * u ** geometry.fuzziness));
      if (!masses.every((own) => sum(own) > 0)) return null;
      const meanOf = (own: Float64Array): Float64Array => {
        const total = sum(own);
        return combined(
          rows,
          own.map((mass) => mass / total),
        );
      };
      return { ...geometry, centers: joined(masses.map(meanOf)) };
    },
    [Symbol.dispose]: () => dataset[Symbol.dispose](),
  };
}
