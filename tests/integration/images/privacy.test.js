// What a project and an exported picture hold beside the pixels.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { dataPath } from '../../support/data.js';
import { png, readPng } from '../../support/readers.js';
import { file, fresh, output, summary } from '../../support/terminal.js';

const sourceIn = (project) => Buffer.from(unzipSync(readFileSync(project)).source);

async function readingOf(path, ...flags) {
  const labels = fresh('labels.png');
  const { centers, pixelSize, columns } = await summary('segment', path, '-c', 2, '--labels', labels, ...flags);
  const { width, levels } = readPng(labels);
  return { centers, pixelSize, columns, width, levels };
}

// Each of these files has the word "Private" in its owner's name, its place and its remarks.
test.each([
  'private/photo.jpg',
  'private/scan.jpg',
  'private/scan.png',
  'private/photo.webp',
  'private/slide.tif',
  'private/frame.gif',
  'ome-stack.tif',
])('a project and the pictures of %s say nothing of its owner, and it reads the same', async (name) => {
  const [path, layers] = [dataPath(`images/${name}`), fresh('layers')];
  const [project, ...pictures] = ['p.sfumato', 'segments.png', 'labels.tif'].map(fresh);
  await summary(
    'segment',
    path,
    '-c',
    2,
    '--layers',
    layers,
    ...[project, ...pictures].flatMap((out) => ['--out', out]),
  );
  const exported = [...pictures, ...readdirSync(layers).map((layer) => join(layers, layer))].map((own) =>
    readFileSync(own),
  );
  expect([readFileSync(path), sourceIn(project), ...exported].map((bytes) => bytes.includes('Private'))).toEqual([
    true,
    false,
    ...exported.map(() => false),
  ]);
  expect(await readingOf(file(sourceIn(project)))).toEqual(await readingOf(path));
});

test.each([
  ['imagej-stack.tif', 3],
  ['ome-stack.tif', 2],
  ['frames.gif', 2],
  ['pages.tif', 2],
  ['imagej-signed.tif', 1],
  ['utm-masked.tif', 1],
  ['cmyk.jpg', 1],
  ['palette.png', 1],
  ['cases/nodata-9999.tif', 1],
  ['layouts/big-endian-bigtiff.tif', 1],
])('a project keeps all that %s needs, on page %i', async (name, page) => {
  const path = dataPath(`images/${name}`);
  const kept = file(sourceIn(await output('p.sfumato', 'segment', path, '-c', 2)));
  expect(await readingOf(kept, '--page', page)).toEqual(await readingOf(path, '--page', page));
});

test('a cut-out holds nothing under its transparent pixels', async () => {
  const picture = png(9, 3, (x, y) => (x < 3 ? [200, 30, 40, 255] : x < 6 ? [20, 80, 200 + y, 255] : [9, 9, 9, 0]));
  const folder = fresh('layers');
  await summary('segment', file(picture, 'a.png'), '-c', 2, '--layers', folder, '--draw', 'exclude rectangle 0,0 1,3');
  const { pixel } = readPng(join(folder, 'a-2-cluster-2-cutout.png'));
  expect([0, 1, 4, 7].map(pixel)).toEqual([
    [0, 0, 0, 0],
    [200, 30, 40, 255],
    [0, 0, 0, 0],
    [0, 0, 0, 0],
  ]);
});

test("with its alpha dropped, a photo's cut-out shows little beyond its own mask", async () => {
  const folder = fresh('layers');
  await summary('segment', dataPath('coffee.png'), '-c', 3, '--layers', folder);
  const [mask, cutOut] = ['mask', 'cutout'].map((layer) => readPng(join(folder, `coffee-1-cluster-1-${layer}.png`)));
  const shareShown = (level) => {
    const pixels = mask.levels.flatMap((own, at) => (own === level ? at : []));
    return pixels.filter((at) => cutOut.pixel(at).some(Boolean)).length / pixels.length;
  };
  expect(shareShown(255)).toBe(1);
  expect(shareShown(0)).toBeLessThan(0.25);
});
