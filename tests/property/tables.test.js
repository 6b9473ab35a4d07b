// Every input gives a result or a named error. FUZZ_RUNS lengthens the search.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { InputError } from '@core/input-error';
import { AUTO_READING, IMAGE_RECIPE } from '@shared/recipe';
import { parseModel } from '@engine/files/model-file';
import { parseProject } from '@engine/files/project-file';
import { repeatCommand } from '@engine/outputs/provenance';
import { membershipsCsv } from '@engine/outputs/table/memberships-csv';
import { sourceOf } from '@engine/source';
import { overviewOf } from '@engine/tables/overview';
import { isNumber, readCell } from '@engine/tables/reading/numbers';
import { profilesOf } from '@engine/tables/views/profiles';
import { dataPath } from '../support/data.js';
import { job } from '../support/fitting.js';

const holds = (inputs, check, runs = 300) =>
  fc.assert(fc.asyncProperty(inputs, check), { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? runs) });

const orNamedError = (work) => async (input) => {
  try {
    await work(input);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
};

const madeOf = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: 'max' }).map((parts) => parts.join(''));
const numberLike = madeOf([..."0012359.,' -+eE%$€()−", '000', 'NA'], 10);
const open = (bytes) => sourceOf(job, { name: 'input', bytes: Buffer.from(bytes) });

async function use(source, result) {
  if (source.kind === 'image') return (await source.segment(result)).labelMap();
  const analysis = await source.analyse(result);
  profilesOf(analysis);
  for await (const part of membershipsCsv(job, analysis)) expect(part).not.toMatch(/NaN|undefined/);
}

async function clusterTable(content) {
  const source = open(content);
  if (source.kind !== 'table') return;
  overviewOf(await source.table(AUTO_READING));
  const result = await source.fit(job, await source.firstRecipe(AUTO_READING));
  expect(result.model.centers.flat().every(Number.isFinite)).toBe(true);
  await use(source, result);
}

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

test('a cell is a finite number or no number', () =>
  holds(
    fc.oneof(numberLike, fc.string({ unit: 'binary' })),
    async (text) => {
      const { form, value } = readCell(text);
      expect(Number.isFinite(value)).toBe(isNumber(form));
    },
    5000,
  ));

test('a number as JavaScript prints it is read exactly', () =>
  holds(
    fc.double({ min: -1e299, max: 1e299, noNaN: true }).filter((x) => Math.abs(x) > 1e-299),
    async (value) => {
      expect(readCell(String(value)).value).toBe(value);
    },
    2000,
  ));

test('any text as a table', () =>
  holds(
    fc.oneof(madeOf([...'1120.,;\t"| a-\r', '\n', '\n', '3.5', 'id', '\ufeff'], 80), fc.uint8Array()),
    orNamedError(clusterTable),
    1500,
  ));

test('any cells as a table', () => {
  const cell = fc.oneof(
    numberLike,
    fc.integer({ min: 0, max: 9 }),
    fc.double().filter(Number.isFinite),
    fc.constant(''),
  );
  const rows = fc.array(fc.array(cell, { minLength: 3, maxLength: 3 }), { maxLength: 12 });
  return holds(
    rows.map((lines) => `a\tb\tc\n${lines.map((line) => line.join('\t')).join('\n')}`),
    orNamedError(clusterTable),
  );
});

test('a workbook with any part spoilt', async () => {
  const rows = [
    ['a', 'b', 'when'],
    ...[1, 2, 8, 9].map((x) => [x, `${x},5`, { value: new Date(x * 1e11), format: 'd-mmm' }]),
  ];
  const parts = unzipSync(await writeWorkbook(rows).toBuffer());
  const edits = fc.tuple(
    fc.constantFrom(...Object.keys(parts)),
    fc.nat(),
    fc.nat(8),
    madeOf([...'<>/"&;09A- ', '99999', '</row>'], 3),
  );
  const books = edits.map(([name, place, length, text]) => {
    const [xml, at] = [Buffer.from(parts[name]).toString(), place % parts[name].length];
    return zipSync({ ...parts, [name]: Buffer.from(xml.slice(0, at) + text + xml.slice(at + length)) });
  });
  await holds(books, orNamedError(clusterTable));
});

test.each([
  ['table', 'iris.csv'],
  ['image', 'images/palette.png'],
])('a spoilt model of a %s', (kind, input) => {
  const source = open(readFileSync(dataPath(input)));
  return holds(
    spoilt(readFileSync(dataPath(`format-1/${kind}-model.json`))),
    orNamedError(async (bytes) => {
      const current = kind === 'table' ? await source.firstRecipe(AUTO_READING) : IMAGE_RECIPE;
      await use(source, await source.fit(job, await source.withModel(current, parseModel(bytes))));
    }),
  );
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
  return holds(
    fc.oneof(withByte, withWork),
    orNamedError(async (project) => {
      const { bytes, work } = parseProject(project);
      const source = open(bytes);
      for (const run of work.runs) {
        await use(source, run);
        await repeatCommand(source, run);
      }
    }),
  );
});
