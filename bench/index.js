// Prints the table of docs/performance.md. Arguments pick cases by name, `accuracy` prints that of docs/methods.md,
// `teaching` scores lessons, `weights` fits those of the automatic choice, and `counting` times `-c auto` on a folder.
import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { installAndBuild } from '../scripts/ready.js';

installAndBuild();
const [first, folder] = process.argv.slice(2);
const SCORERS = {
  accuracy: './accuracy.js',
  teaching: './teaching.js',
  weights: './weights/index.js',
  counting: './counting.js',
};
if (Object.hasOwn(SCORERS, first)) {
  const { print } = await import(SCORERS[first]);
  // npm runs scripts in the project's folder, wherever it was called.
  await print(folder && resolve(process.env.INIT_CWD ?? '.', folder));
  process.exit();
}
// A case yields rows of the table, and throws if the programs' answers differ.
const CASES = {};
for (const group of [
  'passes',
  'tables',
  'preparing',
  'choices',
  'steering',
  'images',
  'image-features',
  'growth',
  'window',
])
  Object.assign(CASES, (await import(`./cases/${group}.js`)).CASES);
(await import('./programs.js')).prepare();

console.log(`${cpus().length} x ${cpus()[0].model}, Node ${process.version}\n`);
console.log('| Work | Measured | Result | Target |\n|---|---|---|---|');
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CASES);
for (const name of names) {
  if (!CASES[name]) throw new Error(`There is no case named ${name}. There are: ${Object.keys(CASES).join(', ')}.`);
  for await (const cells of CASES[name]()) console.log(`| ${cells.join(' | ')} |`);
}
