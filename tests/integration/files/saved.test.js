import { readFileSync } from 'node:fs';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { openSource } from '@engine/source';
import { dataPath, loadTable, times, toCsv } from '../../support/data.js';
import { expectClose, job } from '../../support/fitting.js';
import { png } from '../../support/readers.js';
import { exportedRows, file, noteOf, output, refusal, summary } from '../../support/terminal.js';

const PENGUINS = dataPath('penguins.csv');
const frozen = (name) => dataPath(`format-1/${name}`);
/** Bezdek's well-known centres for iris at m = 2. */
const IRIS_CENTERS = [
  [5.004, 3.414, 1.483, 0.254],
  [5.889, 2.761, 4.364, 1.397],
  [6.775, 3.052, 5.647, 2.054],
];

describe('a model', () => {
  test.each(
    [
      [],
      ['--method', 'gk'],
      ['--method', 'noise'],
      ['--distance', 'manhattan'],
      ['--distance', 'chebyshev', '--scale', 'robust'],
    ].map((flags) => [flags]),
  )("gives the fit's own memberships on its training rows, with %j", async (flags) => {
    const call = ['cluster', PENGUINS, '-c', 3, ...flags];
    expect(await exportedRows('predict', await output('model.json', ...call), PENGUINS)).toMatchObject(
      await exportedRows(...call),
    );
  });

  test('matches columns by name, keeps its scaling, and marks far rows', async () => {
    const model = await output('model.json', 'cluster', dataPath('old-faithful.csv'));
    const [fitted] = await exportedRows('cluster', dataPath('old-faithful.csv'));
    const others = file(`Waiting,other,eruptions\n${fitted.waiting},1,${fitted.eruptions}\n500,2,40\n`);
    const [same, far] = await exportedRows('predict', model, others);
    expect(same).toMatchObject({ membership_1: fitted.membership_1, far_from_centers: '0' });
    expect(far.far_from_centers).toBe('1');
    expect(noteOf(await summary('predict', model, others), 'far-rows')).toMatch(/^1 of the rows lies far/);
    expect(await refusal(1, 'predict', model, file('waiting\n1\n2\n'))).toMatch(/no column named "eruptions"/);
    expect(await refusal(1, 'predict', model, dataPath('ihc.png'))).toMatch(/fitted to a table/);
  });

  test.each([
    [(model) => ({ ...model, version: 9 }), /newer Sfumato/],
    [(model) => ({ ...model, names: ['one'] }), /damaged/],
    [() => ({ name: 'something else' }), /not a Sfumato model/],
  ])('that cannot be used says why, case %#', async (spoil, cause) => {
    const spoilt = file(JSON.stringify(spoil(JSON.parse(readFileSync(frozen('table-model.json'))))));
    expect(await refusal(1, 'predict', spoilt, dataPath('iris.csv'))).toMatch(cause);
  });
});

describe('a project', () => {
  test('holds its source byte for byte, and the result', async () => {
    const path = await output('work.sfumato', 'cluster', PENGUINS, '-c', 3);
    const entries = unzipSync(readFileSync(path));
    expect(Buffer.from(entries.source).equals(readFileSync(PENGUINS))).toBe(true);
    const [run] = JSON.parse(Buffer.from(entries['work.json'])).runs;
    expect(run.model.centers).toEqual((await summary('cluster', PENGUINS, '-c', 3)).centers);
  });

  const changed = (change) => zipSync({ ...unzipSync(readFileSync(frozen('table.sfumato'))), ...change });
  test.each([
    [changed({ 'project.json': strToU8('{"format":"sfumato-project","version":9}') }), /newer Sfumato \(format 9/],
    [changed({ source: strToU8('x\n1\n2\n') }), /damaged \(its data fails the checksum/],
    [readFileSync(frozen('table.sfumato')).subarray(0, 2000), /damaged or cut short/],
  ])('that cannot be used says why, and is left as it is, case %#', async (bytes, cause) => {
    const path = file(bytes, 'work.sfumato');
    await expect(openSource(job, path)).rejects.toThrow(cause);
    expect(readFileSync(path).equals(bytes)).toBe(true);
  });
});

describe('format 1 keeps opening', () => {
  test('a model of a table', async () => {
    const { centers, sizes } = await summary('predict', frozen('table-model.json'), dataPath('iris.csv'));
    expectClose(centers, IRIS_CENTERS, 1e-3);
    expect(sizes).toEqual([50, 60, 40]);
  });

  test('a model of an image', async () => {
    const mostlyBlue = png(4, 1, (x) => (x < 3 ? [25, 80, 195] : [195, 35, 40]));
    expect((await summary('predict', frozen('image-model.json'), file(mostlyBlue))).sizes).toEqual([3, 1]);
  });

  test('a project of a table', async () => {
    const { source, work } = await openSource(job, frozen('table.sfumato'));
    const [run] = work.runs;
    expectClose(run.model.centers, IRIS_CENTERS, 1e-3);
    expect(work.report).toMatchObject({ title: 'Three irises', notes: 'For the field guide.' });
    expect(run.stability.jaccard).toHaveLength(3);
    const { assignment, data } = await source.analyse(run);
    expect([...assignment.labels.subarray(0, 50)]).toEqual(times(50, () => 1));
    expect([...data.points.columns[0]]).toEqual(loadTable('iris.csv').rows.map(([first]) => first));
  });

  test('a project of an image', async () => {
    const { source, work } = await openSource(job, frozen('image.sfumato'));
    const labels = await source.labels(work.runs[0]);
    expect([...labels.subarray(0, 8)]).toEqual([2, 2, 2, 2, 1, 1, 1, 1]);
  });
});

describe('past a limit, the refusal is clear', () => {
  /** An archive whose last entry claims to unpack to `size` bytes. */
  function claiming(entries, size) {
    const zip = Buffer.from(zipSync(entries, { level: 0 }));
    zip.writeUInt32LE(size, zip.lastIndexOf('PK\x01\x02', undefined, 'latin1') + 24);
    return zip;
  }
  const xml = strToU8('<x/>');

  test.each([
    ['rows', () => `x\n${'1\n'.repeat(20_000_001)}`, /20,000,001 rows, and the limit is 20,000,000/],
    ['columns', () => toCsv(times(2, () => times(10_001, () => 1))), /10,001 columns/],
    ['cells', () => toCsv(times(120, () => times(1000, () => 1))) + '1\n'.repeat(200_000), /200,120,000 cells/],
    ['a workbook', () => claiming({ 'xl/workbook.xml': xml }, 600e6), /600,000,000 bytes when unpacked/],
    ['a project', () => claiming({ 'project.json': xml }, 3e9), /3,000,000,000 bytes when unpacked/],
  ])('%s', async (_, make, cause) =>
    expect(await refusal(1, 'cluster', file(make()), '--separator', 'comma')).toMatch(cause),
  );
});
