// Colour without brightness, optical density, accents, locked colours and palette files.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { dataPath, generator, times } from '../../support/data.js';
import { cluster, expectClose } from '../../support/fitting.js';
import { png, readPng } from '../../support/readers.js';
import { file, fresh, noteOf, output, summary } from '../../support/terminal.js';

const isPlant = (x, y) => Math.sin(x / 5) + Math.cos(y / 4) > 0.4;

function field(shade) {
  const { normal } = generator(1);
  const colorAt = (x, y) => (isPlant(x, y) ? [85, 150, 55] : [150, 120, 92]);
  return file(png(80, 60, (x, y) => colorAt(x, y).map((level) => level * (x < 40 ? 1 : shade) + 2 * normal())));
}

async function overlapWithPlants(path, ...flags) {
  const labels = fresh('labels.png');
  const found = await summary('segment', path, '-c', 2, '--labels', labels, ...flags);
  const { levels } = readPng(labels);
  const truth = levels.map((_, at) => isPlant(at % 80, Math.floor(at / 80)));
  const jaccard = (label) =>
    levels.filter((own, at) => own === label && truth[at]).length /
    levels.filter((own, at) => own === label || truth[at]).length;
  return { ...found, overlap: Math.max(jaccard(1), jaccard(2)) };
}

test('colour without brightness finds plants in shade, and is offered only there', async () => {
  const shaded = await overlapWithPlants(field(0.3));
  // By brightness, only the half that is lit is found.
  expect(shaded.overlap).toBeCloseTo(0.5, 1);
  expect(noteOf(shaded, 'light-and-shade')).toMatch(/without brightness/);
  expect((await overlapWithPlants(field(0.3), '--color-space', 'chroma')).overlap).toBeGreaterThan(0.99);
  expect(noteOf(await overlapWithPlants(field(1)), 'light-and-shade')).toBeUndefined();
});

test.each([
  ['chroma', (levels) => levels.map((level) => (level + 2) / (levels[0] + levels[1] + levels[2] + 6))],
  ['density', (levels) => levels.map((level) => -Math.log10((level + 1) / 256))],
])('%s clusters what its formula gives', async (space, formula) => {
  const { uniform } = generator(2);
  const pixels = times(400, (i) =>
    (i % 4 ? [140, 90, 40] : [0, 70, 160]).map((level) => level + Math.floor(30 * uniform())),
  );
  const found = await summary(
    'segment',
    file(png(20, 20, (x, y) => pixels[20 * y + x])),
    '-c',
    2,
    '-m',
    2,
    '--color-space',
    space,
  );
  const { centers } = await cluster(pixels.map(formula), { clusters: 2, fuzziness: 2, scale: 'none' });
  const byFirst = (a, b) => a[0] - b[0];
  expectClose(found.centers.map(formula).sort(byFirst), centers.toSorted(byFirst), 1e-4);
});

test('Smooth is offered for noise, and narrows the range', async () => {
  const { normal } = generator(3);
  const halves = (noise) => file(png(60, 60, (x) => [(x < 30 ? 100 : 150) + noise * normal()]));
  const noisy = await summary('segment', halves(30), '-c', 2);
  const smooth = await summary('segment', halves(30), '-c', 2, '--smooth');
  const widthOf = ({ classes: [{ range }] }) => range[1] - range[0];
  expect([noteOf(noisy, 'noisy'), noteOf(smooth, 'noisy')]).toEqual([expect.stringMatching(/Smooth/), undefined]);
  expect(widthOf(smooth)).toBeLessThan(widthOf(noisy));
  expect(noteOf(await summary('segment', halves(3), '-c', 2), 'noisy')).toBeUndefined();
});

test('a small cyan spot is offered as an accent, and can be locked', async () => {
  const path = dataPath('images/cases/accent.jpg');
  const { accents } = await summary('segment', path);
  expect(accents).toEqual([{ hex: expect.any(String), share: expect.closeTo(0.004, 2.8) }]);
  const levels = [...Buffer.from(accents[0].hex.slice(1), 'hex')];
  expect(levels[0] < 40 && levels[1] > 180 && levels[2] > 220).toBe(true);

  const locked = await summary('segment', path, '-c', 6, '--lock', accents[0].hex);
  const own = locked.centers.findIndex((center) => center.every((level, k) => Math.abs(level - levels[k]) < 1e-3));
  expect([locked.classes[own].share, locked.accents]).toEqual([expect.closeTo(0.004, 2.8), undefined]);
});

test('CSS and Adobe swatches', async () => {
  const flag = file(png(4, 1, (x) => (x ? [255, 0, 51] : [0, 0, 120])));
  const call = ['segment', flag, '-c', 2, '--class', 'Red; }=2'];
  expect(readFileSync(await output('p.css', ...call), 'utf8')).toBe(
    ':root {\n  --cluster-1: #000078;\n  --red: #ff0033;\n}\n',
  );
  const swatches = readFileSync(await output('p.ase', ...call)).toString('hex');
  expect(swatches.slice(0, 24)).toBe('415345460001000000000002');
  // A colour block of 34 bytes: a name of 7 units with its 0, "RGB ", three floats, and the kind.
  const name = Buffer.from('Red; }\0', 'utf16le').swap16().toString('hex');
  expect(swatches.endsWith(`0001000000220007${name}524742203f800000000000003e4ccccd0002`)).toBe(true);
});
