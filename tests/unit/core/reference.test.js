import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { dataPath, loadTable } from '../../support/data.js';
import { cluster, expectClose } from '../../support/fitting.js';

const references = JSON.parse(readFileSync(dataPath('reference.json'), 'utf8'));

test.each(references)('matches e1071 on $file, c = $clusters, m = $fuzziness, $scale, $distance', async (reference) => {
  const { fuzziness, scale, distance, startCenters } = reference;
  const result = await cluster(loadTable(reference.file).rows, { fuzziness, scale, distance, centers: startCenters });
  expect(result.converged).toBe(true);
  expectClose(result.centers, reference.centers, 1e-4);
  if (!reference.validity) return;
  expect(result.sizes).toEqual(reference.sizes);
  expectClose([result.objective, result.performanceIndex], [reference.objective, reference.performanceIndex], 1e-4);
  expectClose(result.memberships[0], reference.firstRowMemberships, 1e-4);
  for (const [name, value] of Object.entries(reference.validity)) expectClose(result.validity[name], value, 1e-4);
});

test.each(['kmeans++', 'farthest', 'random'])(
  'the %s start reaches the same optimum under both stop rules',
  async (init) => {
    for (const stop of ['memberships', 'centers']) {
      const result = await cluster(loadTable('iris.csv').rows, { clusters: 3, fuzziness: 2, init, stop });
      expectClose(result.centers, references[2].centers, 1e-3);
    }
  },
);

test('a tolerance of 0 runs to the iteration limit', async () => {
  const result = await cluster(loadTable('iris.csv').rows, {
    method: 'fcm',
    clusters: 3,
    tolerance: 0,
    maxIterations: 77,
  });
  expect([result.iterations, result.converged]).toEqual([77, false]);
});
