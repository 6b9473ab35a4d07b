// Compiling the program takes longer than clustering a small table, and Node 20 keeps no compiled code. So the build
// saves V8's beside each bundled file. Another version of Node rejects it, and compiles the file as usual.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire, wrap } from 'node:module';
import { dirname, resolve } from 'node:path';
import { Script } from 'node:vm';

const loaded = new Map<string, { script: Script; exports: object }>();
const codeOf = (file: string): string => `${file}.code`;

/** As `require`, for a file of the bundle. */
export function load(name: string, folder = import.meta.dirname): object {
  const filename = resolve(folder, name);
  const known = loaded.get(filename);
  if (known) return known.exports;
  const cachedData = existsSync(codeOf(filename)) ? readFileSync(codeOf(filename)) : undefined;
  const module = { script: new Script(wrap(readFileSync(filename, 'utf8')), { filename, cachedData }), exports: {} };
  loaded.set(filename, module);
  const fromPackages = createRequire(filename);
  const require = (id: string): unknown => (id.startsWith('.') ? load(id, dirname(filename)) : fromPackages(id));
  const run = module.script.runInThisContext() as (...args: unknown[]) => void;
  run(module.exports, require, module, filename, dirname(filename));
  return module.exports;
}

/** Saves the code of every function that has run so far. */
export function saveCompiledCode(): void {
  for (const [filename, { script }] of loaded) writeFileSync(codeOf(filename), script.createCachedData());
}
