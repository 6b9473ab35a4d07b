import { expect, test } from 'vitest';
import { generator, times } from '../../support/data.js';
import { png, readPng } from '../../support/readers.js';
import { file, fresh, summary } from '../../support/terminal.js';

const SIDE = 256;
const PICTURES = {
  bands: (x) => Math.floor((3 * x) / SIDE),
  shapes: (x, y) => (Math.hypot(x - 170, y - 165) < 64 ? 2 : x > 20 && x < 120 && y > 20 && y < 140 ? 1 : 0),
};
const NOISES = {
  gaussian: (level, { normal }) => level + 255 * Math.sqrt(0.05) * normal(),
  'salt and pepper': (level, { uniform }) => (uniform() < 0.2 ? 255 * Math.round(uniform()) : level),
};

async function shareRight(picture, noise, bands, seed, ...flags) {
  const random = generator(seed);
  const image = png(SIDE, SIDE, (x, y) => times(bands, () => NOISES[noise](85 * PICTURES[picture](x, y), random)));
  const path = fresh('labels.png');
  const { sizes } = await summary('segment', file(image), '-c', 3, '--labels', path, ...flags);
  const { levels } = readPng(path);
  expect(sizes).toEqual([1, 2, 3].map((label) => levels.filter((level) => level === label).length));
  return (
    levels.filter((label, at) => label === PICTURES[picture](at % SIDE, Math.floor(at / SIDE)) + 1).length / SIDE ** 2
  );
}

test.each(
  Object.keys(PICTURES).flatMap((picture) =>
    [1, 3].flatMap((bands) => [
      [picture, 'gaussian', bands, 0.99],
      [picture, 'salt and pepper', bands, 0.995],
    ]),
  ),
)('%s under %s noise, in %i channels', async (picture, noise, bands, least) => {
  for (const seed of [1, 2, 3])
    expect(await shareRight(picture, noise, bands, seed, '--smooth')).toBeGreaterThan(least);
});

test('without smoothing the same picture is far worse', async () => {
  expect(await shareRight('bands', 'gaussian', 1, 1)).toBeLessThan(0.8);
});
