// Figures for each region and for a whole stack, against scenes that are counted by hand.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromArrayBuffer } from 'geotiff';
import { describe, expect, test } from 'vitest';
import { FieldType, Tag } from '@engine/images/reading/tiff/directory';
import { numbersField, rationalField, textField, tiffFile } from '@engine/images/reading/tiff/write';
import { times } from '../../support/data.js';
import { png, readCsv } from '../../support/readers.js';
import { savedAs } from '../../support/saved-as.js';
import { file, fresh, output, refusal, summary } from '../../support/terminal.js';

const csv = (path) => readCsv(readFileSync(path, 'utf8'));
const CLASSES = ['-c', 2, '--class', 'Colony=1'];

test('a mask that was saved as a JPEG takes in none of the ripples around its edge', async () => {
  const isInside = (x, y) => Math.hypot(x - 30, y - 30) < 21;
  const disc = png(60, 60, (x, y) => [isInside(x, y) ? 255 : 0]);
  const mask = file(await savedAs(disc, '.jpg'), 'mask.jpg');
  const image = file(
    png(60, 60, (x) => [x]),
    'ramp.png',
  );
  const { rows } = await summary('segment', image, '-c', 2, '--region', mask);
  expect(rows.used).toBe(times(3600, (at) => isInside(at % 60, Math.floor(at / 60))).filter(Boolean).length);
});

describe('a row for each region', () => {
  /** Three wells of 20 × 20 pixels, which hold 0, 1 and 2 colonies of 4 × 4. */
  const isColony = (x, y) =>
    x % 20 >= 8 && x % 20 < 12 && y % 10 >= 3 && y % 10 < 7 && Math.floor(y / 10) < Math.floor(x / 20);
  const plate = () =>
    file(
      png(60, 20, (x, y) => [isColony(x, y) ? 40 : 200]),
      'plate.png',
    );
  const WELLS = [0, 20, 40].flatMap((x) => ['--draw', `include rectangle ${x},0 ${x + 20},20`]);
  const colonies = ({ regions }) =>
    regions.map(({ name, classes: [own] }) => [name, own.pixels, own.share, own.objects]);

  test('of drawn shapes, in the summary and the tables', async () => {
    const [table, objects] = [fresh('wells.csv'), fresh('objects.csv')];
    const flags = ['--by-region', '--pixel-size', '0.5mm', '--measurements', table, '--objects', objects];
    expect(colonies(await summary('segment', plate(), ...CLASSES, ...WELLS, ...flags))).toEqual([
      ['1', 0, 0, 0],
      ['2', 16, 0.04, 1],
      ['3', 32, 0.08, 2],
    ]);
    expect(csv(table).map((row) => [row.region, row['Colony percent'], row['Colony area (mm^2)']].join())).toEqual([
      '1,0,0',
      '2,4,4',
      '3,8,8',
    ]);
    expect(csv(objects).flatMap((row) => (row.class === 'Colony' ? row.region : []))).toEqual(['2', '3', '3']);
  });

  test('of a mask’s values, less what is left out, and a project keeps them', async () => {
    const mask = file(
      png(60, 20, (x) => [[0, 3000, 7][Math.floor(x / 20)]], 16),
      'mask.png',
    );
    const flags = ['--region', mask, '--draw', 'exclude rectangle 40,10 60,20', '--by-region'];
    const project = await output('plate.sfumato', 'segment', plate(), ...CLASSES, ...flags);
    expect(colonies(await summary('segment', project))).toEqual([
      ['7', 16, 0.08, 1],
      ['3000', 16, 0.04, 1],
    ]);
  });

  test('counts an object that lies across a border once', async () => {
    const shapes = ['20,0 29,20', '29,0 40,20'].flatMap((box) => ['--draw', `include rectangle ${box}`]);
    const found = colonies(await summary('segment', plate(), ...CLASSES, ...shapes, '--by-region'));
    expect(found.map(([, pixels, , objects]) => [pixels, objects])).toEqual([
      [4, 0],
      [12, 1],
    ]);
  });

  test('in a batch and its report', async () => {
    const folder = fresh('results');
    await summary('segment', plate(), plate(), ...CLASSES, ...WELLS, '--by-region', '--out-dir', folder);
    expect(
      csv(join(folder, 'regions.csv')).map((row) => `${row.image} ${row.region} ${row['Colony objects']}`),
    ).toEqual(['plate.png', 'plate-2.png'].flatMap((name) => [`${name} 1 0`, `${name} 2 1`, `${name} 3 2`]));
    expect(readFileSync(join(folder, 'contact-sheet.html'), 'utf8')).toMatch(/Regions.*8\.0%/s);
  });

  test('needs regions', async () => {
    expect(await refusal(2, 'segment', plate(), '--by-region')).toMatch(/needs regions/);
  });
});

describe('a stack', () => {
  /** Pages of 10 × 10 pixels of 0.5 µm, of which the first 10, 30 and 20 are dark. */
  const DARK = [10, 30, 20];
  function stack(description) {
    const short = (value) => numbersField(FieldType.Short, [value], true);
    const fields = new Map([
      ...[Tag.Width, Tag.Height, Tag.RowsPerStrip].map((tag) => [tag, short(10)]),
      ...[Tag.XResolution, Tag.YResolution].map((tag) => [tag, rationalField(2, true)]),
      [Tag.Bits, short(8)],
      [Tag.Photometric, short(1)],
      [Tag.Description, textField(`ImageJ=1.54\nimages=3\nunit=micron\n${description}\n`)],
    ]);
    const pages = DARK.map((dark) => ({
      fields,
      blocks: [Uint8Array.from(times(100, (at) => (at < dark ? 40 : 200)))],
    }));
    return file(tiffFile(pages, true), 'stack.tif');
  }
  const volumeOf = async (...call) =>
    (await summary('segment', ...call, '--all-pages', ...CLASSES)).stacks[0].classes[0];

  test('has volumes by the spacing of its slices, which a project keeps, or by one that is given', async () => {
    const slices = stack('slices=3\nspacing=2');
    expect(await volumeOf(slices)).toEqual({ name: 'Colony', voxels: 60, share: 0.2, volume: 30 });
    expect((await volumeOf(await output('s.sfumato', 'segment', slices, '-c', 2))).volume).toBe(30);
    expect((await volumeOf(slices, '--page-spacing', '0.01mm')).volume).toBe(150);
    expect((await volumeOf(stack('frames=3\nspacing=2'))).volume).toBeNull();
  });

  test('gives one stack of labels', async () => {
    const [folder, path] = [fresh('results'), fresh('labels.tif')];
    await volumeOf(stack('slices=3\nspacing=2'), '--out-dir', folder, '--labels', path);
    const labels = await fromArrayBuffer(new Uint8Array(readFileSync(path)).buffer);
    for (const [page, dark] of DARK.entries())
      expect([...(await (await labels.getImage(page)).readRasters())[0]]).toEqual(
        times(100, (at) => (at < dark ? 1 : 2)),
      );
    expect(readFileSync(join(folder, 'stack-labels.tif'))).toEqual(readFileSync(path));
    expect(csv(join(folder, 'volumes.csv'))[0]).toMatchObject({ class: 'Colony', volume: '30', volume_unit: 'um^3' });
  });

  test('gives no labels that would mean something else on each page', async () => {
    const call = ['segment', stack('slices=3'), '--all-pages', '-c', 2, '--each', '--labels', fresh('labels.tif')];
    expect(await refusal(1, ...call)).toMatch(/one model for all/);
  });
});
