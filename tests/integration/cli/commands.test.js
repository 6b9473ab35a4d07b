import { spawnSync } from 'node:child_process';
import { linkSync, readFileSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { blobs, dataPath, randomCenters, times, toCsv } from '../../support/data.js';
import { exportedRows, file, fresh, noteOf, refusal, sfumato, summary } from '../../support/terminal.js';

const POINTS = dataPath('thirty-points.txt');
const built = (...args) => spawnSync(process.execPath, ['out/cli/sfumato.js', ...args], { encoding: 'utf8' });
const rounded = (values) => values.flat().map((value) => value.toFixed(3));

describe('the built program', () => {
  test.each([
    [[], [5.019, 5.072, 8.683, 8.767], 30.945],
    [['-c', '3'], [4.773, 4.803, 7.371, 7.369, 9.378, 9.462], 18.262],
  ])("gives the tutorial's figures with %j", (flags, centers, performanceIndex) => {
    const found = JSON.parse(built('cluster', POINTS, '--json', ...flags).stdout);
    expect(rounded([found.centers, found.performanceIndex].flat())).toEqual(rounded([centers, performanceIndex]));
  });

  test('prints the same bytes on any number of threads', () => {
    const path = file(toCsv(blobs(randomCenters(4, 6, 8), 8000, 1.5).rows));
    const [one, ...others] = ['1', '2', '3'].map((threads) =>
      built('cluster', path, '-c', '4', '--json', '--threads', threads),
    );
    expect(JSON.parse(one.stdout).sizes).toHaveLength(4);
    for (const other of others) expect(other.stdout).toBe(one.stdout);
  });

  // The bundle loads packages with require, which may pick another build of each than the tests' own imports do.
  test.each([
    ['cluster', 'tests/fixtures/tables/plots.parquet', '--out', fresh('report.docx')],
    ['cluster', 'tests/fixtures/tables/field-book.xls', '--out', fresh('report.html')],
    ['cluster', 'tests/fixtures/tables/coffee.sav'],
    ['segment', 'tests/fixtures/images/kinds/p-JPEG-3-3-PIXEL-1-YCBCR.tif'],
  ])('answers %s %s as the source does', async (command, path, ...flags) => {
    const { stdout, stderr } = built(command, path, '-c', '2', '--json', ...flags);
    expect(stderr).toBe('');
    expect(JSON.parse(stdout).centers).toEqual((await summary(command, path, '-c', '2')).centers);
  });

  test('prints one sentence for a damaged image, and nothing from its libraries', () => {
    const { status, stdout, stderr } = built(
      'segment',
      file(readFileSync(dataPath('coffee.png')).subarray(0, 300_000)),
    );
    expect([status, stdout, stderr]).toEqual([1, '', expect.stringMatching(/^sfumato: The image is damaged[^\n]*\n$/)]);
  });
});

test('the readable summary names the columns and the choices', async () => {
  const { out } = await sfumato('cluster', dataPath('penguins.csv'), '-c', 3, '--method', 'fcm');
  expect(out).toMatch(/^The 342 rows fall into 3 clusters\..*342 of 344 rows.*Body Mass \(g\) .*standardised because/s);
});

test.each([
  [['-m', 1], /fuzziness of 1 or less.*not 1\./],
  [['-m', 0.8], /above 1, not 0\.8/],
  [['-c', 256], /from 1 to 255, not 256/],
  [['-c', 2.5], /whole number/],
  [['--distance', 'cosine'], /euclidean, manhattan and chebyshev, not cosine/],
  [['--method', 'gk', '--distance', 'manhattan'], /cannot use Manhattan/],
  [['--noise-distance', 2], /only with --method noise/],
  [['--threads', 0], /--threads/],
  [['--out', 'x.pdf'], /desktop app/],
  [['--frobnicate'], /unknown option/],
])('%j is a wrong call', async (flags, cause) => expect(await refusal(2, 'cluster', POINTS, ...flags)).toMatch(cause));

test('input that cannot be used', async () => {
  expect(await refusal(1, 'cluster', fresh('gone.csv'))).toMatch(/gone\.csv could not be read: there is no such file/);
  expect(await refusal(1, 'cluster', dataPath('iris.csv'), '--columns', 'height')).toMatch(/no column named "height"/);
  const wide = file(toCsv(times(4, (i) => times(150, (k) => i + k / 7))));
  expect(await refusal(1, 'cluster', wide, '-c', 14)).toMatch(/4 distinct rows cannot make 14 clusters.*transposed/);
});

test('an output never replaces the input, under any name', async () => {
  const [path, hardLink, folderLink] = [file('x\n1\n2\n9\n'), fresh('link.csv'), fresh('folder')];
  linkSync(path, hardLink);
  // On Windows, a junction is the one kind of symbolic link that needs no special rights.
  symlinkSync(dirname(path), folderLink, 'junction');
  for (const target of [path, hardLink, join(folderLink, basename(path))])
    expect(await refusal(2, 'cluster', path, '--out', target)).toMatch(/never replaced/);
  expect(readFileSync(path, 'utf8')).toBe('x\n1\n2\n9\n');
});

test('starting centres are matched by name, and set the count', async () => {
  const starts = file('waiting,eruptions\n50,2\n70,3\n85,4.5\n');
  const { settings } = await summary('cluster', dataPath('old-faithful.csv'), '--centers', starts);
  expect(settings).toMatchObject({
    clusters: 3,
    restarts: 1,
    centers: [
      [2, 50],
      [3, 70],
      [4.5, 85],
    ],
  });
});

test('notes name a collapse, an early stop and a sampled silhouette', async () => {
  expect(noteOf(await summary('cluster', dataPath('digits.csv'), '-c', 10, '-m', 2), 'collapsed')).toMatch(
    /lower fuzziness/,
  );
  const stopped = await summary('cluster', POINTS, '--max-iter', 2);
  expect([stopped.converged, noteOf(stopped, 'not-converged')]).toEqual([false, expect.stringMatching(/2 iterations/)]);
  const large = file(toCsv(blobs([[0], [9]], 3000, 1).rows));
  expect(noteOf(await summary('cluster', large), 'sampled-silhouette')).toMatch(/5,000/);
});

test('outliers have their own export column', async () => {
  const path = file(
    toCsv([
      ...blobs(
        [
          [0, 0],
          [6, 0],
        ],
        40,
        0.5,
      ).rows,
      [90, 90],
    ]),
  );
  const last = (await exportedRows('cluster', path, '--method', 'noise')).at(-1);
  expect([last.cluster, Number(last.membership_noise) > 0.99]).toEqual(['noise', true]);
});
