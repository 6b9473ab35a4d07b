import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dataPath } from '../../support/data.js';
import { png, readCsv, readPng } from '../../support/readers.js';
import { file, fresh, output, sfumato, summary } from '../../support/terminal.js';

const stripe = (redColumns, name) =>
  file(
    png(10, 2, (x) => (x < redColumns ? [220, 0, 0] : [0, 0, 120])),
    name,
  );
const sharesIn = (folder) => readCsv(readFileSync(join(folder, 'shares.csv'), 'utf8'));

test('masks, membership maps and cut-outs agree with the summary, at full size', async () => {
  const folder = fresh('layers');
  const { sizes } = await summary('segment', dataPath('ihc.png'), '-c', 3, '--layers', folder);
  const layers = (kind) => [1, 2, 3].map((j) => readPng(join(folder, `ihc-${j}-cluster-${j}-${kind}.png`)));
  const [masks, maps, cutOuts] = ['mask', 'membership', 'cutout'].map(layers);
  const original = readPng(dataPath('ihc.png'));
  expect(masks.map(({ levels }) => levels.filter((level) => level === 255).length)).toEqual(sizes);
  for (let at = 0; at < 512 * 512; at += 997) {
    const levels = maps.map((map) => map.levels[at]);
    expect(Math.abs(levels[0] + levels[1] + levels[2] - 255)).toBeLessThan(2);
    expect(levels[masks.findIndex((mask) => mask.levels[at])]).toBe(Math.max(...levels));
    expect(cutOuts[0].pixel(at)).toEqual(levels[0] >= 32 ? original.pixel(at).with(3, levels[0]) : [0, 0, 0, 0]);
  }
});

test('a GIMP palette', async () => {
  expect(readFileSync(await output('p.gpl', 'segment', stripe(3, 'flag.png'), '-c', 2), 'utf8')).toBe(
    'GIMP Palette\nName: flag\nColumns: 0\n#\n  0   0 120\tCluster 1\n220   0   0\tCluster 2\n',
  );
});

test('starting colours set the count', async () => {
  const { settings, sizes } = await summary('segment', stripe(3), '--start', '#ff0000;#0000ff');
  expect([settings.clusters, sizes]).toEqual([2, [14, 6]]);
});

test.each([
  ['in order', '255,0,0\n0,10,255\n'],
  ['under other names', 'first,second,third\n255,0,0\n0,10,255\n'],
  ['by name', 'Blue,Green,Red\n0,0,255\n255,10,0\n'],
  ['by initial, beside other columns', 'cluster,B,R,G\n1,0,255,0\n2,255,0,10\n'],
])('a file gives starting colours %s', async (_, text) => {
  const { settings } = await summary('segment', stripe(3), '--centers', file(text));
  expect(settings.centers).toEqual([
    [255, 0, 0],
    [0, 10, 255],
  ]);
});

test('starting colours are matched by name in a batch whose first file is bad', async () => {
  const [folder, starts] = [fresh('out'), file('blue,green,red\n0,0,255\n255,10,0\n')];
  const call = [
    file('not an image', 'bad.png'),
    stripe(3),
    '--centers',
    starts,
    '--each',
    '--out-dir',
    folder,
    '--json',
  ];
  expect((await sfumato('segment', ...call)).out.replace(/\s/g, '')).toContain('"centers":[[255,0,0],[0,10,255]]');
});

test('a batch lists a bad file, goes on, and keeps namesakes apart', async () => {
  const folder = fresh('out');
  const inputs = [stripe(3, 'a.png'), file('not an image', 'bad.png'), stripe(8, 'A.png')];
  const { status, error } = await sfumato('segment', ...inputs, '-c', 2, '--out-dir', folder);
  expect([status, error]).toEqual([1, expect.stringMatching(/^sfumato: bad\.png: This is not a PNG/)]);
  expect(readdirSync(folder).sort()).toEqual([
    '.sfumato-outputs.json',
    'A-2-labels.png',
    'A-2-overlay.png',
    'A-2-segments.png',
    'a-labels.png',
    'a-overlay.png',
    'a-segments.png',
    'contact-sheet.html',
    'images.csv',
    'model.json',
    'shares.csv',
  ]);
  expect(sharesIn(folder).map(({ image, share }) => `${image} ${share}`)).toEqual([
    'a.png 0.7',
    'a.png 0.3',
    'A-2.png 0.2',
    'A-2.png 0.8',
  ]);
});

test('a shared palette gives every image the same clusters, even one that lacks a colour', async () => {
  const folder = fresh('out');
  await summary(
    'segment',
    stripe(10, 'red.png'),
    stripe(4, 'both.png'),
    '-c',
    2,
    '--shared-palette',
    '--out-dir',
    folder,
  );
  expect(sharesIn(folder).map(({ hex, share }) => `${hex} ${share}`)).toEqual([
    '#000078 0',
    '#dc0000 1',
    '#000078 0.6',
    '#dc0000 0.4',
  ]);
});
