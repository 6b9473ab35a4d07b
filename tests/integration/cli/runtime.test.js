// The start-up scripts on other systems. They run in a copy of the project, where the system's name, Electron's
// package and Windows' tar are stand-ins.
import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readFileSync, realpathSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { filled } from '../../support/folders.js';
import { fresh } from '../../support/terminal.js';

const UNPACKING =
  'test "$1 $2 $3" = "-xf /cache/electron.zip -C" && touch "$4/electron.exe" && echo 45.0.0 > "$4/version"';

function checkout({ tar = UNPACKING, download = "Promise.resolve('/cache/electron.zip')" } = {}) {
  const root = realpathSync(filled(fresh('sfumato'), { 'package.json': '{ "type": "module" }' }));
  cpSync('scripts', join(root, 'scripts'), { recursive: true });
  filled(join(root, 'scripts'), { 'ready.js': 'export function installAndBuild() {}' });
  filled(join(root, 'node_modules/electron'), {
    'package.json': '{ "version": "45.0.0" }',
    'checksums.json': '{}',
    'install.js': 'throw new Error("Its native code is blocked.")',
  });
  filled(join(root, 'node_modules/@electron/get'), { 'index.js': `exports.downloadArtifact = () => ${download};` });
  filled(join(root, 'node_modules/electron-builder'), { 'cli.js': 'console.log(process.argv.slice(2).join(" "))' });
  chmodSync(join(filled(join(root, 'Windows/System32'), { 'tar.exe': `#!/bin/sh\n${tar}` }), 'tar.exe'), 0o755);
  return root;
}

function runOn(root, platform, code, { release = '10.0', ...env } = {}) {
  const script = `
    import os from 'node:os';
    import { syncBuiltinESMExports } from 'node:module';
    Object.defineProperty(process, 'platform', { value: '${platform}' });
    os.release = () => '${release}';
    syncBuiltinESMExports();
    ${code}`;
  return spawnSync(process.execPath, ['--input-type=module', '-e', script], {
    cwd: root,
    encoding: 'utf8',
    env: { PATH: process.env.PATH, SystemRoot: join(root, 'Windows'), XDG_CACHE_HOME: join(root, 'cache'), ...env },
  });
}

const FIND = "console.log((await import('./scripts/runtime.js')).findRuntime());";

describe.skipIf(process.platform === 'win32')('with stand-ins for the system', () => {
  test("Windows unpacks Electron with the system's tar, and only once", () => {
    const root = checkout();
    const folder = join(root, 'node_modules/electron/dist');
    expect(runOn(root, 'win32', FIND)).toMatchObject({ status: 0, stdout: `${folder}\n` });
    expect(readFileSync(join(folder, '../path.txt'), 'utf8')).toBe('electron.exe');
    expect(runOn(root, 'win32', FIND)).toMatchObject({ status: 0, stdout: `${folder}\n`, stderr: '' });
  });

  test('an unpacking that fails half way is named as the cause, and is not taken for a whole copy', () => {
    const root = checkout({ tar: `${UNPACKING}; exit 1` });
    for (let time = 0; time < 2; time++) {
      const { status, stderr } = runOn(root, 'win32', FIND);
      expect([status, stderr]).toEqual([1, expect.stringMatching(/was downloaded, but could not be unpacked/)]);
    }
    expect(existsSync(join(root, 'node_modules/electron/dist/electron.exe'))).toBe(true);
  });

  test('a failed download on Windows gets no advice that is for Linux', () => {
    const { stdout, stderr } = runOn(checkout({ download: "Promise.reject(new Error('offline'))" }), 'win32', FIND);
    expect(stderr).toMatch(/offline.*could not be downloaded/s);
    expect(stdout + stderr).not.toMatch(/micromamba|conda/);
  });

  test('macOS 12 is told that it is too old before any download, and macOS 13 is not', () => {
    const stderrOn = (release) => runOn(checkout(), 'darwin', FIND, { release }).stderr;
    expect(stderrOn('21.6.0')).toMatch(/^The window needs macOS 13/);
    expect(stderrOn('22.1.0')).toMatch(/^Downloading Electron/);
  });

  test.each([
    ['beside the checkout, under a name that begins like it', (root) => `${root}-cache/electron`, true],
    ['inside the checkout', (root) => join(root, '.cache/electron'), true],
    ["in Electron's own package", (root) => join(root, 'node_modules/electron/dist'), false],
  ])('installers are built only from the official runtime: one %s', (_, folderOf, isStandIn) => {
    const root = checkout();
    const ELECTRON_OVERRIDE_DIST_PATH = filled(folderOf(root), { electron: '', version: '41.1.0' });
    const { stdout } = runOn(root, 'linux', "await import('./scripts/package.js');", { ELECTRON_OVERRIDE_DIST_PATH });
    expect(stdout).toMatch(isStandIn ? /--publish never --dir -c\.electronDist/ : /^--publish never\n$/);
  });
});

test('the app is built again after any change to its sources, or a build that failed, and not otherwise', () => {
  const root = checkout();
  cpSync('scripts/ready.js', join(root, 'scripts/ready.js'));
  for (const folder of ['src', 'docs', 'resources', 'out']) filled(join(root, folder), { 'first.txt': '' });
  filled(join(root, 'scripts'), { 'build.js': 'console.log("built"); process.exit(process.env.STATUS);' });
  const isBuilt = (STATUS = '0') =>
    runOn(root, process.platform, "(await import('./scripts/ready.js')).installAndBuild();", { STATUS }).stdout !== '';
  expect([isBuilt('1'), isBuilt(), isBuilt()]).toEqual([true, true, false]);
  // A newer release that is unpacked over this one may bring files that are older than the last build.
  utimesSync(join(root, 'src/first.txt'), 1e9, 1e9);
  expect([isBuilt(), isBuilt()]).toEqual([true, false]);
  rmSync(join(root, 'docs/first.txt'));
  expect(isBuilt()).toBe(true);
});
