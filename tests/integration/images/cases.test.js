import { readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { converter } from 'culori';
import { expect, test } from 'vitest';
import { dataPath, generator, times } from '../../support/data.js';
import { cluster, expectClose } from '../../support/fitting.js';
import { png, readPng } from '../../support/readers.js';
import { exportedRows, file, fresh, noteOf, refusal, summary } from '../../support/terminal.js';

const [RED, BLUE] = [
  [200, 30, 40],
  [20, 80, 200],
];
const asLevels = ({ r, g, b }) => [r, g, b].map((share) => 255 * Math.max(0, share));
const asColor = (mode, [r, g, b]) => ({ mode, r: r / 255, g: g / 255, b: b / 255 });
const farthest = (a, b) => Math.max(...a.flat().map((level, at) => Math.abs(level - b.flat()[at])));

async function segment(path, ...flags) {
  const [labels, segments] = [fresh('labels.png'), fresh('segments.png')];
  const found = await summary('segment', path, '--labels', labels, '--out', segments, ...flags);
  return { ...found, labels: readPng(labels), segments: readPng(segments) };
}

test('transparent pixels take no part, and stay transparent', async () => {
  const logo = png(10, 10, (x, y) => (x > 5 || y > 2 ? [0, 0, 0, 0] : x < 3 ? [0, 0, 255, 255] : [255, 255, 0, 255]));
  const { rows, sizes, centers, labels, segments } = await segment(file(logo), '-c', 2);
  expect({ rows, sizes }).toEqual({ rows: { read: 100, used: 18 }, sizes: [9, 9] });
  expectClose(centers, [0, 0, 255, 255, 255, 0], 1e-4);
  expect(labels.levels.slice(0, 10)).toEqual([1, 1, 1, 2, 2, 2, 0, 0, 0, 0]);
  expect([segments.pixel(0), segments.pixel(99)[3]]).toEqual([[0, 0, 255, 255], 0]);
});

test('a photo is turned upright', async () => {
  // Stored 4 x 2 with its left half black, and orientation 6: a quarter turn clockwise.
  const { labels, segments } = await segment(dataPath('images/turned.jpg'), '-c', 2);
  expect(labels).toMatchObject({ width: 2, height: 4, levels: [1, 1, 1, 1, 2, 2, 2, 2] });
  expect(segments).toMatchObject({ width: 2, height: 4 });
});

test('a small stain is not swallowed by an uneven ground', async () => {
  const { normal } = generator(1);
  const slide = png(200, 200, (x, y) =>
    (x < 40 && y < 20 ? [130, 85, 50] : times(3, () => 170 + x / 4)).map((level) => level + 3 * normal()),
  );
  expect((await summary('segment', file(slide), '-c', 2)).sizes).toEqual([800, 39200]);
});

test('two colours make two clusters, with a note', async () => {
  const found = await summary('segment', dataPath('images/palette.png'), '-c', 4);
  expect(found.sizes).toEqual([16, 16]);
  expect(noteOf(found, 'few-colors')).toMatch(/only 2 colours/);
});

test('16-bit grey keeps its depth', async () => {
  const { centers, segments } = await segment(file(png(4, 1, (x) => [x < 3 ? 1000 : 1010], 16)), '-c', 2);
  expect(centers).toEqual([[1000], [1010]]);
  expect(segments.levels).toEqual([1000, 1000, 1000, 1010]);
});

test('grey with alpha', async () => {
  const { centers, labels } = await segment(
    file(
      png(
        3,
        1,
        (x) =>
          [
            [40, 255],
            [200, 128],
            [90, 0],
          ][x],
      ),
    ),
    '-c',
    2,
  );
  expect([centers, labels.levels]).toEqual([
    [[40], [200]],
    [1, 2, 0],
  ]);
});

test.each(['palette.png', 'two.webp', 'frames.gif', 'pages.tif'])('%s holds its red and its blue', async (name) => {
  const found = await summary('segment', dataPath(`images/${name}`), '-c', 2);
  expectClose(found.centers, [BLUE, RED], 1e-6);
  expect(Boolean(noteOf(found, 'first-frame'))).toBe(/frames|pages/.test(name));
});

test('a Display P3 profile is honoured', async () => {
  const shown = [
    [200, 80, 60],
    [70, 160, 110],
  ].map((levels) => asLevels(converter('rgb')(asColor('p3', levels))));
  expect(farthest((await summary('segment', dataPath('images/display-p3.png'), '-c', 2)).centers, shown)).toBeLessThan(
    2,
  );
});

test('CMYK shows as ink on paper', async () => {
  // Process cyan prints near #00a0e6 under the usual press profiles, far from the naive #00ffff.
  const { centers } = await summary('segment', dataPath('images/cmyk.jpg'), '-c', 2);
  expect(
    farthest(centers, [
      [0, 160, 230],
      [255, 255, 255],
    ]),
  ).toBeLessThan(20);
});

test('a cut-off or oversized image is refused', async () => {
  for (const name of ['images/cmyk.jpg', 'coffee.png']) {
    const whole = readFileSync(dataPath(name));
    const cut = whole.subarray(0, Math.floor(0.97 * whole.length));
    expect(await refusal(1, 'segment', file(cut))).toMatch(/damaged or cut short/);
  }
  const giant = png(1, 1, () => [0]);
  [16, 20].forEach((at) => giant.writeUInt32BE(60_000, at));
  giant.writeUInt32BE(crc32(giant.subarray(12, 29)), 29);
  expect(await refusal(1, 'segment', file(giant))).toMatch(/3,600,000,000 pixels, and the limit is 200,000,000/);
});

test.each([
  ['lab', 'lab65', ['l', 'a', 'b']],
  ['oklab', 'oklab', ['l', 'a', 'b']],
  ['rgb', 'rgb', ['r', 'g', 'b']],
])('in %s, weighted distinct colours give the fit of every pixel', async (space, mode, channels) => {
  const { uniform } = generator(2);
  const pixels = times(900, (i) =>
    [RED, BLUE, [220, 210, 90]][i % 3].map((level) => level + 8 * Math.floor(3 * uniform())),
  );
  const image = file(png(30, 30, (x, y) => pixels[30 * y + x]));
  const found = await summary('segment', image, '-c', 3, '-m', 2, '--color-space', space);

  const rows = pixels.map((levels) => channels.map((channel) => converter(mode)(asColor('rgb', levels))[channel]));
  const { centers } = await cluster(rows, { clusters: 3, fuzziness: 2, scale: 'none' });
  const expected = centers.map((center) =>
    asLevels(converter('rgb')({ mode, ...Object.fromEntries(channels.map((channel, k) => [channel, center[k]])) })),
  );
  const byRed = (a, b) => a[0] - b[0];
  expect(farthest(found.centers.toSorted(byRed), expected.toSorted(byRed))).toBeLessThan(0.01);
});

test("the palette's Lab values are CIELAB under D65, and the count can be suggested", async () => {
  const colors = [BLUE, RED, [220, 210, 90]];
  const { normal } = generator(3);
  const flags = file(png(60, 20, (x) => colors[Math.floor(x / 20)].map((level) => level + 3 * normal())));
  const palette = await exportedRows('segment', flags, '-c', 'auto');
  const expected = colors.map((levels) => converter('lab65')(asColor('rgb', levels))).map(({ l, a, b }) => [l, a, b]);
  expect(palette.map(({ pixels }) => pixels)).toEqual(['400', '400', '400']);
  expect(
    farthest(
      palette.map(({ L, a, b }) => [L, a, b]),
      expected,
    ),
  ).toBeLessThan(0.5);
});
