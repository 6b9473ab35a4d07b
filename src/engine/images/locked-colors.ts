// Centres that stay where the user put them, while the others settle around them.
import { bestBy, dot, range, sum } from '@core/arrays';
import type { Points } from '@core/data/points';
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { membershipsOf, type Model } from '@core/model';
import type { Settings } from '@core/settings';

export function checkLockable({ method, distance, clusters }: Settings, locked: number): void {
  if (!['auto', 'fcm', 'noise'].includes(method) || distance !== 'euclidean') {
    throw new InputError('no-lock', 'Colours can be locked only in round clusters with the Euclidean distance.', {
      label: 'Use those',
      settings: { method: 'fcm', distance: 'euclidean' },
    });
  }
  if (clusters === 'auto' || clusters < locked) {
    throw new InputError('no-lock', `Locked colours need a stated count of clusters, and here at least ${locked}.`, {
      label: `Use ${locked + 4} clusters`,
      settings: { clusters: locked + 4, centers: null },
    });
  }
}

const distanceBetween = (a: number[], b: number[]): number => Math.hypot(...a.map((value, k) => value - b[k]));

/** Each locked point takes the place of the nearest centre. The plain fuzzy c-means step then moves only the others. */
export async function withLockedCenters(
  job: Job,
  points: Points,
  fitted: Model,
  locked: number[][],
  maxIterations: number,
): Promise<Model> {
  let centers = [...fitted.centers];
  const free = new Set(range(centers.length));
  for (const point of locked) {
    const nearest = bestBy([...free], (j) => -distanceBetween(centers[j], point));
    centers[nearest] = point;
    free.delete(nearest);
  }
  const tolerance = 1e-7 * fitted.scaling.unit;
  for (let step = 0, moved = Infinity; moved > tolerance && step < maxIterations; step++) {
    await job.pause();
    const planes = membershipsOf(job.machine, { ...fitted, centers }, points);
    const before = centers;
    centers = before.map((center, j) => {
      const weights = planes[j].map((membership, i) => points.weights[i] * membership ** fitted.fuzziness);
      const total = sum(weights);
      return free.has(j) && total > 0 ? points.columns.map((column) => dot(column, weights) / total) : center;
    });
    moved = Math.max(...centers.map((center, j) => distanceBetween(center, before[j])));
  }
  return { ...fitted, centers };
}
