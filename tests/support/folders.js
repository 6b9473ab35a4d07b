import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { png } from './readers.js';

/** Three upright bands of colour, the first of them `firstWidth` of twelve pixels wide. */
export const bands = (firstWidth = 6) =>
  png(12, 4, (x) => (x < firstWidth ? [200, 30, 30] : x < 11 ? [30, 30, 200] : [240, 240, 240]));

/** Makes a folder with these files. */
export function filled(folder, files) {
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

/** Every file of a folder, hidden ones too, with its bytes. */
export const contentsOf = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'latin1')]));
