import { addScaled, dot } from '../arrays';
import type { Steps } from '../job';

export interface Probe {
  at: Float64Array;
  value: number;
  gradient: Float64Array;
}

/** A recent move and the change of gradient along it. */
export interface Bend {
  move: Float64Array;
  change: Float64Array;
  curvature: number;
}

const MAX_BENDS = 16;
const MAX_STEPS = 200;
const MAX_TRIALS = 30;

/** Minus the inverse Hessian times the gradient, by the two loops of L-BFGS (Nocedal, 1980). The newest bend is last. */
export function newtonDirection(gradient: Float64Array, bends: Bend[], firstScale: number): Float64Array {
  const direction = gradient.map((slope) => -slope);
  const shares = new Float64Array(bends.length);
  for (let i = bends.length - 1; i >= 0; i--) {
    shares[i] = dot(bends[i].move, direction) / bends[i].curvature;
    addScaled(direction, -shares[i], bends[i].change);
  }
  const latest = bends.at(-1);
  const scale = latest ? latest.curvature / dot(latest.change, latest.change) : firstScale;
  for (let k = 0; k < direction.length; k++) direction[k] *= scale;
  bends.forEach(({ move, change, curvature }, i) =>
    addScaled(direction, shares[i] - dot(change, direction) / curvature, move),
  );
  return direction;
}

/** A point that meets the weak Wolfe conditions, found by doubling and halving, which corners do not upset. */
function searchLine<P extends Probe>(probe: (at: Float64Array) => P, from: P, direction: Float64Array): P | null {
  const slope = dot(from.gradient, direction);
  let [short, long, length] = [0, Infinity, 1];
  for (let trial = 0; trial < MAX_TRIALS; trial++) {
    const there = probe(from.at.map((x, k) => x + length * direction[k]));
    if (there.value > from.value + 1e-4 * length * slope) long = length;
    else if (dot(there.gradient, direction) < 0.9 * slope) short = length;
    else return there;
    length = long === Infinity ? 2 * length : (short + long) / 2;
  }
  return null;
}

/**
 * Descends a convex function until a step promises less than `worthwhile`. `bends` is updated in place, so a
 * later descent of a similar function starts with what this one learned. `firstScale` guesses the inverse curvature.
 */
export function* descend<P extends Probe>(
  probe: (at: Float64Array) => P,
  start: P,
  { bends, firstScale, worthwhile }: { bends: Bend[]; firstScale: number; worthwhile: number },
): Steps<P> {
  let here = start;
  for (let step = 0; step < MAX_STEPS; step++) {
    yield;
    const direction = newtonDirection(here.gradient, bends, firstScale);
    // Bends from a corner can make a long way look short, so the plain guess must agree.
    const promise = Math.max(-dot(here.gradient, direction), firstScale * dot(here.gradient, here.gradient));
    const there = promise / 2 > worthwhile ? searchLine(probe, here, direction) : null;
    if (!there) break;
    const { at, gradient } = here;
    const move = there.at.map((x, k) => x - at[k]);
    const change = there.gradient.map((slope, k) => slope - gradient[k]);
    const curvature = dot(move, change);
    if (!(curvature > 0)) break;
    if (bends.push({ move, change, curvature }) > MAX_BENDS) bends.shift();
    here = there;
  }
  return here;
}
