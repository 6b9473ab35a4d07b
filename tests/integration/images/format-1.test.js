// Each project, model and label map here was written by the version that saved format 1, from the TIFF beside it.
import { expect, test } from 'vitest';
import { dataPath } from '../../support/data.js';
import { readPng } from '../../support/readers.js';
import { fresh, noteOf, output, refusal, summary } from '../../support/terminal.js';

const stored = (name) => dataPath(`format-1/images/${name}`);

async function labelsOf(...call) {
  const path = fresh('labels.png');
  await summary(...call, '--labels', path);
  return readPng(path).levels;
}

test.each(['signed', 'float', 'deep', 'float-rgb', 'twelve-bit-rgb', 'rgb-nir', 'two-channel'])(
  'the %s image keeps its labels',
  async (name) => {
    const [project, model, image] = ['sfumato', 'json', 'tif'].map((ending) => stored(`${name}.${ending}`));
    const { levels } = readPng(stored(`${name}-labels.png`));
    expect(await labelsOf('segment', project)).toEqual(levels);
    expect(await labelsOf('predict', model, image)).toEqual(levels);
    expect(await labelsOf('segment', await output('again.sfumato', 'segment', project))).toEqual(levels);
    expect(await labelsOf('predict', await output('again.json', 'segment', project), image)).toEqual(levels);
  },
);

test('an old model warns only where its reading differs, and never labels pixels that cannot be decoded', async () => {
  const noteFor = async (name) =>
    noteOf(await summary('predict', stored(`${name}.json`), stored(`${name}.tif`)), 'old-reading');
  expect([await noteFor('signed'), await noteFor('rgb-nir'), await noteFor('deep')].map(Boolean)).toEqual([
    true,
    true,
    false,
  ]);
  expect(await refusal(1, 'predict', stored('rgb-nir.json'), dataPath('images/cases/cut-off.tif'))).toMatch(
    /cut short/,
  );
});
