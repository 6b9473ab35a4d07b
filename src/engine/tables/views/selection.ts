// The rows within an outline on a scatter. Every row is tested, and not only those that were drawn.
import type { Axis, Place, RowFilter } from '@shared/tables/views';
import { remember } from '../../remember';
import type { Analysis } from '../analysis';
import { project } from './axes';

const ROWS_BETWEEN_PAUSES = 50_000;

/** With one column, the scatter sets its values against how sure each row is. */
export const allPlaces = remember(
  1,
  ({ result }: Analysis, axes: Axis[]) => [result.id, axes],
  async (analysis, axes): Promise<ArrayLike<number>[]> => {
    const [x, y] = await project(analysis, axes, null);
    return [x.values, analysis.result.columns.length > 1 ? y.values : analysis.assignment.certainty];
  },
);

/** By the number of edges that a ray to the right crosses. */
function isWithin(outline: Place[], x: number, y: number): boolean {
  let isInside = false;
  let from = outline[outline.length - 1];
  for (const to of outline) {
    if (from.y > y !== to.y > y && x < from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y))
      isInside = !isInside;
    from = to;
  }
  return isInside;
}

export const rowsWithin = remember(
  1,
  ({ result }: Analysis, brush: NonNullable<RowFilter['brush']>) => [result.id, brush],
  async (analysis, { x, y, outline }) => {
    const { labels } = analysis.assignment;
    const [xs, ys] = await allPlaces(analysis, [x, y]);
    const inside = new Uint8Array(labels.length);
    for (let row = 0; row < labels.length; row++) {
      if (row % ROWS_BETWEEN_PAUSES === 0) await analysis.job.pause();
      if (labels[row] && isWithin(outline, xs[row], ys[row])) inside[row] = 1;
    }
    return inside;
  },
);
