// Euclidean centres are means of rows, so they never leave the space that the rows span. A table that is far wider than
// it is long is searched there.
import { combined, joined, rowsOf, sum } from '../arrays';
import { inOwnSpan, isShortAndWide } from '../features/own-span';
import type { Geometry } from '../geometry';
import type { Steps } from '../job';
import { capabilitiesOf, type Settings } from '../settings';
import type { Dataset } from '../wasm/dataset';
import { euclidean } from './euclidean';
import type { Space } from './space';

export interface RowSpan extends Space {
  /** The outcome of one of its steps, in the table's own columns. Null if a cluster has no rows to be the mean of. */
  widened(geometry: Geometry): Geometry | null;
}

/** The rows' products cost as much as one cluster of one start does, for about this many rows. */
const ROWS_PER_CENTER = 10;

export function isWorthSpanning(dataset: Dataset, clusters: number, settings: Settings): boolean {
  const isPlain = settings.distance === 'euclidean' && !capabilitiesOf(settings).learnsDistances && !dataset.hasGaps;
  const isRepaid = dataset.rows <= ROWS_PER_CENTER * clusters * settings.restarts;
  return isPlain && !settings.centers && settings.restarts > 1 && isRepaid && isShortAndWide(dataset);
}

export function* rowSpanOf({ dataset: wide, scaling }: Space): Steps<RowSpan> {
  const { weights } = wide;
  const rows = rowsOf(wide.rowMajor(), wide.columns);
  const dataset = yield* inOwnSpan(wide, rows);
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
