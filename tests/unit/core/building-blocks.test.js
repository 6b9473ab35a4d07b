import { describe, expect, test } from 'vitest';
import { eigenvectors } from '@core/data/eigenvectors';
import { centred, principalComponents, whitened } from '@core/features/components';
import { unscaled } from '@core/features/scaling';
import { atOnce } from '@core/job';
import { wardTree } from '@core/mixture/ward';
import { rowsUnder } from '@core/features/view';
import { sliceRows } from '@core/data/points';
import { orthonormal } from '@core/wasm/vectors';
import { Dataset } from '@core/wasm/dataset';
import { dataPath, generator, loadTable, times } from '../../support/data.js';
import { expectClose, job, toPoints } from '../../support/fitting.js';
import { ari, total, weightedMean } from '../../support/naive.js';
import { readFileSync } from 'node:fs';
import { sourceOf } from '@engine/source';
import { project } from '@engine/tables/views/axes';
import { AUTO_READING } from '@shared/settings/reading';

test('the eigenvectors of the second difference are sine waves', () => {
  const size = 9;
  const matrix = times(size, (a) => Float64Array.from(times(size, (b) => [2, -1][Math.abs(a - b)] ?? 0)));
  eigenvectors(matrix).forEach(({ value, vector }, rank) => {
    const angle = ((size - rank) * Math.PI) / (size + 1);
    const wave = times(size, (k) => Math.sin((k + 1) * angle) * Math.sqrt(2 / (size + 1)));
    expectClose(
      [value, ...vector.map((entry) => entry * Math.sign(vector[0]))],
      [2 - 2 * Math.cos(angle), ...wave],
      1e-10,
    );
  });
});

test('an orthonormal basis drops a vector that the earlier ones span', () => {
  const vectors = [
    [0, 0, 0],
    [3, 4, 0],
    [6, 8, 0],
    [3, 4, -2],
  ].map((own) => Float64Array.from(own));
  expectClose(
    orthonormal(job.machine, vectors).flatMap((own) => [...own]),
    [0.6, 0.8, 0, 0, 0, -1],
    1e-14,
  );
});

test('a projection is used again only for the same axes and the same cells', () => {
  const points = toPoints(times(6, (i) => [i, 10 * i]));
  const measured = [0, 1].map((dimension) => ({ dimension, log: null, mean: 0, spread: 1 }));
  const [both, first] = [
    [1, 1],
    [1, 0],
  ].map((direction) => ({ measured, axes: [{ direction, deviation: 1 }], coded: [] }));
  const scores = (view, some) => [...rowsUnder(job.machine, view, some).measured[0]];
  expect(scores(both, sliceRows(points, 1, 3))).toEqual([11, 22]);
  expect(scores(both, points)).toEqual([0, 11, 22, 33, 44, 55]);
  expect(scores(both, sliceRows(points, 4, 9))).toEqual([44, 55]);
  expect(scores(both, { ...points, columns: [points.columns[0], new Float64Array(6)] })).toEqual([0, 1, 2, 3, 4, 5]);
  expect(scores(both, points)[1]).toBe(11);
  expect(scores(first, points)).toEqual([0, 1, 2, 3, 4, 5]);
});

describe('principal components', () => {
  const of = (rows, count) => {
    const { columns, weights } = toPoints(rows);
    const dataset = centred(
      job.machine,
      columns,
      weights,
      weights.map(() => 1 / rows.length),
    );
    return atOnce(principalComponents(dataset, count, { tolerance: 1e-14 }));
  };

  test('of a wide table are the waves that it was made from', () => {
    const wave = (length, cycles) =>
      times(length, (i) => Math.cos((Math.PI * cycles * (i + 0.5)) / length) * Math.SQRT2);
    const parts = times(12, (j) => ({ scores: wave(40, j + 1), direction: wave(60, j + 1), size: 12 - j }));
    const rows = times(40, (i) =>
      times(
        60,
        (k) => total(parts.map(({ scores, direction, size }) => size * scores[i] * direction[k])) / Math.sqrt(60),
      ),
    );
    const found = of(rows, 3);
    expectClose(
      found.map(({ variance }) => variance),
      [144, 121, 100],
      1e-9,
    );
    expectClose(
      found.map(({ direction }, j) => Math.abs(total(parts[j].direction.map((entry, k) => entry * direction[k])))),
      times(3, () => Math.sqrt(60)),
      1e-9,
    );
  });

  test('leave out directions without variance', () => {
    expect(
      of(
        times(5, (i) => [i, 2 * i, 7]),
        3,
      ),
    ).toHaveLength(1);
    expect(
      of(
        times(5, () => [1, 2]),
        2,
      ),
    ).toEqual([]);
  });

  test("on the plot of the irises are those of R's prcomp", async () => {
    const source = sourceOf(job, { name: 'iris', bytes: readFileSync(dataPath('iris.csv')) });
    const recipe = await source.reader.firstRecipe(AUTO_READING);
    const settings = { ...recipe.settings, method: 'fcm', scale: 'z', fuzziness: 2 };
    const analysis = await source.analyse(await source.fit(job, { ...recipe, settings }));
    const axes = await project(
      analysis,
      [0, 1, 2].map((index) => ({ of: 'component', index })),
      null,
    );
    expect(axes.map(({ title }) => title)).toEqual(['Component 1 (73%)', 'Component 2 (23%)', 'Component 3 (4%)']);
    expectClose(
      axes.map(({ values }) => Math.abs(values[0])),
      [2.257, 0.478, 0.127],
      1e-3,
    );
  });
});

test('whitened columns have the identity for their covariance, without those that add nothing', () => {
  const { rows } = loadTable('iris.csv');
  const weights = rows.map((_, i) => 1 + (i % 3));
  const mean = weightedMean(rows, weights);
  const { columns } = toPoints(rows.map((row) => [...row.map((x, k) => x - mean[k]), 2 * (row[0] - mean[0])]));
  const found = whitened(columns, Float64Array.from(weights));
  const covariance = found.map((a) => found.map((b) => total(weights.map((w, i) => w * a[i] * b[i])) / total(weights)));
  expectClose(
    covariance,
    times(4, (a) => times(4, (b) => Number(a === b))),
    1e-10,
  );
});

test("Ward's tree joins, at every count, the pair that adds least to the weighted squares", () => {
  const { normal, uniform } = generator(7);
  const rows = times(45, () => times(3, normal));
  const weights = rows.map(() => 0.5 + 2 * uniform());
  const cut = wardTree(new Dataset(job.machine, toPoints(rows, weights), unscaled(3)));
  const squaresOf = (members) => {
    const mean = weightedMean(
      members.map((i) => rows[i]),
      members.map((i) => weights[i]),
    );
    return total(members.map((i) => weights[i] * total(rows[i].map((x, k) => (x - mean[k]) ** 2))));
  };
  for (let groups = rows.map((_, i) => [i]); groups.length > 2;) {
    const pairs = groups.flatMap((a, at) =>
      groups.slice(0, at).map((b) => ({ a, b, cost: squaresOf([...a, ...b]) - squaresOf(a) - squaresOf(b) })),
    );
    const [{ a, b }] = pairs.sort((x, y) => x.cost - y.cost);
    groups = [...groups.filter((group) => group !== a && group !== b), [...a, ...b]];
    expect(
      ari(
        cut(groups.length),
        rows.map((_, i) => groups.findIndex((group) => group.includes(i))),
      ),
    ).toBeCloseTo(1, 12);
  }
});
