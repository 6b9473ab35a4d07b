// Teaching by strokes, on scenes with a known truth.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { pngChunk } from '../../../src/engine/images/png';
import { png, readCsv, readPng } from '../../support/readers.js';
import { savedAs } from '../../support/saved-as.js';
import { grains } from '../../support/scenes.js';
import { file, fresh, noteOf, output, refusal, summary } from '../../support/terminal.js';

const [WIDTH, HEIGHT] = [240, 120];
const scene = (options, name = 'scene.png') => file(grains(WIDTH, HEIGHT, options).bytes, name);
const { classAt } = grains(WIDTH, HEIGHT);

/** A line along the middle of the first row of discs. `numbers` has what each class is painted as. */
const strokes = (numbers = [1, 2, 3], [width, height] = [WIDTH, HEIGHT]) =>
  file(
    png(width, height, (x, y) => [Math.abs(y - 30) < 2 && x < WIDTH ? numbers[classAt(x, y) - 1] : 0]),
    'strokes.png',
  );

async function labelsOf(...args) {
  const path = fresh('labels.png');
  const printed = await summary(...args, '--labels', path);
  return { ...printed, labels: readPng(path).levels };
}

const accuracy = ({ labels }, truth = classAt) =>
  labels.filter((label, at) => label === truth(at % WIDTH, Math.floor(at / WIDTH))).length / labels.length;
const taughtModel = (...flags) => output('model.json', 'segment', scene(), '--teach', strokes(), ...flags);

describe('one image', () => {
  test('a line teaches colour and grain, which clusters of colour cannot tell apart', async () => {
    const taught = await labelsOf('segment', scene(), '--teach', strokes());
    expect(accuracy(taught)).toBeGreaterThan(0.95);
    expect(taught.classes.map(({ name }) => name)).toEqual(['Class 1', 'Class 2', 'Class 3']);
    expect(taught.classes[2].objects).toBe(8);
    for (const { share, range } of taught.classes) expect([range[0] < share, share < range[1]]).toEqual([true, true]);
  });

  test('specks of 2 x 2 pixels are found alike, wherever they lie on the lattice of pixels that are always scored', async () => {
    const isSpeck = (x, y) => x % 15 > 12 && y % 15 > 12;
    const image = file(
      png(WIDTH, HEIGHT, (x, y) => [isSpeck(x, y) ? 200 : 100]),
      'specks.png',
    );
    const painted = file(
      png(WIDTH, HEIGHT, (x, y) => [y > 30 ? 0 : isSpeck(x, y) ? 2 : Number(y % 15 === 6)]),
      'strokes.png',
    );
    const { labels } = await labelsOf('segment', image, '--teach', painted);
    const isInner = (at) => at % WIDTH > 45 && at % WIDTH < 180 && at > 45 * WIDTH && at < 60 * WIDTH;
    const inner = labels.flatMap((label, at) => (isInner(at) ? [[label, labels[at + 15 * WIDTH + 15]]] : []));
    expect([inner.some(([own]) => own === 2), inner.filter(([own, next]) => own !== next)]).toEqual([true, []]);
  });

  test('labels keep the numbers of the strokes, also where one is skipped', async () => {
    const taught = await labelsOf('segment', scene(), '--teach', strokes([4, 1, 2]));
    expect(accuracy(taught, (x, y) => [4, 1, 2][classAt(x, y) - 1])).toBeGreaterThan(0.95);
    expect([taught.classes[2].pixels, noteOf(taught, 'unpainted')]).toEqual([0, expect.stringContaining('Class 3')]);
  });

  test('a model and a project give the same labels again, and a region changes no pixel within it', async () => {
    const [image, painted, project] = [scene(), strokes(), fresh('work.sfumato')];
    const { labels } = await labelsOf('segment', image, '--teach', painted, '--out', project);
    expect((await labelsOf('predict', await taughtModel(), image)).labels).toEqual(labels);
    expect((await labelsOf('segment', project, '--min-object', 3)).labels).toEqual(labels);
    const within = await labelsOf('segment', project, '--draw', 'include rectangle 0,0 240,50');
    expect(within.labels).toEqual(labels.map((label, at) => (at < 50 * WIDTH ? label : 0)));
  });

  test('strokes on top of clusters keep those that are not painted', async () => {
    const image = scene();
    const clusters = await output('clusters.json', 'segment', image, '-c', 2, '--color-space', 'chroma');
    const before = await labelsOf('predict', clusters, image);
    const [ground, discs] = [0, 30 * WIDTH + 30].map((at) => before.labels[at]);
    const taught = await labelsOf('segment', image, '--model', clusters, '--teach', strokes([ground, 3, 0]));
    expect(accuracy(taught, (x, y) => [ground, 3, discs][classAt(x, y) - 1])).toBeGreaterThan(0.95);
  });

  test('the report tells of strokes and of no fit, and its command has them', async () => {
    const report = readFileSync(await output('report.html', 'segment', scene(), '--teach', strokes()), 'utf8');
    expect(report).toMatch(/learnt the classes from painted pixels/);
    expect(report).toMatch(/--teach strokes\.png/);
    expect(report).not.toMatch(/Xie-Beni|converged|Fuzziness/);
  });

  test('an indexed PNG gives classes by their places in its palette, and a JPEG is refused', async () => {
    const grey = strokes();
    const [{ levels }, bytes] = [readPng(grey), readFileSync(grey)];
    const indexed = Buffer.concat([
      bytes.subarray(0, 8),
      pngChunk('IHDR', bytes.subarray(16, 29).with(9, 3)),
      pngChunk('PLTE', Uint8Array.of(0, 0, 0, 128, 0, 0, 0, 128, 0, 128, 128, 0)),
      pngChunk('IDAT', deflateSync(Uint8Array.from(levels.flatMap((own, at) => (at % WIDTH ? own : [0, own]))))),
      pngChunk('IEND', new Uint8Array()),
    ]);
    expect(accuracy(await labelsOf('segment', scene(), '--teach', file(indexed, 'indexed.png')))).toBeGreaterThan(0.95);
    const lossy = file(await savedAs(bytes, '.jpg'), 'strokes.jpg');
    expect(await refusal(1, 'segment', scene(), '--teach', lossy)).toMatch(/is a JPEG/);
  });

  test.each([
    ['one class', () => strokes([0, 2, 0]), /Only Class 2 has strokes/],
    ['no stroke', () => strokes([0, 0, 0]), /is empty/],
    ['another size', () => strokes([1, 2, 3], [250, 120]), /250 × 120 pixels and the image is 240 × 120/],
    ['a mask of 255', () => strokes([1, 255, 0]), /holds the value 255/],
    [
      'colours',
      () =>
        file(
          png(WIDTH, HEIGHT, () => [2, 0, 1]),
          'red.png',
        ),
      /is in colour/,
    ],
  ])('strokes of %s are refused', async (_, painted, message) => {
    expect(await refusal(1, 'segment', scene(), '--teach', painted())).toMatch(message);
  });
});

describe('other images', () => {
  test.each([
    ['dimmer', (level) => 0.5 * level],
    ['paler', (level) => level + 70],
  ])('a %s image is matched to the taught one', async (_, light) => {
    const applied = await labelsOf('predict', await taughtModel(), scene({ seed: 2, light }));
    expect(accuracy(applied)).toBeGreaterThan(0.95);
    expect(noteOf(applied, 'matched-exposure')).toBeDefined();
  });

  test('an image that lacks a class is left as it is, and gets none of it', async () => {
    const model = await output('model.json', 'segment', scene(), '--teach', strokes([1, 1, 2]));
    const applied = await summary('predict', model, scene({ seed: 2, hasDiscs: false }));
    expect([applied.classes[1].pixels, applied.notes.map(({ code }) => code)]).toEqual([0, ['saved-model']]);
  });

  test('strokes on two images add up in the one model of a batch', async () => {
    const folder = fresh('results');
    const images = [scene({}, 'a.png'), scene({ seed: 2 }, 'b.png'), scene({ seed: 3 }, 'c.png')];
    await summary(
      'segment',
      ...images,
      '--teach',
      strokes([1, 2, 0]),
      '--teach',
      strokes([1, 0, 3]),
      '--out-dir',
      folder,
    );
    expect(readCsv(readFileSync(join(folder, 'images.csv'), 'utf8'))).toHaveLength(3);
    expect(accuracy({ labels: readPng(join(folder, 'c-labels.png')).levels })).toBeGreaterThan(0.95);
  });

  test('a pattern that repeats has memberships that repeat, across tiles and on any number of threads', async () => {
    const cell = readPng(scene());
    const [width, height] = [4 * WIDTH, 6 * HEIGHT];
    const large = file(
      png(width, height, (x, y) => cell.pixel((y % HEIGHT) * WIDTH + (x % WIDTH)).slice(0, 3)),
      'large.png',
    );
    const model = await taughtModel();
    async function membershipsOn(threads) {
      const folder = fresh('layers');
      await summary('predict', model, large, '--threads', threads, '--layers', folder);
      return readPng(join(folder, 'large-2-class-2-membership.png')).levels;
    }
    const [alone, shared] = [await membershipsOn(1), await membershipsOn(3)];
    expect(Buffer.from(shared).equals(Buffer.from(alone))).toBe(true);
    const isInner = (x, y) => x >= 40 && x < width - WIDTH - 40 && y >= 40 && y < height - HEIGHT - 40;
    const unlike = alone.filter(
      (own, at) => isInner(at % width, Math.floor(at / width)) && own !== alone[at + HEIGHT * width + WIDTH],
    );
    expect([unlike.length, new Set(alone).size > 100]).toEqual([0, true]);
  });
});
