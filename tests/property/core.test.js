import fc from 'fast-check';
import { expect, test } from 'vitest';
import { unscaled } from '@core/features/scaling';
import { quantiles } from '@core/data/statistics';
import { singleGroups } from '@core/groups/groups';
import { silhouetteOf } from '@core/measures/silhouette';
import { Dataset } from '@core/wasm/dataset';
import { stepperFor } from '@core/fcm/methods';
import { createJob, createMachine } from '@engine/jobs';
import { blobs, generator, randomCenters, times } from '../support/data.js';
import { cluster, expectClose, job, toPoints } from '../support/fitting.js';
import { chebyshevCost, leastChebyshevCost, manhattanCost, naivePass, total, weightedMean } from '../support/naive.js';

const check = (numRuns, arbitrary, holds) => fc.assert(fc.asyncProperty(arbitrary, holds), { seed: 2, numRuns });

/** Rows of any shape, with fractional and zero weights, and perhaps gaps and ties. */
const problems = ({ mostRows = 200, leastColumns = 1, mostColumns = 13 } = {}) =>
  fc
    .record({
      seed: fc.nat(1e6),
      count: fc.integer({ min: 12, max: mostRows }),
      columns: fc.integer({ min: leastColumns, max: mostColumns }),
      clusters: fc.integer({ min: 1, max: 7 }),
      fuzziness: fc.constantFrom(1.01, 1.05, 1.1, 1.125, 1.2, 1.25, 1.5, 1.7, 2, 3, 4.3),
      gapShare: fc.constantFrom(0, 0, 0.2),
      hasTies: fc.boolean(),
    })
    .map((shape) => {
      const { uniform, normal } = generator(shape.seed);
      const value = () => (shape.hasTies ? Math.round(3 * normal()) : 3 * normal());
      const cell = (i, k) => (i > 0 && k !== i % shape.columns && uniform() < shape.gapShare ? NaN : value());
      return {
        ...shape,
        rows: times(shape.count, (i) => times(shape.columns, (k) => cell(i, k))),
        weights: times(shape.count, (i) => (i % 9 === 8 ? 0 : 0.2 + 3 * uniform())),
        centers: times(shape.clusters, () => times(shape.columns, normal)),
      };
    });

/** One pass of the kernel, checked against the naive one for memberships and J. */
function stepOf({ rows, weights, centers, fuzziness, columns }, distance) {
  const dataset = new Dataset(job.machine, toPoints(rows, weights), unscaled(columns));
  const geometry = { distance, fuzziness, noiseDistance: 0, centers: Float64Array.from(centers.flat()), shapes: null };
  const { objective, next } = stepperFor(dataset, { method: 'fcm', distance }).step(geometry);
  const planes = dataset.memberships(geometry);
  dataset[Symbol.dispose]();
  const naive = naivePass(rows, weights, centers, fuzziness, distance);
  expectClose(
    rows.map((_, i) => planes.map((plane) => plane[i])),
    naive.memberships,
    1e-11,
  );
  expectClose(objective, naive.objective, 1e-11);
  const moved = centers.map((_, j) => [...next.centers.subarray(j * columns, (j + 1) * columns)]);
  return moved
    .map((center, j) => ({ center, membershipWeights: naive.membershipWeights[j] }))
    .filter(({ membershipWeights }) => total(membershipWeights) > 1e-30);
}

test('the Euclidean kernel equals the naive version for any shape', () =>
  check(150, problems({ mostRows: 400 }), async (problem) => {
    for (const { center, membershipWeights } of stepOf(problem, 'euclidean'))
      expectClose(center, weightedMean(problem.rows, membershipWeights), 1e-10);
  }));

test("a row's two highest memberships are those of a stable sort", () =>
  check(60, problems(), async ({ rows, weights, centers, fuzziness, columns, hasTies }) => {
    const dataset = new Dataset(job.machine, toPoints(rows, weights), unscaled(columns));
    const all = Float64Array.from([...centers, ...(hasTies ? centers : [])].flat());
    const geometry = { distance: 'euclidean', fuzziness, noiseDistance: 0, centers: all, shapes: null };
    const [planes, found] = [dataset.memberships(geometry), dataset.assignment(geometry)];
    dataset[Symbol.dispose]();
    const ranked = rows.map((_, i) =>
      planes.map((plane, j) => ({ u: plane[i], label: j + 1 })).sort((a, b) => b.u - a.u),
    );
    expect(found).toEqual({
      labels: Uint16Array.from(ranked, ([top]) => top.label),
      runnersUp: Uint16Array.from(ranked, ([, second]) => second?.label ?? 0),
      certainty: Float32Array.from(ranked, ([top]) => top.u),
      margins: Float32Array.from(ranked, ([top, second]) => top.u - (second?.u ?? 0)),
    });
  }));

test('products with directions equal the naive sums, with 0 for a gap', () =>
  check(60, problems(), async ({ rows, weights, centers: directions, columns }) => {
    const dataset = new Dataset(job.machine, toPoints(rows, weights), unscaled(columns));
    const [products, scatter] = [dataset.products(directions), dataset.scatter(directions)];
    dataset[Symbol.dispose]();
    directions.forEach((direction, j) => {
      const along = rows.map((row) => total(row.map((value, k) => (value || 0) * direction[k])));
      expectClose([...products[j]], along, 1e-12);
      const back = times(columns, (k) => total(rows.map((row, i) => weights[i] * along[i] * (row[k] || 0))));
      expectClose([...scatter[j]], back, 1e-9);
    });
  }));

test('a Manhattan centre has the least cost in each column', () =>
  check(60, problems({ mostRows: 90, mostColumns: 6 }), async (problem) => {
    const { rows } = problem;
    for (const { center, membershipWeights } of stepOf(problem, 'manhattan')) {
      center.forEach((value, k) => {
        const least = Math.min(...rows.map((row) => manhattanCost(rows, membershipWeights, k, row[k] || 0)));
        expect(manhattanCost(rows, membershipWeights, k, value)).toBeLessThanOrEqual(
          least + 1e-9 * total(membershipWeights),
        );
      });
    }
  }));

test('a Chebyshev centre is within 0.1% of the least cost', () =>
  check(30, problems({ mostRows: 350, leastColumns: 2, mostColumns: 4 }), async (problem) => {
    for (const { center, membershipWeights } of stepOf(problem, 'chebyshev').slice(0, 2)) {
      const least = leastChebyshevCost(problem.rows, membershipWeights);
      expect(chebyshevCost(problem.rows, membershipWeights, center)).toBeLessThanOrEqual(
        1.001 * least + 1e-6 * total(membershipWeights),
      );
    }
  }));

test('in two dimensions Chebyshev is Manhattan on rotated axes', async () => {
  const { rows } = blobs(
    [
      [0, 0],
      [5, 1],
      [2, 6],
    ],
    41,
    1,
  );
  const rotate = ([x, y]) => [(x + y) / 2, (x - y) / 2];
  const centers = [
    [0.3, 0.2],
    [4, 1],
    [2, 5],
  ];
  const square = await cluster(rows, { distance: 'chebyshev', fuzziness: 2, scale: 'none', centers });
  const diamond = await cluster(rows.map(rotate), {
    distance: 'manhattan',
    fuzziness: 2,
    scale: 'none',
    centers: centers.map(rotate),
  });
  expectClose(square.objective, diamond.objective, 1e-6);
  expectClose(
    square.centers.map(rotate).sort(([a], [b]) => a - b),
    diamond.centers,
    1e-4,
  );
});

const distances = fc.constantFrom('euclidean', 'manhattan', 'chebyshev');

test('memberships sum to 1, and J never rises', () =>
  check(
    45,
    fc.tuple(problems({ mostColumns: 5 }), distances),
    async ([{ rows, weights, centers, fuzziness }, distance]) => {
      const { memberships, history } = await cluster(rows, {
        weights,
        centers: centers.slice(0, 4),
        fuzziness,
        distance,
        scale: 'z',
      });
      expectClose(
        memberships.map(total),
        rows.map(() => 1),
        1e-12,
      );
      history.slice(1).forEach((objective, i) => expect(objective).toBeLessThanOrEqual(history[i] * (1 + 1e-10)));
    },
  ));

test('a weight of k equals k rows, in the fit and in every index', () =>
  check(
    12,
    fc.tuple(fc.nat(1000), fc.constantFrom('euclidean', 'manhattan'), fc.constantFrom('none', 'robust')),
    async ([seed, distance, scale]) => {
      const { rows } = blobs(randomCenters(3, 3, 12, seed), 15, 1, seed);
      const weights = rows.map((_, i) => (i * 7 + seed) % 4);
      const settings = { clusters: 3, distance, scale, fuzziness: 1.8, tolerance: 1e-10 };
      const weighted = await cluster(rows, { ...settings, weights });
      const repeated = await cluster(
        rows.flatMap((row, i) => times(weights[i], () => row)),
        settings,
      );
      const numbers = (result) => [
        result.centers,
        result.sizes,
        result.objective,
        result.performanceIndex,
        Object.values(result.validity),
      ];
      expectClose(numbers(weighted), numbers(repeated), 1e-6);
    },
  ));

test('one, two and three threads give identical bytes, and the helpers take part', async () => {
  const { rows } = blobs(randomCenters(5, 6, 6), 1500, 1);
  const jobs = [1, 2, 3].map((threads) => createJob(createMachine(threads)));
  const printed = async (on, settings) => {
    const { model, history, validity } = await cluster(rows, { on, clusters: 5, restarts: 2, ...settings });
    return JSON.stringify([model, history, validity]);
  };
  const methods = [
    { fuzziness: 1.7 },
    { distance: 'manhattan' },
    { distance: 'chebyshev' },
    { method: 'gk' },
    { method: 'adaptive', shape: 'own-tilted' },
  ];
  for (const settings of methods) {
    const alone = await printed(jobs[0], settings);
    for (const on of jobs.slice(1)) {
      // A helper joins in when it is ready, so a run counts only once one has.
      const before = on.machine.helpedChunks;
      for (let round = 0; round < 20 && on.machine.helpedChunks === before; round++)
        expect(await printed(on, settings)).toBe(alone);
      expect(on.machine.helpedChunks).toBeGreaterThan(before);
    }
  }
  expect(jobs[0].machine.helpedChunks).toBe(0);
});

test("quantiles are R's", () => {
  // quantile(c(1, 2, 2, 2, 7, 10), c(0, 0.25, 0.5, 0.75, 1))
  expect(quantiles(Float64Array.of(7, 2, NaN, 1, 10), Float64Array.of(1, 3, 1, 1, 1), [0, 0.25, 0.5, 0.75, 1])).toEqual(
    [1, 2, 2, 5.75, 10],
  );
});

test('a pass over many columns agrees with the naive one', () =>
  check(10, problems({ mostRows: 80, leastColumns: 31, mostColumns: 100 }), async (problem) => {
    stepOf(problem, 'euclidean');
  }));

test('the silhouette is that of every pair of rows, with weights, gaps and empty clusters', () =>
  check(30, problems({ mostRows: 150, mostColumns: 40 }), async ({ rows, weights, columns, clusters, seed }) => {
    const { uniform } = generator(seed);
    // The second cluster is empty, and the label after the last cluster is noise.
    const labels = rows.map(
      (_, i) => [1, 3][i] ?? [1, 3, 4, 5, 6, 7, 8, 9, 10][Math.floor(uniform() * (clusters + 2))],
    );
    const margins = rows.map(() => Math.fround(uniform()));
    const distance = (a, b) => {
      const squares = a.map((value, k) => (value - b[k]) ** 2).filter((square) => !Number.isNaN(square));
      return Math.sqrt((total(squares) * columns) / Math.max(1, squares.length));
    };
    const of = (label, measure) => total(rows.map((row, i) => (labels[i] === label ? weights[i] * measure(row) : 0)));
    const sizes = times(clusters + 2, (j) => of(j + 1, () => 1));
    const widths = rows.map((row, i) => {
      const sums = sizes.map((_, j) => of(j + 1, (other) => distance(row, other)));
      const others = sizes[labels[i] - 1] - Math.min(1, weights[i]);
      const inside = sums[labels[i] - 1] / others;
      const outside = Math.min(...sizes.flatMap((size, j) => (size > 0 && j + 1 !== labels[i] ? sums[j] / size : [])));
      return others > 0 ? (outside - inside) / Math.max(inside, outside) || 0 : 0;
    });
    const leads = rows.map((_, i) => (labels[i] > sizes.length ? 0 : weights[i] * margins[i]));
    const model = {
      distance: 'euclidean',
      missing: 'partial',
      scaling: unscaled(columns),
      groups: singleGroups(sizes.length),
    };
    const { fuzzy } = await silhouetteOf(job, model, toPoints(rows, weights), { labels, margins });
    expect(fuzzy).toBeCloseTo(total(leads.map((lead, i) => lead * widths[i])) / total(leads), 10);
  }));
