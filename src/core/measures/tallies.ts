// The sums over all rows from which J and the indices follow.
import { Order, Tally } from '@kernel/protocol';
import { sum } from '../arrays';
import type { Assignment } from '../assignment';
import type { Prepared } from '../features/prepare';
import { centersToWorking } from '../features/scaling';
import { TransformedRows } from '../features/transform';
import { unitsCost } from '../features/view';
import { plainGeometry, powerOf, type Geometry } from '../geometry';
import { centersOf, isUnmerged } from '../groups/groups';
import type { Job } from '../job';
import { mixtureOf, type SavedMixture } from '../mixture/saved';
import { geometryOf, groupMemberships, slicesOf, type Model } from '../model';

export interface Tallies {
  /** The components' J. For a mixture, it is minus the log-likelihood. */
  objective: number;
  /** In the working space, the sum of D by membership weight. */
  distanceCost: number;
  /** For each group, the slots of `Tally`. */
  clusters: Float64Array[];
  /** Before any fence, where the same pass gave it. */
  assignment?: Assignment;
}

export const groupGeometry = (model: Model): Geometry =>
  isUnmerged(model)
    ? geometryOf(model)
    : plainGeometry(centersToWorking(model.scaling, centersOf(model)), model.distance);

/** Adds a group's rows to its tally, with a membership weight of w u^m. Returns their sum of D by that weight. */
function addRows(
  tally: Float64Array,
  model: Model,
  weights: Float64Array,
  plane: Float64Array,
  distances: Float64Array,
): number {
  const [m, isSquared] = [model.mixture ? 1 : model.fuzziness, powerOf(model.distance) === 2];
  let mass = 0;
  let pull = 0;
  let squares = 0;
  let plain = 0;
  let cost = 0;
  for (let i = 0; i < plane.length; i++) {
    const share = weights[i] * plane[i];
    const weight = m === 1 ? share : weights[i] * plane[i] ** m;
    mass += share;
    pull += weight;
    squares += share * plane[i];
    plain += weight * (isSquared ? Math.sqrt(distances[i]) : distances[i]);
    cost += weight * distances[i];
  }
  tally[Tally.Membership] += mass;
  tally[Tally.MembershipWeight] += pull;
  tally[Tally.SquaredMembership] += squares;
  tally[Tally.WeightedDistance] += plain;
  return cost;
}

function entropyOf(plane: Float64Array, weights: Float64Array): number {
  let entropy = 0;
  for (let i = 0; i < plane.length; i++) if (plane[i] > 0) entropy -= weights[i] * plane[i] * Math.log(plane[i]);
  return entropy;
}

function mixtureSums(rows: TransformedRows, saved: SavedMixture) {
  const mixture = mixtureOf(saved);
  using data = rows.viewed(saved.view);
  const { objective, entropy } = data.sums(mixture, data.hasGaps ? Order.Squares : Order.First);
  return {
    objective: objective + unitsCost(saved.view, rows.points, data.rows),
    entropy,
    planes: data.memberships(mixture),
  };
}

/** For a model with no fence. */
export async function talliesOf(job: Job, data: Prepared, model: Model): Promise<Tallies> {
  const { mixture, groups, scaling } = model;
  const power = powerOf(model.distance);
  const tallies = { objective: 0, distanceCost: 0, clusters: groups.map(() => new Float64Array(Tally.Count)) };
  if (!mixture) {
    using dataset = new TransformedRows(job.machine, model, data.points, data.skipped).scaled();
    const [assignment, { objective, clusters }] = dataset.tally(geometryOf(model));
    tallies.objective = objective * scaling.unit ** power;
    if (isUnmerged(model)) return { ...tallies, clusters, distanceCost: objective, assignment };
  }
  for (const { slice } of slicesOf(model, data.points)) {
    await job.pause();
    const { weights } = slice;
    const rows = new TransformedRows(
      job.machine,
      model,
      slice,
      Uint8Array.from(weights.map((weight) => Number(weight === 0))),
    );
    using dataset = rows.scaled();
    const own = mixture && mixtureSums(rows, mixture);
    const planes = groupMemberships(job.machine, model, rows, own?.planes ?? dataset.memberships(geometryOf(model)));
    tallies.objective += own?.objective ?? 0;
    // Only the total is used.
    tallies.clusters[0][Tally.Information] -=
      (own && isUnmerged(model) ? own.entropy : sum(planes.map((plane) => entropyOf(plane, weights)))) / Math.LN2;
    dataset.withDistances(groupGeometry(model), (distances) => {
      if (model.noiseDistance) distances.push(weights.slice().fill((model.noiseDistance / scaling.unit) ** power));
      planes.forEach(
        (plane, j) => (tallies.distanceCost += addRows(tallies.clusters[j], model, weights, plane, distances[j])),
      );
    });
  }
  return tallies;
}
