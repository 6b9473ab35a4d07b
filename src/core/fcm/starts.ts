import { bestBy, joined, range, sum } from '../arrays';
import { centersToWorking } from '../features/scaling';
import { columnStatistics } from '../data/statistics';
import type { Geometry } from '../geometry';
import { quietly, type Job } from '../job';
import { drawIndex, seededRandom, type Random } from '../random';
import type { Settings } from '../settings';
import type { Descent } from '../descent/descend';
import { run, stepOn } from './run';
import type { Dataset } from '../wasm/dataset';
import { Seeding } from '../wasm/seeding';
import type { Space } from './space';

export interface Goal {
  clusters: number;
  fuzziness: number;
}

type GeometryAt = (centers: ArrayLike<number>[]) => Geometry;

/** Picks rows as centres. Each new one is the best of those that `propose` offers, given every row's D so far. */
function pickRows(
  dataset: Dataset,
  clusters: number,
  geometryAt: GeometryAt,
  random: Random,
  propose: (seeding: Seeding) => number[],
): Float64Array[] {
  const { weights, hasGaps } = dataset;
  const filled = (value: number, k: number): number =>
    Number.isNaN(value) ? columnStatistics(dataset.column(k), weights).mean : value;
  const centerOn = (row: number): Float64Array => (hasGaps ? dataset.row(row).map(filled) : dataset.row(row));
  const centers: Float64Array[] = [];
  using seeding = new Seeding(dataset);
  while (centers.length < clusters) {
    const offered = (centers.length > 0 ? propose(seeding) : [drawIndex(weights, sum(weights), random)]).map(centerOn);
    centers.push(offered[seeding.takeBest(geometryAt(offered))]);
  }
  return centers;
}

/** Offers rows drawn in proportion to their weight and their D from the centres so far. */
const drawing = (candidates: number, random: Random) => (seeding: Seeding) =>
  range(candidates).map(() => seeding.rowAt(random()));

/** The weighted means of the columns under each of several sets of weights. */
function meansUnder({ dataset }: Space, membershipWeights: Float64Array[]): number[][] {
  const columns = range(dataset.columns).map((k) => dataset.column(k));
  return membershipWeights.map((membershipWeight) =>
    columns.map((column) => columnStatistics(column, membershipWeight).mean),
  );
}

function randomMemberships(
  space: Space,
  { clusters, fuzziness }: Goal,
  geometryAt: GeometryAt,
  random: Random,
): number[][] {
  const { weights } = space.dataset;
  const draws = range(clusters).map(() => weights.map(random));
  const totals = weights.map((_, i) => sum(draws.map((draw) => draw[i])));
  const centers = meansUnder(
    space,
    draws.map((draw) => draw.map((u, i) => weights[i] * (u / totals[i]) ** fuzziness)),
  );
  const geometry = geometryAt(centers);
  if (geometry.distance === 'euclidean') return centers;
  // Means this close would all move to one median and never part, so each first takes the rows nearest to it.
  const crisp = space.dataset.memberships({ ...geometry, fuzziness: 1.0001 });
  return meansUnder(
    space,
    crisp.map((plane) => plane.map((u, i) => u * weights[i])),
  );
}

function startFor(space: Space, goal: Goal, settings: Settings, attempt: number, random: Random): Geometry {
  const { weights } = space.dataset;
  const shape = space.stepper.startShape?.(attempt);
  const geometryAt: GeometryAt = (centers) => ({
    distance: settings.distance,
    fuzziness: goal.fuzziness,
    noiseDistance: 0,
    centers: joined(centers),
    shapes: shape ? joined(centers.map(() => shape)) : null,
  });
  if (settings.centers)
    return { ...geometryAt(settings.centers), centers: centersToWorking(space.scaling, settings.centers) };
  if (settings.init === 'random') return geometryAt(randomMemberships(space, goal, geometryAt, random));

  const farthest = ({ nearest }: Seeding): number[] => [bestBy(range(weights.length), (i) => weights[i] && nearest[i])];
  const propose = settings.init === 'farthest' ? farthest : drawing(settings.candidates, random);
  return geometryAt(pickRows(space.dataset, goal.clusters, geometryAt, random, propose));
}

/** A Euclidean start by k-means++. */
export function spreadCenters(
  dataset: Dataset,
  clusters: number,
  fuzziness: number,
  candidates: number,
  random: Random,
): Geometry {
  const geometryAt: GeometryAt = (centers) => ({
    distance: 'euclidean',
    fuzziness,
    noiseDistance: 0,
    centers: joined(centers),
    shapes: null,
  });
  return geometryAt(pickRows(dataset, clusters, geometryAt, random, drawing(candidates, random)));
}

/** Given centres start round, whatever the method. */
export const givenStart = (space: Space, goal: Goal, settings: Settings): Geometry =>
  startFor(space, goal, settings, 1, seededRandom(settings.seed));

/** A history ends with J before the last step. Crisp memberships can settle while that step still lowers J by much. */
async function finalObjective(job: Job, space: Space, { history, state }: Descent<Geometry>): Promise<number> {
  const [last, before = Infinity] = history.slice(-2).reverse();
  return before - last < 1e-3 * last ? last : (await stepOn(job, space, state)).objective;
}

/** The run with the lowest J among the restarts. */
export async function bestRun(job: Job, space: Space, goal: Goal, settings: Settings): Promise<Descent<Geometry>> {
  const quiet = quietly(job);
  if (settings.centers) return run(quiet, space, givenStart(space, goal, settings), settings);
  const random = seededRandom(settings.seed);
  const attempt = (number: number): Promise<Descent<Geometry>> => {
    job.report({ stage: `Start ${number + 1} of ${settings.restarts}`, fraction: number / settings.restarts });
    return run(quiet, space, startFor(space, goal, settings, number, random), settings);
  };
  let best = await attempt(0);
  let least = settings.restarts > 1 ? await finalObjective(job, space, best) : 0;
  for (let number = 1; number < settings.restarts; number++) {
    const other = await attempt(number);
    const objective = await finalObjective(job, space, other);
    // Rounding must not decide between runs that found the same optimum.
    if (objective < least * (1 - 1e-8)) [best, least] = [other, objective];
  }
  return best;
}
