import { rowsOf } from '../arrays';
import type { Geometry } from '../geometry';
import type { Job } from '../job';
import { toleranceOf, type Settings } from '../settings';
import { Extrapolation } from './extrapolation';
import type { Space } from './space';

export interface Descent {
  geometry: Geometry;
  /** J at each pass that was kept, in the working space. */
  history: number[];
  /** Passes over the data, with those spent on rejected guesses. */
  iterations: number;
  converged: boolean;
}

function hasSettled({ dataset, scaling }: Space, before: Geometry, after: Geometry, settings: Settings): boolean {
  const tolerance = toleranceOf(settings);
  if (tolerance === 0) return false;
  if (settings.stop === 'memberships') return !dataset.membershipsDiffer(before, after, tolerance);
  const moves = after.centers.map((value, at) => value - before.centers[at]);
  return rowsOf(moves, dataset.columns).every((move) => Math.hypot(...move) * scaling.unit < tolerance);
}

/** The one loop. A guess is kept only if it lowers J, and convergence is judged on a plain step. */
export async function run(job: Job, space: Space, start: Geometry, settings: Settings): Promise<Descent> {
  const extrapolation = space.method.isSmooth ? new Extrapolation() : null;
  const descent: Descent = { geometry: start, history: [], iterations: 0, converged: false };
  let guess: Geometry | null = null;
  while (!descent.converged && descent.iterations < settings.maxIterations) {
    await job.pause();
    job.report({ stage: `Refining on all the data, pass ${++descent.iterations}`, fraction: null });
    const from: Geometry = guess ?? descent.geometry;
    const { objective, next } = space.method.step(from);
    if (guess && !(objective < descent.history[descent.history.length - 1])) {
      extrapolation?.forget();
      guess = null;
      continue;
    }
    descent.history.push(objective);
    descent.geometry = next;
    descent.converged = hasSettled(space, from, next, settings);
    guess = extrapolation?.guess(from, next) ?? null;
  }
  return descent;
}
