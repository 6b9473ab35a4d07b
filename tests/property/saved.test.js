// A spoilt model or project gives a result or a named error.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { parseProject } from '@engine/files/project-file';
import { dataPath } from '../support/data.js';
import { holds, open, use, usesOrRefuses } from '../support/fuzz.js';
import { file, sfumato } from '../support/terminal.js';

/** Many values in these files may be anything, such as a name or a seed. */
const MIN_USED = 0.02;

/** JSON with one value, at any depth, replaced. */
function spoilt(json) {
  const paths = (value) => [
    [],
    ...Object.entries(typeof value === 'object' && value ? value : {})
      .slice(0, 30)
      .flatMap(([key, part]) => paths(part).map((path) => [key, ...path])),
  ];
  const put = (value, [key, ...rest], other) =>
    key === undefined ? other : Object.assign(structuredClone(value), { [key]: put(value[key], rest, other) });
  const others = fc.oneof(
    fc.constantFrom(undefined, null, 0, -1, 1, 99, 1e300, 1e-300, '', [], {}, [[]]),
    fc.jsonValue(),
  );
  const whole = JSON.parse(Buffer.from(json));
  return fc
    .tuple(fc.constantFrom(...paths(whole).filter((path) => !(Number(path.at(-1)) > 2))), others)
    .map(([path, other]) => Buffer.from(JSON.stringify(put(whole, path, other)) ?? ''));
}

test.each([
  ['table', 'iris.csv'],
  ['image', 'images/palette.png'],
])('a spoilt model of a %s', async (kind, input) => {
  const statuses = new Set();
  await holds(spoilt(readFileSync(dataPath(`format-1/${kind}-model.json`))), async (bytes) => {
    const { status, error } = await sfumato('predict', file(bytes, 'model.json'), dataPath(input));
    expect(error).not.toMatch(/went wrong inside/);
    statuses.add(status);
  });
  expect(statuses).toEqual(new Set([0, 1]));
});

test.each(['table', 'image'])('a spoilt project of a %s', (kind) => {
  const whole = readFileSync(dataPath(`format-1/${kind}.sfumato`));
  const entries = unzipSync(whole);
  const manifest = JSON.parse(Buffer.from(entries['project.json']));
  const withByte = fc
    .tuple(fc.nat(whole.length - 1), fc.nat(255))
    .map(([at, byte]) => Uint8Array.from(whole).with(at, byte));
  // With a checksum to match, so that the runs themselves are read.
  const withWork = spoilt(entries['work.json']).map((work) => {
    const sha256 = { ...manifest.sha256, work: createHash('sha256').update(work).digest('hex') };
    return zipSync({
      ...entries,
      'work.json': work,
      'project.json': Buffer.from(JSON.stringify({ ...manifest, sha256 })),
    });
  });
  const useAll = async (project) => {
    const { file: stored, work } = parseProject(project);
    const source = open(stored.bytes);
    for (const run of work.runs) await use(source, run);
  };
  return usesOrRefuses(fc.oneof(withByte, withWork), useAll, MIN_USED);
});
