// Scientific images: their own values, all their bands, and only the pixels that hold data.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readRaster } from '../../../src/engine/images/reading/read-raster';
import { uprightBands } from '../../../src/engine/images/reading/upright';
import { dataPath, times } from '../../support/data.js';
import { expectClose } from '../../support/fitting.js';
import { png, readPng } from '../../support/readers.js';
import { file, fresh, noteOf, refusal, summary } from '../../support/terminal.js';

const image = (name) => dataPath(`images/${name}`);
const segment = (name, clusters, ...flags) => summary('segment', image(name), '-c', clusters, ...flags);
const job = { pause() {}, report() {} };
const rasterOf = (name, page = 1) => readRaster(job, readFileSync(image(name)), page, null);
const expectNear = (found, expected, within) =>
  expect(Math.max(...expected.flat().map((value, at) => Math.abs(found.flat()[at] - value)))).toBeLessThan(within);

describe('pixels with no data', () => {
  test.each(['nan.tif', 'nodata-9999.tif', 'nodata-fltmin.tif'])('%s has three even classes', async (name) => {
    const found = await segment(`cases/${name}`, 3);
    expect([found.sizes, found.rows]).toEqual([[320, 320, 320], { read: 1200, used: 960 }]);
    expectNear(found.centers, [0.1, 0.5, 0.9], 0.005);
    expect(noteOf(found, 'no-data')).toBe('240 pixels with no data were left out.');
  });

  test('a customary code that the file does not state is left out, with a note', async () => {
    const found = await segment('unstated-gaps.tif', 2);
    expect([found.centers, found.sizes]).toEqual([
      [[3], [80]],
      [80, 240],
    ]);
    expect(noteOf(found, 'no-data')).toMatch(/^40 pixels.*-9999/);
  });

  test("a map's own mask is honoured, and its overview is no page", async () => {
    const found = await segment('utm-masked.tif', 2);
    expect([found.sizes, noteOf(found, 'first-frame')]).toEqual([[80, 240], undefined]);
  });

  test('an all but invisible ground takes no share', async () => {
    const { centers, sizes } = await segment('cases/faint-alpha.png', 2);
    expectNear(centers, [220, 60, 120, 250, 220, 200], 1e-3);
    expect(sizes).toEqual([200, 200]);
  });

  test('a picture that is faint throughout is still read', async () => {
    const faint = file(png(4, 1, (x) => [x ? 200 : 20, 10]));
    expect((await summary('segment', faint, '-c', 2)).sizes).toEqual([1, 3]);
  });
});

describe('values and bands', () => {
  test('CT slices with one palette have equal shares, in Hounsfield units', async () => {
    const { images } = await segment('cases/ct', 3, '--shared-palette');
    // The second slice differs from the first in four pixels.
    expectNear(images[0].sizes, images[1].sizes, 4.5);
    expectNear(images[0].centers, [-1000, 40, 700], 2);
  });

  test("ImageJ's signed images have their signed values, and a threshold between them", async () => {
    const { centers, thresholds } = await segment('imagej-signed.tif', 2);
    expect(centers).toEqual([[-1000], [40]]);
    expectNear(thresholds, [-480], 0.001);
  });

  test.each([
    ['cases/rgb-nir.tif', 4, 1200],
    ['cases/two-channel.tif', 2, 128 * 128],
    ['cases/six-band.tif', 6, 1024],
    ['cases/imagej-composite.tif', 3, 1200],
    ['aerial-nir.tif', 4, 360],
  ])('%s is clustered on every band and every pixel', async (name, bands, pixels) => {
    const { centers, columns, rows } = await segment(name, 2);
    expect([centers[0].length, columns.length, rows]).toEqual([bands, bands, { read: pixels, used: pixels }]);
  });

  test('near infrared alone can tell the classes apart, and the colours can be chosen without it', async () => {
    const { centers, sizes } = await segment('cases/rgb-nir.tif', 3);
    expectNear(
      centers.map((center) => center[3]),
      [0, 100, 220],
      0.1,
    );
    expect(sizes).toEqual([400, 400, 400]);
    const visible = await segment('cases/rgb-nir.tif', 2, '--bands', '1,2,3');
    expect(visible.settings.colorSpace).toBe('lab');
    expectNear(visible.centers, [120, 120, 120, 130, 120, 120], 1e-3);
    expect(await refusal(1, 'segment', image('cases/rgb-nir.tif'), '--bands', '2,5')).toMatch(
      /4 bands, so there is no band 5/,
    );
  });

  test.each(['imagej-stack.tif', 'ome-stack.tif'])('a page of %s is its two channels', async (name) => {
    const { centers, sizes, pixelSize } = await segment(name, 2, '--page', 3);
    expect(centers).toEqual([
      [100, 200],
      [1000, 2000],
    ]);
    expect([sizes, pixelSize]).toEqual([[270, 90], { value: 0.25, unit: 'um' }]);
    expect(await refusal(1, 'segment', image(name), '--page', 4)).toMatch(/3 pages, so there is no page 4/);
  });

  test.each([
    'planar-tiles-lzw',
    'big-endian-bigtiff',
    'float64-differences',
    'float32-zstd',
    'twelve-bits',
    'packbits',
    'lerc',
  ])('%s holds the values that GDAL wrote', async (name) => {
    const { bands } = await rasterOf(`layouts/${name}.tif`);
    expect(bands.map((band) => [...band])).toEqual(times(3, (k) => times(360, (at) => 1000 * k + at)));
  });

  test('ZSTD and floats from 0 to 255 give the same picture, and packed bits their levels', async () => {
    const [packed, floats] = [await segment('cases/zstd.tif', 3), await segment('cases/f32-rgb-0-255.tif', 3)];
    expect(floats.sizes).toEqual(packed.sizes);
    expectClose(floats.centers, packed.centers, 1e-6);
    // The file's first pixel, by tifffile.
    expect((await rasterOf('cases/zstd.tif')).bands.map(([level]) => level)).toEqual([21, 13, 8]);
    const bytes = readFileSync(image('cases/bits12.tif')).subarray(-3600);
    const [levels] = (await rasterOf('cases/bits12.tif')).bands;
    expect([...levels]).toEqual(
      bytes
        .toString('hex')
        .match(/.../g)
        .map((digits) => parseInt(digits, 16)),
    );
  });

  test('a 12-bit picture shows with contrast', async () => {
    const path = fresh('segments.png');
    await segment('cases/ihc-12bit.tif', 3, '--out', path);
    expect(Math.min(...new Set(readPng(path).levels))).toBeGreaterThan(80);
  });

  test('a hot pixel takes no cluster, and is still counted', async () => {
    const found = await segment('cases/hot-pixel.tif', 3);
    expectNear(found.centers, [200, 1200, 2400], 5);
    expect([found.rows.used, noteOf(found, 'stray-pixels')]).toEqual([
      128 * 128,
      expect.stringMatching(/^1 lone pixel/),
    ]);
  });

  test('a small bright spot is no hot pixel', async () => {
    const spot = png(60, 60, (x, y) => [x < 3 && y < 3 ? 9000 : 100 + ((7 * x + y) % 20)], 16);
    expect((await summary('segment', file(spot), '-c', 2)).sizes).toEqual([3591, 9]);
  });

  test('more colours than a fit takes are sampled, and all are counted', async () => {
    const [width, height] = [1100, 1000];
    const deep = png(width, height, (x, y) => [x + (x < 300 ? 5000 : 50_000), y + 20_000, 30_000], 16);
    const found = await summary('segment', file(deep), '-c', 2, '-m', 2, '--restarts', 1);
    expect([found.sizes, Boolean(noteOf(found, 'sampled-pixels'))]).toEqual([[300 * height, 800 * height], true]);
  }, 60_000);
});

test.each([
  ['cases/cut-off.tif', /cut short/],
  ['cases/spoilt-lzw.tif', /compressed pixels cannot be decoded/],
  ['cases/lzma.tif', /compression is LZMA/],
  ['lerc-with-gaps.tif', /cannot decode LERC/],
])('%s is refused with its cause', async (name, cause) => {
  expect(await refusal(1, 'segment', image(name))).toMatch(cause);
});

test('a JPEG that lacks part of its scan is refused', async () => {
  const whole = readFileSync(image('cases/accent.jpg'));
  const gapped = Buffer.concat([whole.subarray(0, 20_000), whole.subarray(-2)]);
  expect(await refusal(1, 'segment', file(gapped))).toMatch(/damaged or cut short/);
});

test.each([
  [1, 'abcdef'],
  [2, 'cbafed'],
  [3, 'fedcba'],
  [4, 'defabc'],
  [5, 'adbecf'],
  [6, 'daebfc'],
  [7, 'fcebda'],
  [8, 'cfbead'],
])('orientation %i turns abc over def as Exif says', async (orientation, expected) => {
  const [band] = await uprightBands(job, new Uint8Array(Buffer.from('abcdef')), { width: 3, height: 2, orientation });
  expect(Buffer.from(band).toString()).toBe(expected);
});
