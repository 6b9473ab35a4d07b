// Which view shows the groups best. Each is judged by whether the rows that it puts side by side share their group.
import { bestBy, gather, range, sum } from '@core/arrays';
import { hasGaps } from '@core/data/column-facts';
import { neighbourAgreement } from '@core/neighbours/agreement';
import { bothAxes, type Axis, type BestAxes } from '@shared/tables/views';
import { remember } from '../../remember';
import type { Analysis } from '../analysis';
import { featureValues, project } from './axes';
import { drawnMembers } from './drawn-rows';

const JUDGED_ROWS = 1000;
/** Pairs are tried among this many columns. */
const PAIRED_COLUMNS = 5;
/** A view must be better by this much to replace one that is easier to read. */
const MARGIN = 0.03;

/** The share of a column's variance that lies between the groups. */
function shareBetween(values: Float64Array, labels: Float64Array, groups: number): number {
  const present = hasGaps(values) ? values.filter(Number.isFinite) : values;
  const mean = sum(present) / present.length;
  const [totals, sizes] = [new Float64Array(groups), new Float64Array(groups)];
  let squares = 0;
  for (let i = 0; i < values.length; i++) {
    if (Number.isNaN(values[i])) continue;
    totals[labels[i] - 1] += values[i] - mean;
    sizes[labels[i] - 1]++;
    squares += (values[i] - mean) ** 2;
  }
  return sum(totals.map((total, j) => total ** 2 / sizes[j] || 0)) / squares || 0;
}

export const bestAxes = remember(
  2,
  ({ result }: Analysis) => result.id,
  async (analysis): Promise<BestAxes> => {
    const { job, result, assignment } = analysis;
    const pairOf = (...places: number[]): Axis[] => places.map((index) => ({ of: 'column', index }));
    if (result.columns.length <= 2) {
      const columns = pairOf(0, result.columns.length - 1);
      return { overall: columns, columns };
    }
    const rows = drawnMembers(analysis, JUDGED_ROWS);
    const labels = gather(assignment.labels, rows);
    const judged = async (axes: Axis[]) => {
      const places = (await project(analysis, axes, rows)).map(({ values }) => values);
      await job.pause();
      return { axes, agreement: neighbourAgreement(job.machine, places, labels) };
    };

    const shares = featureValues(analysis).map((values) =>
      shareBetween(gather(values, rows), labels, result.names.length),
    );
    const telling = range(shares.length)
      .sort((a, b) => shares[b] - shares[a])
      .slice(0, PAIRED_COLUMNS);
    const pairs = [];
    for (const [at, first] of telling.entries())
      for (const second of telling.slice(at + 1)) pairs.push(await judged(pairOf(first, second)));
    const columns = bestBy(pairs, ({ agreement }) => agreement);

    let best = await judged(bothAxes('plane'));
    if (columns.agreement > best.agreement + MARGIN) best = columns;
    // The map of neighbours takes longest, and is not made where it could not win.
    const map = best.agreement + MARGIN < 1 && (await judged(bothAxes('neighbours')));
    if (map && map.agreement > best.agreement + MARGIN) best = map;
    return { overall: best.axes, columns: columns.axes };
  },
);
