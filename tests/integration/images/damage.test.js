import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { InputError } from '../../../src/core/input-error';
import { readRaster } from '../../../src/engine/images/reading/read-raster';
import { dataPath, generator } from '../../support/data.js';

const job = { pause() {}, report() {} };
const ROUNDS = 60;

test.each([
  'layouts/planar-tiles-lzw.tif',
  'layouts/big-endian-bigtiff.tif',
  'layouts/float32-zstd.tif',
  'layouts/twelve-bits.tif',
  'layouts/lerc.tif',
  'utm-masked.tif',
  'imagej-stack.tif',
])('%s with bytes changed is read or refused, and cut short is refused', async (name) => {
  const whole = readFileSync(dataPath(`images/${name}`));
  const { uniform } = generator(1);
  const below = (limit) => Math.floor(limit * uniform());
  const outcomeOf = (bytes) =>
    readRaster(job, bytes, 1, null).then(
      () => 'read',
      (error) => (error instanceof InputError ? 'refused' : error.stack),
    );
  const outcomes = new Set();
  for (let round = 0; round < ROUNDS; round++) {
    const bytes = Buffer.from(whole);
    bytes[4 + below(round % 2 ? 250 : bytes.length - 4)] = [0, 1, 255, below(256)][below(4)];
    outcomes.add(await outcomeOf(bytes));
  }
  expect([...outcomes].sort()).toEqual(['read', 'refused']);
  expect(await outcomeOf(whole.subarray(0, 200))).toBe('refused');
});
