import { rowsOf } from '../arrays';
import type { Geometry } from '../geometry';
import { atOnce, type Steps } from '../job';
import { Cost, Tally } from '@kernel/protocol';
import type { Dataset } from '../wasm/dataset';
import { SMOOTH_ROWS } from './manhattan';
import type { Step, Stepper } from './stepper';
import { descend, type Bend } from '../data/quasi-newton';

/** The corners of the cost are first rounded over this share of the mean distance. */
const FIRST_SOFTNESS = 0.02;
const LAST_SOFTNESS = 1e-8;

/**
 * The point with the least weighted sum of largest gaps. It descends the cost with rounded corners, and
 * sharpens them until the exact cost is within `accuracy` of its lower bound.
 */
function* bestCenter(
  dataset: Dataset,
  cluster: number,
  old: Float64Array,
  tally: Float64Array,
  accuracy: number,
): Steps<Float64Array> {
  const membershipWeight = tally[Tally.MembershipWeight];
  const typical = tally[Tally.WeightedDistance] / membershipWeight;
  if (!(typical > 0)) return old;
  const probeWith = (softness: number) => (at: Float64Array) => {
    const slots = dataset.chebyshevCost(cluster, at, softness * typical);
    const [value, exact, bound] = [slots[Cost.Smoothed], slots[Cost.Exact], slots[Cost.Bound]];
    return { at, value, exact, bound, gradient: slots.subarray(Cost.Gradient) };
  };
  const start = probeWith(FIRST_SOFTNESS)(old);

  const bends: Bend[] = [];
  const firstScale = (typical / membershipWeight) * Math.sqrt(dataset.columns);
  let best = start;
  let here = start;
  for (let softness = FIRST_SOFTNESS; softness > LAST_SOFTNESS; softness /= 8) {
    const probe = probeWith(softness);
    const worthwhile = (accuracy / 100) * here.exact;
    here = yield* descend(probe, softness === FIRST_SOFTNESS ? start : probe(here.at), {
      bends,
      firstScale,
      worthwhile,
    });
    if (here.exact < best.exact) best = here;
    if (best.exact - here.bound <= accuracy * best.exact) break;
  }
  return best.exact < start.exact * (1 - accuracy / 100) ? best.at : old;
}

export function chebyshev(dataset: Dataset): Stepper {
  // Small tables are cheap to solve almost exactly.
  const accuracy = dataset.rows * dataset.columns <= 1000 ? 1e-7 : 3e-4;
  function* stepping(geometry: Geometry): Steps<Step> {
    const { objective, clusters } = dataset.keepMembershipWeights(geometry);
    const centers = geometry.centers.slice();
    for (const [j, center] of rowsOf(centers, dataset.columns).entries())
      center.set(yield* bestCenter(dataset, j, center, clusters[j], accuracy));
    return { objective, next: { ...geometry, centers } };
  }
  return { isSmooth: dataset.rows >= SMOOTH_ROWS, stepping, step: (geometry) => atOnce(stepping(geometry)) };
}
