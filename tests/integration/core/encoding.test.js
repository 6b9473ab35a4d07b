import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { blobs, dataPath, generator, times, toCsv } from '../../support/data.js';
import { expectClose } from '../../support/fitting.js';
import { ari, total } from '../../support/naive.js';
import { file, noteOf, output, refusal, summary } from '../../support/terminal.js';

/** The cluster and the memberships of each row. The generated tables hold no commas or quotes. */
async function rowsFrom(...args) {
  const [head, ...lines] = readFileSync(await output('out.csv', ...args), 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));
  return lines.map((cells) => ({
    label: cells[head.indexOf('cluster')],
    memberships: cells.filter((_, k) => head[k].startsWith('membership')),
  }));
}

const labelsFrom = async (...args) => (await rowsFrom(...args)).map(({ label }) => label);

const { uniform, normal } = generator(1);
const kinds = times(240, (i) => i % 2);
const people = kinds.map((kind, i) => [
  i === 17 ? 900_000 : Math.round(40_000 + 6000 * kind + 4000 * normal()),
  Math.exp(2 + 3 * kind + 0.6 * normal()).toFixed(2),
  uniform() < 0.9 ? ['North', 'South'][kind] : 'West',
  uniform() < (kind ? 0.9 : 0.1) ? 'yes' : 'no',
  ['Strongly disagree', 'Disagree', 'Neutral', 'Agree', 'Strongly agree'][2 * kind + Math.floor(3 * uniform())],
]);
const NAMES = ['income', 'spend', 'region', 'member', 'happy'];
const mixed = file(toCsv(people, NAMES));
const all = ['--columns', NAMES.join()];

test('a centre is an amount, a share of each level, or a place on a scale', async () => {
  const result = await summary('cluster', mixed, ...all, '--method', 'adaptive');
  expect(result.columns).toEqual(NAMES);
  result.centers.forEach(([, spend, region, member, happy], kind) => {
    const own = people.filter((_, i) => kinds[i] === kind && i !== 17);
    const mean = (value) => total(own.map(value)) / own.length;
    expectClose(spend, Math.exp(mean((row) => Math.log(row[1]))), 0.01);
    expectClose(
      [region.West, member.yes],
      [mean((row) => Number(row[2] === 'West')), mean((row) => Number(row[3] === 'yes'))],
      0.01,
    );
    expect(Math.abs(happy - (2 + 2 * kind))).toBeLessThan(0.2);
  });
  expect(noteOf(result, 'logs')).toMatch(/spend.* was compared by logarithm/);
});

test('an extreme row is set aside and named, and can be kept', async () => {
  const result = await summary('cluster', mixed, ...all);
  expect(result.noiseSize).toBe(1);
  expect(noteOf(result, 'set-aside')).toMatch(/row 18 .*income.* is 900,000/);
  expect(await summary('cluster', mixed, ...all, '--extremes', 'keep')).not.toHaveProperty('noiseSize');
});

test.each(['auto', 'adaptive'])('a model of the %s method repeats every membership', async (method) => {
  const call = ['cluster', mixed, ...all, '--method', method];
  expect(await rowsFrom('predict', await output('model.json', ...call), mixed)).toEqual(await rowsFrom(...call));
});

test('a model whose mixture has lost a part is refused', async () => {
  const saved = JSON.parse(
    readFileSync(await output('model.json', 'cluster', mixed, ...all, '--method', 'adaptive'), 'utf8'),
  );
  saved.model.mixture.chances[0].pop();
  expect(await refusal(1, 'predict', file(JSON.stringify(saved), 'model.json'), mixed)).toMatch(/damaged/);
});

test('--transform log gives the fit of the logarithms', async () => {
  const { rows } = blobs(
    [
      [1, 2],
      [3, 1],
    ],
    40,
    0.5,
  );
  const flags = ['-m', 2, '--scale', 'z'];
  const logged = await summary('cluster', file(toCsv(rows)), ...flags);
  const { centers } = await summary(
    'cluster',
    file(toCsv(rows.map((row) => row.map(Math.exp)))),
    ...flags,
    '--transform',
    'log',
  );
  expectClose(centers.flat().map(Math.log), logged.centers, 1e-9);
});

test('--by-shape groups curves by their shape, whatever their level and size', async () => {
  const shapes = times(150, (i) => i % 3);
  const curves = shapes.map((shape) => {
    const [level, size] = [100 * uniform(), 1 + 9 * uniform()];
    return times(10, (t) => level + size * (Math.sin(0.6 * t + 2 * shape) + 0.1 * normal()));
  });
  const path = file(toCsv(curves));
  expect(ari(await labelsFrom('cluster', path, '-c', 3, '--by-shape'), shapes)).toBe(1);
  expect(await refusal(1, 'cluster', dataPath('old-faithful.csv'), '--by-shape')).toMatch(/at least 3 columns/);
});

test('a fuzziness, a distance or a start means classic fuzzy c-means, and a named scaling means no logarithms', async () => {
  const wine = ['cluster', dataPath('wine.csv'), '-c', 3];
  expect((await summary(...wine)).settings).toMatchObject({ method: 'adaptive', transform: 'skewed' });
  for (const flags of [
    ['-m', 2],
    ['--distance', 'euclidean'],
  ])
    expect((await summary(...wine, ...flags)).settings.method).toBe('fcm');
  expect((await summary(...wine, '--scale', 'z')).settings.transform).toBe('none');
  expect(await refusal(2, ...wine, '--method', 'adaptive', '-m', 2)).toMatch(/no fuzziness/);
});
