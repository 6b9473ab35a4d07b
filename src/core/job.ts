import type { Machine } from './wasm/machine';

/** In seconds. */
export interface Forecast {
  least: number;
  most: number;
}

/** A user is told beforehand of a wait that may be this many seconds. */
export const LONG_WAIT = 180;

export interface Progress {
  stage: string;
  /** Null where the end cannot be foreseen. */
  fraction: number | null;
  /** In place of a fraction: how much of its limit the stage has used. It may end at any time. */
  ofLimit?: number;
  /** For the whole of a fit that may be long. */
  forecast?: Forecast;
  /** For this stage or until its limit, at its pace so far. The host adds it. */
  secondsLeft?: number;
}

/** What long work needs from its host. */
export interface Job {
  machine: Machine;
  /** Lets the host attend to other things, and throws if the job was cancelled. */
  pause(): Promise<void> | void;
  report(progress: Progress): void;
}

/** Work that offers a pause at each `yield`. */
export type Steps<Result> = Generator<void, Result>;

export async function paced<Result>(job: Job, steps: Steps<Result>): Promise<Result> {
  let step = steps.next();
  while (!step.done) {
    try {
      await job.pause();
    } catch (cancellation) {
      // Thrown inside the work, so that it lets go of what it holds.
      steps.throw(cancellation);
    }
    step = steps.next();
  }
  return step.value;
}

/** For a caller that cannot wait. */
export function atOnce<Result>(steps: Steps<Result>): Result {
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}

/** A job for one step among many, whose own progress would only be noise. */
export const quietly = (job: Job): Job => ({ ...job, report: () => {} });
