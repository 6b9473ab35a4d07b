// Ways in which a search does less, and when it may not.
import { describe, expect, test } from 'vitest';
import { isWorthSpanning } from '@core/fcm/row-span';
import { unscaled } from '@core/features/scaling';
import { isClearCut } from '@core/mixture/clear-cut';
import { Dataset } from '@core/wasm/dataset';
import { blobs, generator, randomCenters, times } from '../../support/data.js';
import { cluster, expectClose, job, toPoints } from '../../support/fitting.js';
import { ari } from '../../support/naive.js';

const load = (rows) => new Dataset(job.machine, toPoints(rows), unscaled(rows[0].length));

describe('clear-cut groups', () => {
  const isClear = (rows, labelOf) => {
    const labels = Uint16Array.from(rows, labelOf);
    const dataset = load(rows);
    return isClearCut(dataset, labels, Math.max(...labels));
  };
  const inLine = (...places) =>
    blobs(
      places.map((x) => [x, 0]),
      400,
      1,
    ).rows;
  const { uniform, normal } = generator(1);

  test('are far apart, and have no part that is further from the rest', () => {
    expect(isClear(inLine(0, 8), ([x]) => 1 + (x > 4))).toBe(true);
    expect(isClear(inLine(0, 3), ([x]) => 1 + (x > 1.5))).toBe(false);
    expect(isClear(inLine(0, 10, 100, 112), ([x]) => 1 + (x > 5) + (x > 50))).toBe(false);
  });

  test('are not the halves of a flat cloud, nor a cloud and its long tail', () => {
    expect(
      isClear(
        times(1500, () => [uniform()]),
        ([x]) => 1 + (x > 0.5),
      ),
    ).toBe(false);
    expect(
      isClear(
        times(1500, () => [Math.exp(normal())]),
        ([x]) => 1 + (x > 4.5),
      ),
    ).toBe(false);
  });

  test('are shown by classic fuzzy c-means, the same whether their count is given or chosen', async () => {
    const { rows, classes } = blobs(randomCenters(3, 4, 30), 400, 1);
    const [given, chosen] = [await cluster(rows, { clusters: 3 }), await cluster(rows, { clusters: 'auto' })];
    expect(given).toMatchObject({ settings: { method: 'fcm' }, hasStructure: true });
    expect(ari(given.labels, classes)).toBe(1);
    expect(chosen.model).toEqual(given.model);
  });
});

test('a wide table, searched in the span of its rows, gets the fit of its own columns', async () => {
  const { rows } = blobs(randomCenters(3, 120, 3), 10, 1);
  rows.push(
    rows[0],
    rows[0].map(() => 0),
  );
  const settings = {
    method: 'fcm',
    distance: 'euclidean',
    clusters: 3,
    fuzziness: 1.2,
    scale: 'none',
    tolerance: 1e-10,
  };
  const dataset = load(rows);
  expect([10, 1].map((restarts) => isWorthSpanning(dataset, 3, { ...settings, restarts }))).toEqual([true, false]);
  const [spanned, plain] = [await cluster(rows, settings), await cluster(rows, { ...settings, restarts: 1 })];
  expectClose([spanned.centers, spanned.history.at(-1)], [plain.centers, plain.history.at(-1)], 1e-9);
});
