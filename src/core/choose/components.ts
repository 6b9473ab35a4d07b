// A model for any grouping: a mixture, and the components that make up each group.
import { dot, indicesWhere, range, sum } from '../arrays';
import type { Partition } from '../data/adjusted-rand';
import { distinctRows, pickRows } from '../data/points';
import { MAX_CLUSTERS } from '../features/prepare';
import { summedPlanes } from '../groups/groups';
import { paced, type Job } from '../job';
import type { Grouping } from './contest';
import { FAITHFUL, ROWS_PER_CLUSTER } from './policy';
import type { SearchedViews } from './searched-views';
import { kMeans, type Preparation, type Space } from './space';
import { heldTo, settled, type Trial } from './trial';

export interface Components {
  trial: Trial;
  /** For each group, the places of its components. */
  parts: number[][];
  /** Whether the components were fitted to labels, and so must not move. */
  isHeld: boolean;
  /** Whether the groups keep their order, and are not numbered by their centres. */
  isOrdered?: boolean;
}

type Placed = Pick<Space, 'points'>;

const PIECES = [1, 2, 4, 8, 16];
const MAX_SOFTNESS = 100;
const HALVINGS = 10;

/** Cuts each group into as many round pieces as its rows allow, up to `most`. */
function cutUp(job: Job, { points }: Placed, { labels, clusters }: Partition, most: number) {
  const pieces = new Uint16Array(labels.length);
  let count = 0;
  const parts = range(clusters).map((j) => {
    const rows = indicesWhere(labels.length, (i) => labels[i] === j + 1);
    const own = pickRows(points, rows);
    const wanted = Math.min(distinctRows(own, most).length, Math.floor(rows.length / (2 * ROWS_PER_CLUSTER)));
    const inner = wanted > 1 ? kMeans(job.machine, own, wanted, 0) : null;
    rows.forEach((row, at) => (pieces[row] = count + (inner?.[at] ?? 1)));
    return range(Math.max(1, wanted)).map(() => count++);
  });
  return { pieces, count, parts };
}

/** Each group's memberships of the compared rows. */
function planesOf({ trial: { searched, mixture }, parts }: Components, softness = 1): Float64Array[] {
  return summedPlanes(searched.workspace.data.memberships({ ...mixture, softness }), parts);
}

function highest(planes: Float64Array[]): Float64Array {
  const top = planes[0].slice();
  for (const plane of planes) for (let i = 0; i < top.length; i++) if (plane[i] > top[i]) top[i] = plane[i];
  return top;
}

/** A graph's groups get the simplest mixture that is faithful to them, or else the last that halved the membership it misplaces. */
export async function componentsOf(
  job: Job,
  views: SearchedViews,
  grouping: Grouping | (Partition & Preparation & { trial?: undefined; space: Placed }),
  maxPieces = Infinity,
): Promise<Components> {
  const { clusters, labels, transform, scale } = grouping;
  if (grouping.trial) {
    const trial = grouping.trial.isSettled ? grouping.trial : await settled(job, grouping.trial);
    return { trial, parts: range(clusters).map((j) => [j]), isHeld: false };
  }
  const [searched] = await paced(job, views.finding(grouping));
  const { weights } = searched.workspace.rows;
  let best: Components | undefined;
  let leastLost = Infinity;
  for (const most of PIECES.filter((own) => own <= maxPieces && own * clusters <= MAX_CLUSTERS)) {
    const { pieces, count, parts } = cutUp(job, grouping.space, grouping, most);
    for (const shape of ['tilted', 'own-tilted'] as const) {
      await job.pause();
      const trial = heldTo(views.setup(searched, { transform, scale, shape }, count), pieces);
      const found = { trial, parts, isHeld: true };
      const planes = planesOf(found);
      const lost = sum(weights.map((weight, i) => weight * (1 - planes[labels[i] - 1][i]))) / sum(weights);
      if (lost <= 1 - FAITHFUL) return found;
      if (lost < leastLost / 2) [best, leastLost] = [found, lost];
    }
  }
  if (!best) throw new Error('There are more groups than a model can hold.');
  return best;
}

/** The softness, from 1 up, at which the mean highest membership is `sure`. */
export function softnessFor(components: Components, sure: number): number {
  const { weights } = components.trial.searched.workspace.rows;
  const isTooSure = (softness: number): boolean =>
    dot(highest(planesOf(components, softness)), weights) > sure * sum(weights);
  let [low, high] = [1, MAX_SOFTNESS];
  if (sure >= 1 || !isTooSure(low)) return low;
  for (let step = 0; step < HALVINGS; step++) {
    const middle = Math.sqrt(low * high);
    if (isTooSure(middle)) low = middle;
    else high = middle;
  }
  return Number(low.toPrecision(2));
}
