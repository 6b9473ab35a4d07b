// Without leave, Sfumato replaces or removes only files that it wrote and that are unchanged since.
import { appendFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bands, contentsOf, filled } from '../../support/folders.js';
import { file, fresh, refusal, summary } from '../../support/terminal.js';

const RECORD = '.sfumato-outputs.json';

describe('a batch into the folder of its images', () => {
  const mixedFolder = () =>
    filled(fresh('set'), {
      'cell.png': bands(),
      'cell-labels.png': bands(2),
      'wine-labels.png': bands(3),
      'shares.csv': 'my own shares',
    });
  const call = (folder) => ['segment', folder, '-c', 3, '--out-dir', folder];

  test("is refused before anything is written, and names the user's files", async () => {
    const folder = mixedFolder();
    const before = contentsOf(folder);
    expect(await refusal(2, ...call(folder))).toMatch(
      /cell-labels\.png and shares\.csv would be replaced.*--overwrite/,
    );
    expect(contentsOf(folder)).toEqual(before);
  });

  test('takes a photo that is named like an output, and never its own outputs', async () => {
    const folder = mixedFolder();
    const names = async (...flags) => (await summary(...call(folder), ...flags)).images.map(({ name }) => name);
    expect(await names('--overwrite')).toEqual(['cell.png', 'wine-labels.png']);
    expect(await names()).toEqual(['cell.png', 'wine-labels.png']);
    expect(contentsOf(folder)['wine-labels.png']).toBe(bands(3).toString('latin1'));
  });

  test.each([
    ['an output was changed', (folder) => appendFileSync(join(folder, 'shares.csv'), 'my remark')],
    ['the record is damaged', (folder) => writeFileSync(join(folder, RECORD), '{"files":')],
  ])('is refused the second time if %s', async (_, change) => {
    const folder = filled(fresh('set'), { 'cell.png': bands() });
    await summary(...call(folder));
    change(folder);
    const before = contentsOf(folder);
    expect(await refusal(2, ...call(folder))).toMatch(/shares\.csv/);
    expect(contentsOf(folder)).toEqual(before);
  });
});

describe('masks', () => {
  const photo = file(bands(), 'photo.png');
  const call = (folder, clusters) => ['segment', photo, '-c', clusters, '--layers', folder];
  const maskOf = (folder, cluster) =>
    readdirSync(folder).find((name) => name.includes(`${cluster}`) && /mask/.test(name));

  test('from a higher count are removed, and nothing else is', async () => {
    const [used, unused] = [filled(fresh('used'), { 'notes.txt': 'mine' }), fresh('unused')];
    await summary('segment', file(bands(), 'other.png'), '-c', 3, '--layers', used);
    const others = readdirSync(used);
    await summary(...call(used, 3));
    await summary(...call(used, 2));
    await summary(...call(unused, 2));
    expect(new Set(readdirSync(used))).toEqual(new Set([...others, ...readdirSync(unused)]));
  });

  test.each([
    ['replaced', 1],
    ['removed', 3],
  ])('that were retouched are %s only with leave', async (_, cluster) => {
    const folder = fresh('masks');
    await summary(...call(folder, 3));
    const mask = maskOf(folder, cluster);
    writeFileSync(join(folder, mask), 'retouched');
    const before = contentsOf(folder);
    expect(await refusal(2, ...call(folder, 2))).toContain(mask);
    expect(contentsOf(folder)).toEqual(before);
    await summary(...call(folder, 2), '--overwrite');
    expect(contentsOf(folder)[mask]).not.toBe('retouched');
  });

  test('never make a forged record remove a file outside their folder', async () => {
    const parent = filled(fresh('parent'), { 'precious.txt': 'mine' });
    const folder = join(parent, 'masks');
    await summary(...call(folder, 2));
    const { files } = JSON.parse(contentsOf(folder)[RECORD]);
    writeFileSync(
      join(folder, RECORD),
      JSON.stringify({ files: [...files, { ...files[0], name: '../precious.txt' }] }),
    );
    await summary(...call(folder, 2), '--overwrite');
    expect(readdirSync(parent)).toContain('precious.txt');
  });
});
