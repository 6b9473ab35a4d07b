import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { node, root, run } from './run.js';

const INSTALLED = 'node_modules/.package-lock.json';
const SOURCE_FOLDERS = ['src', 'docs', 'resources', 'scripts'];
const BUILT_FROM = join(root, 'out/built-from.txt');

const statOf = (path) => statSync(join(root, path), { throwIfNoEntry: false });
const changedAt = (path) => statOf(path)?.mtimeMs ?? 0;

/** Differs whenever a file that the build may read is added, removed or written. */
function fingerprint() {
  const within = (folder) => readdirSync(join(root, folder), { recursive: true }).map((path) => join(folder, path));
  const files = [INSTALLED, ...readdirSync(root), ...SOURCE_FOLDERS.flatMap(within)]
    .filter((path) => statOf(path)?.isFile() && !path.endsWith('.generated.ts'))
    .map((path) => [path, statOf(path).size, changedAt(path)]);
  return createHash('sha256').update(JSON.stringify(files)).digest('hex');
}

/** Installs the packages, unless they are as new as the lock file, and builds, unless nothing has changed. */
export function installAndBuild() {
  if (changedAt(INSTALLED) < changedAt('package-lock.json')) {
    run([process.execPath, process.env.npm_execpath, 'ci', '--ignore-scripts', '--no-audit', '--no-fund']);
  }
  const sources = fingerprint();
  if (existsSync(BUILT_FROM) && readFileSync(BUILT_FROM, 'utf8') === sources) return;
  rmSync(BUILT_FROM, { force: true });
  run(node('scripts/build.js'));
  writeFileSync(BUILT_FROM, sources);
}
