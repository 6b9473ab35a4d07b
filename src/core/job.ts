import type { Machine } from './wasm/machine';

export interface Progress {
  stage: string;
  /** Null where the end cannot be foreseen. */
  fraction: number | null;
}

/** What long work needs from its host. */
export interface Job {
  machine: Machine;
  /** Lets the host attend to other things, and throws if the job was cancelled. */
  pause(): Promise<void> | void;
  report(progress: Progress): void;
}

/** A job for one step among many, whose own progress would only be noise. */
export const quietly = (job: Job): Job => ({ ...job, report: () => {} });
