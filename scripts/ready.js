import { statSync } from 'node:fs';
import { join } from 'node:path';
import { node, root, run } from './run.js';

const changedAt = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Installs the packages, unless they are as new as the lock file, and builds. */
export function installAndBuild() {
  if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
    run([process.execPath, process.env.npm_execpath, 'ci', '--ignore-scripts', '--no-audit', '--no-fund']);
  }
  run(node('scripts/build.js'));
}
