import { addScaled, dots, range, sum } from '../arrays';
import { hasGaps } from '../data/column-facts';
import { loggedColumn, unlogged } from '../data/logs';
import { sliceRows } from '../data/points';
import type { Prepared } from '../features/prepare';
import { centersToWorking, scalingOf } from '../features/scaling';
import { plainGeometry, type Mixture, type Scaling } from '../geometry';
import type { Job } from '../job';
import type { Model } from '../model';
import { descend } from '../descent/descend';
import { outerDistance, type Fitted } from './finish-classic';
import { centersOf, merged, singleGroups } from '../groups/groups';
import { numbering, type Ranking } from '../groups/numbering';
import { toleranceOf, type Settings } from '../settings';
import { TransformedRows } from '../features/transform';
import { iterationOf } from '../mixture/iteration';
import { mahalanobisReach } from '../mixture/reach';
import { mixtureOf, savedMixture, type SavedMixture } from '../mixture/saved';
import type { Components } from './components';
import { sampleSizeOf, withTotalWeight, Workspace } from '../mixture/workspace';

const FAINT = 1e-3;
const SLICE_CELLS = 1_000_000;

/** For each of the dimensions and each cluster, the mean by weight and membership, after any logarithm. */
async function weightedMeans(
  job: Job,
  data: Prepared,
  saved: SavedMixture,
  scaling: Scaling,
  dimensions: number[],
): Promise<Float64Array[]> {
  const sums = dimensions.map(() => ({
    values: new Float64Array(saved.shares.length),
    masses: new Float64Array(saved.shares.length),
  }));
  const rows = Math.ceil(SLICE_CELLS / (data.statistics.length + saved.shares.length));
  for (let first = 0; first < data.skipped.length && dimensions.length > 0; first += rows) {
    await job.pause();
    const slice = sliceRows(data.points, first, first + rows);
    using viewed = new TransformedRows(job.machine, { missing: data.missing, scaling }, slice).viewed(saved.view);
    const planes = viewed
      .memberships(mixtureOf(saved))
      .map((plane) => plane.map((u, i) => slice.weights[i] && u * slice.weights[i]));
    const masses = Float64Array.from(planes, (plane) => sum(plane));
    dimensions.forEach((k, place) => {
      const column = loggedColumn(slice.columns[k], scaling.logs?.[k]);
      const isWhole = !hasGaps(column);
      addScaled(sums[place].values, 1, dots(isWhole ? column : column.map((value) => value || 0), planes));
      addScaled(
        sums[place].masses,
        1,
        isWhole
          ? masses
          : dots(
              column.map((value) => Number(value === value)),
              planes,
            ),
      );
    });
  }
  return sums.map(({ values, masses }) => values.map((value, j) => value / masses[j]));
}

/** In the original units. A column that the mixture holds as levels or through components is averaged here. */
async function componentCenters(job: Job, data: Prepared, saved: SavedMixture, scaling: Scaling): Promise<number[][]> {
  const { view } = saved;
  const means = new Map<number, ArrayLike<number>>(
    (view.axes ? [] : view.measured).map(({ dimension, mean, spread }, k) => [
      dimension,
      saved.centers.map((center) => mean + spread * center[k]),
    ]),
  );
  const others = range(data.statistics.length).filter((k) => !means.has(k) && data.statistics[k].deviation > 0);
  (await weightedMeans(job, data, saved, scaling, others)).forEach((found, place) => means.set(others[place], found));
  const averaged = new Set(others);
  return saved.shares.map((_, j) =>
    data.statistics.map(({ mean, min, max }, k) => {
      const value = unlogged(means.get(k)?.[j] ?? NaN, scaling.logs?.[k]);
      // The faintest memberships of other rows would show as a share such as 1e-17.
      const end = averaged.has(k)
        ? [min, max].find((bound) => Math.abs(value - bound) < FAINT * data.statistics[k].deviation)
        : undefined;
      return end ?? (Number.isNaN(value) ? mean : value);
    }),
  );
}

/** Carries a mixture on to convergence on all of `data`, unless its components are held. */
export async function finishMixture(
  job: Job,
  data: Prepared,
  { trial, parts, isHeld, isOrdered }: Components,
  settings: Settings & { fuzziness: number; softness: number },
  ranking?: Ranking,
): Promise<Fitted> {
  const { view, regularisation } = trial.searched.workspace;
  const sampleSize = sampleSizeOf(data);
  using workspace = new Workspace(
    job.machine,
    view,
    withTotalWeight(data.points, sampleSize),
    regularisation,
    data.skipped,
  );
  const tolerance = toleranceOf(settings);
  const iteration = iterationOf(
    workspace.estimator(trial.shape, trial.estimator.proportions),
    regularisation.levelCounts,
    tolerance,
  );
  const { state, history, iterations, converged } = isHeld
    ? {
        state: trial.mixture,
        history: [(await iteration.step(trial.mixture)).objective],
        iterations: 0,
        converged: true,
      }
    : await descend<Mixture>(job, iteration, trial.mixture, settings.maxIterations);

  const scaling = scalingOf(data, trial.scale, trial.transform);
  const centers = await componentCenters(job, data, savedMixture(view, state, range(trial.clusters)), scaling);
  const order = numbering(data, centers, ranking);
  const round = plainGeometry(centersToWorking(scaling, centers));
  const transform = { missing: data.missing, scaling };
  using searched = new TransformedRows(job.machine, transform, data.searched).scaled();
  const mixture = savedMixture(view, state, order);
  const perObservation = sum(data.points.weights) / sampleSize;
  const { softness } = settings;
  const model: Model = {
    distance: 'euclidean',
    fuzziness: settings.fuzziness,
    ...transform,
    centers: order.map((j) => centers[j]),
    groups: singleGroups(centers.length),
    shapes: null,
    noiseDistance: null,
    reach: Math.max(outerDistance(searched, round, 0.99), 1e-9) * scaling.unit,
    mixture: softness === 1 ? mixture : { ...mixture, softness },
    mahalanobisReach: mahalanobisReach(job.machine, transform, mixture, data.searched),
  };
  const grouped = merged(
    model,
    parts.map((part) => part.map((j) => order.indexOf(j))),
    mixture.shares,
  );
  return {
    model: merged(
      grouped,
      (isOrdered ? range(parts.length) : numbering(data, centersOf(grouped), ranking)).map((group) => [group]),
      [],
    ),
    history: history.map((objective) => (objective + workspace.unitsCost) * perObservation),
    iterations: trial.passes + iterations,
    converged,
  };
}
