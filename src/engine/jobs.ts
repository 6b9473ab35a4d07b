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
const USUAL_MAX_THREADS = 16;

export function createMachine(threads = Math.min(availableParallelism(), USUAL_MAX_THREADS)): Machine {
  return new Machine(threads, (module, memory, thread) => {
    new Worker(HELPER, { eval: true, workerData: { module, memory, thread } }).unref();
  });
}

/** A job that lets the event loop turn often enough to hear a cancel, and reports ten times a second at most. */
export function createJob(machine: Machine, signal?: AbortSignal, onProgress?: (progress: Progress) => void): Job {
  let pausedAt = performance.now();
  let reportedAt = -Infinity;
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
      if (performance.now() - reportedAt < REPORT_EVERY_MS) return;
      reportedAt = performance.now();
      onProgress?.(progress);
    },
  };
}
