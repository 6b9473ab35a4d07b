// A project as the input of a command.
import { describe, expect, test } from 'vitest';
import { writeAtomically } from '@engine/files/delivery';
import { projectFile } from '@engine/files/project-file';
import { openSource } from '@engine/source';
import { blobs } from '../../support/data.js';
import { job } from '../../support/fitting.js';
import { bands } from '../../support/folders.js';
import { exportedRows, file, fresh, output, refusal, summary } from '../../support/terminal.js';

/** The order of the groups by x is the reverse of their order by y, and z splits the last group in two. */
const GROUPS = [
  [0, 40, 0],
  [20, 20, 0],
  [40, 0, -4],
  [40, 0, 4],
];
const TABLE = file(`x,y,z\n${blobs(GROUPS, 30, 0.5).rows.join('\n')}\n`);
const CLASSIC = ['-m', 2, '--scale', 'none'];

/** A project whose clusters `nameOf` has named, as the window would save it. */
async function namedProject(call, nameOf) {
  const { source, work } = await openSource(job, await output('plain.sfumato', ...call));
  const { centers } = await summary(...call);
  const path = fresh('named.sfumato');
  const runs = work.runs.map((run) => ({ ...run, names: centers.map(nameOf) }));
  await writeAtomically(path, await projectFile(job, source, { ...work, runs }));
  return path;
}

const byX = ([x]) => ['West', 'Middle', 'East'][Math.round(x / 20)];

describe('a project of a table', () => {
  const call = ['cluster', TABLE, '-c', 3, '-m', 1.6, '--scale', 'none', '--distance', 'manhattan', '--columns', 'x,y'];

  test('gives its own settings, numbers and names', async () => {
    const [original, again] = [await summary(...call), await summary('cluster', await namedProject(call, byX))];
    expect(again).toMatchObject({ columns: ['x', 'y'], settings: original.settings, centers: original.centers });
    expect(again.names).toEqual(original.centers.map(byX));
  });

  test('is fitted again with only the flags that are given changed', async () => {
    const { settings, columns } = await summary('cluster', await namedProject(call, byX), '--seed', 7);
    expect(settings).toMatchObject({ clusters: 3, fuzziness: 1.6, distance: 'manhattan', seed: 7 });
    expect(columns).toEqual(['x', 'y']);
  });

  test('passes its names to the same groups, whatever their new numbers', async () => {
    const { centers, names } = await summary('cluster', await namedProject(call, byX), '--columns', 'y');
    expect(names).toEqual(centers.map(([y]) => byX([40 - y])));
  });

  test('passes no name to the halves of a group that is split', async () => {
    const { centers, names } = await summary('cluster', await namedProject(call, byX), '--columns', 'x,y,z', '-c', 4);
    expect(names).toEqual(centers.map((center, j) => (byX(center) === 'East' ? `Cluster ${j + 1}` : byX(center))));
  });

  test('is a model for predict', async () => {
    const rows = await exportedRows('predict', await namedProject(call, byX), file('y,x\n1,39\n41,1\n'));
    expect(rows.map((row) => row.cluster_name)).toEqual(['East', 'West']);
  });

  test('forgets its starting centres when a feature is swapped', async () => {
    const started = await output('a.sfumato', 'cluster', TABLE, ...CLASSIC, '--columns', 'x,y', '--start', '0,40;40,0');
    expect((await summary('cluster', started, '--max-iter', 99)).settings.centers).toHaveLength(2);
    expect((await summary('cluster', started, '--columns', 'x,z')).settings.centers).toBeNull();
  });

  test('is never replaced by an output', async () => {
    const path = await output('a.sfumato', ...call);
    expect(await refusal(2, 'cluster', path, '-c', 2, '--out', path)).toMatch(/never replaced/);
  });
});

test("an image's names follow its colours into another colour space", async () => {
  const byColor = ([red, , blue]) => (red > 100 && blue > 100 ? 'White' : red > 100 ? 'Red' : 'Blue');
  const project = await namedProject(['segment', file(bands(), 'bands.png'), '-c', 3], byColor);
  const { centers, names, settings } = await summary('segment', project, '--color-space', 'rgb');
  expect([settings.colorSpace, names]).toEqual(['rgb', centers.map(byColor)]);
  expect(names.toSorted()).toEqual(['Blue', 'Red', 'White']);
});
