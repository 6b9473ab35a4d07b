// What the fuzz tests share. FUZZ_RUNS lengthens the search.
import fc from 'fast-check';
import { expect } from 'vitest';
import { InputError } from '@core/input-error';
import { publisherOf } from '@engine/outputs/publish';
import { repeatCommand } from '@engine/outputs/provenance';
import { sourceOf } from '@engine/source';
import { USUAL_REPORT } from '@shared/report-options';
import { job } from './fitting.js';

export const holds = (inputs, check, runs = 300) =>
  fc.assert(fc.asyncProperty(inputs, check), { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? runs) });

/** Every input gives a result or a named error, and at least `minShare` of them give a result. */
export async function usesOrRefuses(inputs, work, minShare, runs) {
  const counts = { tried: 0, used: 0 };
  const check = async (input) => {
    counts.tried++;
    try {
      await work(input);
      counts.used++;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  };
  await holds(inputs, check, runs);
  expect(counts.used / counts.tried).toBeGreaterThanOrEqual(minShare);
}

export const open = (bytes) => sourceOf(job, { name: 'input', bytes: Buffer.from(bytes) });

/** Works out every row's or pixel's cluster, the CSV and the command that repeats the result. */
export async function use(source, result) {
  await source.labels(result);
  const { exports, provenance } = await publisherOf(source, result);
  repeatCommand(provenance);
  for await (const part of await exports.csv(job, { report: USUAL_REPORT, rows: null }))
    expect(Buffer.from(part).toString()).not.toMatch(/NaN|undefined/);
}
