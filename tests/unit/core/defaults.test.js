import { describe, expect, test } from 'vitest';
import { INDICES } from '@core/measures/validity';
import { favouriteCount } from '@shared/wording/counts';
import { blobs, generator, loadTable, randomCenters, times } from '../../support/data.js';
import { cluster, expectClose } from '../../support/fitting.js';
import { ari, weightedMean } from '../../support/naive.js';

const iris = loadTable('iris.csv').rows;
const agreement = async ({ rows, classes }, settings) => ari((await cluster(rows, settings)).labels, classes);

describe('numbers that break other tools', () => {
  test('m close to 1', async () => {
    expectClose((await cluster([[0], [1], [100], [101]], { fuzziness: 1.001 })).centers, [[0.5], [100.5]], 1e-12);
  });

  test.each(['auto', 'z', 'robust'])('rows on their centres, with scale %s', async (scale) => {
    expect((await cluster([[0], [0], [10], [10]], { scale })).memberships).toEqual([
      [1, 0],
      [1, 0],
      [0, 1],
      [0, 1],
    ]);
  });

  test('more clusters than distinct rows', async () => {
    await expect(cluster(randomCenters(4, 150, 1), { clusters: 14 })).rejects.toThrow(
      /4 distinct rows cannot make 14 clusters.*transposed/,
    );
  });

  test.each([(x) => x * 1e-4, (x) => x * 1e150, (x) => x * 1e-200, (x) => x + 1e9])(
    'units do not matter: %s',
    async (change) => {
      const changed = await cluster(
        iris.map((row) => row.map(change)),
        { clusters: 3 },
      );
      expectClose(changed.memberships, (await cluster(iris, { clusters: 3 })).memberships, 1e-5);
    },
  );

  test('the seed does not decide the numbering', async () => {
    const { rows, classes } = blobs(
      [
        [0, 0],
        [0, 20],
        [0, 40],
        [30, 0],
      ],
      200,
      0.3,
    );
    for (const seed of [1, 2, 3, 4, 5])
      expect((await cluster(rows, { clusters: 4, seed })).labels).toEqual(classes.map((j) => j + 1));
  });

  test('one cluster', async () => {
    const { centers, memberships, validity } = await cluster(iris, { clusters: 1 });
    expectClose(
      centers,
      [
        weightedMean(
          iris,
          iris.map(() => 1),
        ),
      ],
      1e-12,
    );
    expect(new Set(memberships.flat())).toEqual(new Set([1]));
    expect(validity).toMatchObject({ modifiedPartitionCoefficient: null, xieBeni: null, fuzzySilhouette: null });
  });

  test('80,000 rows of 20 columns', async () => {
    const { rows, classes } = blobs(randomCenters(4, 20, 6), 20_000, 1);
    const result = await cluster(rows, { clusters: 4 });
    expect(result.isSampled).toBe(true);
    expect(ari(result.labels, classes)).toBeGreaterThan(0.99);
  });

  test('a row with nothing present gets no cluster, and dropping leaves out rows with any gap', async () => {
    const rows = [
      [0, 0],
      [1, NaN],
      [NaN, NaN],
      [10, 10],
      [11, 10],
    ];
    expect((await cluster(rows)).labels).toEqual([1, 1, 0, 2, 2]);
    expect((await cluster(rows, { missing: 'drop' })).labels).toEqual([1, 0, 0, 2, 2]);
  });
});

describe('with only the count given', () => {
  test('wine', async () => expect(await agreement(loadTable('wine.csv'), { clusters: 3 })).toBeGreaterThan(0.85));

  test.each([1, 2, 3])('wine with a fifth of its cells blank, draw %i', async (seed) => {
    const { rows, classes } = loadTable('wine.csv');
    const { uniform } = generator(seed);
    const gappy = { classes, rows: rows.map((row) => row.map((x) => (uniform() < 0.2 ? NaN : x))) };
    expect(await agreement(gappy, { clusters: 3 })).toBeGreaterThan(0.75);
    for (const distance of ['manhattan', 'chebyshev'])
      expect(await agreement(gappy, { clusters: 3, distance })).toBeGreaterThan(0.3);
  });

  test('digits', async () => {
    const digits = loadTable('digits.csv');
    const result = await cluster(digits.rows, { clusters: 10 });
    expect(result).toMatchObject({ collapsed: false, coinciding: [], hasStructure: true });
    expect(ari(result.labels, digits.classes)).toBeGreaterThan(0.4);
    expect(await agreement(digits, { clusters: 10, scale: 'none' })).toBeGreaterThan(0.62);
    expect((await cluster(digits.rows, { clusters: 10, fuzziness: 2 })).collapsed).toBe(true);
  });

  test('blobs in 300 columns', async () => {
    expect(await agreement(blobs(randomCenters(5, 300, 2), 60, 1), { clusters: 5 })).toBeGreaterThan(0.95);
  });

  test.each([1, 2, 3])('25 and 30 separate blobs, draw %i', async (seed) => {
    expect(await agreement(blobs(randomCenters(25, 8, 20, seed), 30, 0.3, seed), { clusters: 25 })).toBe(1);
    const grid = times(30, (j) => [10 * (j % 6), 10 * Math.floor(j / 6)]);
    expect(await agreement(blobs(grid, 40, 1, seed), { clusters: 30 })).toBe(1);
  });

  test('three blobs apart on one of three columns', async () => {
    expect(
      await agreement(
        blobs(
          [
            [0, 0, 0],
            [12, 0, 0],
            [24, 0, 0],
          ],
          100,
          1,
        ),
        { clusters: 3 },
      ),
    ).toBe(1);
  });

  test('two modes beside a wide column with no groups', async () => {
    const { rows, classes } = blobs([[0], [6]], 200, 0.9);
    const { normal } = generator(9);
    expect(await agreement({ classes, rows: rows.map(([score]) => [45 + 13 * normal(), score]) })).toBeGreaterThan(
      0.97,
    );
  });

  test.each([
    [1000, 30],
    [100_000, 3000],
  ])('groups of %i and %i rows', async (large, small) => {
    const { rows } = blobs(
      [
        [0, 0, 0, 0],
        [8, 0, 0, 0],
      ],
      [large, small],
      1,
    );
    expectClose((await cluster(rows)).sizes, [large, small], 0.01);
  });
});

describe('the suggested count', () => {
  const suggested = async (rows) => (await cluster(rows, { clusters: 'auto' })).settings.clusters;

  test.each([
    ['thirty-points.txt', 3],
    ['wine.csv', 3],
    ['old-faithful.csv', 2],
  ])('%s has %i', async (name, count) => {
    expect(await suggested(loadTable(name).rows)).toBe(count);
  });

  /** Centres whose nearest neighbours are all between one and two `gap`s away. */
  function spaced(count, columns, gap, seed) {
    const centers = randomCenters(count, columns, 1, seed);
    const nearest = centers.map((a) =>
      Math.min(...centers.map((b) => Math.hypot(...a.map((x, k) => x - b[k])) || Infinity)),
    );
    const least = Math.min(...nearest);
    return Math.max(...nearest) < 2 * least
      ? centers.map((center) => center.map((x) => (x * gap) / least))
      : spaced(count, columns, gap, seed + 100);
  }

  test.each([
    ['clean', 8, 50],
    ['overlapping', 3.5, 80],
    ['uneven', 7, [300, 40, 120, 30, 80, 50]],
  ])('is right on %s groups at least as often as any one index', async (_, gap, sizes) => {
    const hits = Object.fromEntries(['suggested', ...INDICES].map((name) => [name, 0]));
    for (let seed = 101; seed <= 115; seed++) {
      const count = 2 + (seed % 5);
      const { sweep } = await cluster(blobs(spaced(count, 2 + (seed % 3), gap, seed), sizes, 1, seed).rows, {
        clusters: 'auto',
        restarts: 3,
      });
      for (const name in hits)
        hits[name] += (name === 'suggested' ? sweep.suggested : favouriteCount(sweep, name)) === count;
    }
    expect(hits.suggested).toBe(Math.max(...Object.values(hits)));
    expect(hits.suggested).toBeGreaterThan(10);
  });

  test('a column of noise, or twelve that say one thing, add no clusters', async () => {
    const { uniform, normal } = generator(1);
    expect(await suggested(times(150, (i) => [8 * (i % 2) + uniform(), uniform()]))).toBe(2);
    const traits = times(300, (i) => 4.5 * (i % 2) + normal());
    expect(await suggested(traits.map((trait) => times(12, () => trait + 0.5 * normal())))).toBe(2);
  });

  test('skewed columns do not drive the count to the end of the range', async () => {
    const { normal } = generator(2);
    expect(await suggested(times(1000, () => times(4, () => Math.exp(normal()))))).toBeLessThan(8);
  });

  test('a row of the sweep is the very fit that its settings give', async () => {
    const { sweep } = await cluster(iris, { clusters: 'auto' });
    const { objective, validity } = await cluster(iris, { clusters: 5 });
    expect(sweep.rows[3]).toMatchObject({ clusters: 5, objective, validity });
  });

  test('one cloud has no structure, and real groups have', async () => {
    const { uniform } = generator(3);
    for (const rows of [
      blobs([[0, 0]], 600, 1).rows,
      blobs([[0, 0, 0, 0, 0]], 600, 1).rows,
      times(600, () => times(2, uniform)),
    ]) {
      expect((await cluster(rows, { clusters: 'auto' })).hasStructure).toBe(false);
    }
    for (const name of ['wine.csv', 'iris.csv', 'thirty-points.txt']) {
      expect((await cluster(loadTable(name).rows, { clusters: 3 })).hasStructure).toBe(true);
    }
  });
});
