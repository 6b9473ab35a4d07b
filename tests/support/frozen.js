// The files that released versions saved, read without the product's code.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { dataPath } from './data.js';

const FIXTURES = join(dataPath('format-1'), '..');

export const frozenFiles = (ending) =>
  readdirSync(FIXTURES)
    .filter((folder) => folder.startsWith('format-'))
    .flatMap((folder) => readdirSync(join(FIXTURES, folder)).map((name) => `${folder}/${name}`))
    .filter((name) => name.endsWith(ending));

export function storedIn(path) {
  const entries = unzipSync(readFileSync(path));
  const [manifest, work] = ['project.json', 'work.json'].map((name) => JSON.parse(Buffer.from(entries[name])));
  return {
    manifest,
    work,
    source: Buffer.from(entries.source),
    shown: work.runs.find(({ id }) => id === work.shownId),
  };
}
