import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { Job, Progress } from '@core/job';
import { Machine } from '@core/wasm/machine';

/** A helper lives inside the kernel, so this is all of its JavaScript. */
const HELPER = `
  const { module, memory, thread } = process.getBuiltinModule('node:worker_threads').workerData;
  new WebAssembly.Instance(module, { env: { memory } }).exports.serve(thread);`;

const PAUSE_EVERY_MS = 20;
const REPORT_EVERY_MS = 100;
const PACE_AFTER_MS = 2000;
/** Most fits end far short of their limit, so only one that goes on is told how far off that is. */
const LIMIT_AFTER_MS = 15_000;
const USUAL_MAX_THREADS = 16;

export function createMachine(threads = Math.min(availableParallelism(), USUAL_MAX_THREADS)): Machine {
  return new Machine(threads, (module, memory, thread) => {
    new Worker(HELPER, { eval: true, workerData: { module, memory, thread } }).unref();
  });
}

/** A stage that counts, such as "Image 3 of 30", is one stage throughout. */
export const kindOfStage = ({ stage }: Progress): string => stage.replace(/\d+/g, '');

/** Adds the time that is left, once a stage has run long enough to show its pace. */
function timekeeper(): (progress: Progress, now: number) => Progress {
  const starts = new Map<string, { time: number; fraction: number; latest: number }>();
  return (progress, now) => {
    const fraction = progress.fraction ?? progress.ofLimit;
    if (fraction === undefined) return progress;
    const known = starts.get(kindOfStage(progress));
    const start = known && known.latest <= fraction ? known : { time: now, fraction };
    starts.set(kindOfStage(progress), { ...start, latest: fraction });
    if (now - start.time < (progress.fraction === null ? LIMIT_AFTER_MS : PACE_AFTER_MS) || fraction === start.fraction)
      return progress;
    return { ...progress, secondsLeft: (((now - start.time) / 1000) * (1 - fraction)) / (fraction - start.fraction) };
  };
}

/** A job that lets the event loop turn often enough to hear a cancel, and reports ten times a second at most. */
export function createJob(machine: Machine, signal?: AbortSignal, onProgress?: (progress: Progress) => void): Job {
  const timed = timekeeper();
  let pausedAt = performance.now();
  let reportedAt = -Infinity;
  let forecast: Progress['forecast'];
  return {
    machine,
    pause() {
      if (performance.now() - pausedAt < PAUSE_EVERY_MS) return signal?.throwIfAborted();
      return setImmediate().then(() => {
        pausedAt = performance.now();
        signal?.throwIfAborted();
      });
    },
    report(progress) {
      const now = performance.now();
      const isNews = progress.forecast && progress.forecast !== forecast;
      const told = timed(progress, now);
      if (now - reportedAt < REPORT_EVERY_MS && !isNews) return;
      [reportedAt, forecast] = [isNews ? -Infinity : now, progress.forecast];
      onProgress?.(told);
    },
  };
}
