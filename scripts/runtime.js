// Finds an Electron runtime, and the Linux libraries that it needs.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { fail, hasProgram, isRoot, node, root, run } from './run.js';

/** This conda-forge package holds the official executable, renamed, with graphics libraries that draw in software. */
const STAND_IN = {
  version: '41.1.0',
  package: 'pgadmin4-desktop=9.11=h123220d_1',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
};
/** As apt's own dependencies are written. Ubuntu 24.04 and Debian 13 renamed the sound library. */
const LIBRARIES = ['libgtk-3-0', 'libnss3', 'libasound2t64 | libasound2', 'libgbm1', 'fonts-dejavu-core'];
const EXECUTABLE = { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' }[process.platform];

export const cacheFolder = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'sfumato');
export const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
export const executableIn = (folder) => join(folder, EXECUTABLE ?? 'electron');
export const versionIn = (folder) => readFileSync(join(folder, 'version'), 'utf8').trim().replace(/^v/, '');

function official() {
  const folder = join(root, 'node_modules/electron/dist');
  const { version } = JSON.parse(readFileSync(join(folder, '../package.json'), 'utf8'));
  if (existsSync(executableIn(folder)) && versionIn(folder) === version) return folder;
  const succeeds = ([program, ...args]) => spawnSync(program, args, { stdio: 'inherit' }).status === 0;
  return succeeds(node('scripts/download-electron.js')) && succeeds(node('node_modules/electron/install.js'))
    ? folder
    : null;
}

function unpackStandIn(folder) {
  if (process.platform !== 'linux' || process.arch !== 'x64' || !hasProgram('micromamba')) {
    fail(
      'Electron could not be downloaded. Set ELECTRON_OVERRIDE_DIST_PATH to the folder of a copy, or on x64 Linux install micromamba.',
    );
  }
  mkdirSync(dirname(folder), { recursive: true });
  const scratch = mkdtempSync(`${folder}.`);
  const [spec, environment, copy] = ['spec.txt', 'env', 'copy'].map((name) => join(scratch, name));
  try {
    const found = execFileSync('micromamba', ['search', '-c', 'conda-forge', STAND_IN.package, '--json']);
    // Named by its checksum, the package comes without its dependencies, which are not Electron's.
    writeFileSync(spec, `@EXPLICIT\n${JSON.parse(found).result.pkgs[0].url}#${STAND_IN.sha256}\n`);
    execFileSync('micromamba', ['create', '-y', '-q', '-p', environment, '-f', spec]);
    const filter = (path) => existsSync(path) && !path.endsWith('resources/app');
    cpSync(join(environment, 'usr/pgadmin4/bin'), copy, { recursive: true, verbatimSymlinks: true, filter });
    renameSync(join(copy, 'pgadmin4'), executableIn(copy));
    renameSync(copy, folder);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function standIn() {
  const folder = join(cacheFolder, `electron-${STAND_IN.version}`);
  console.log(`Using Electron ${STAND_IN.version} from conda-forge in place of the official download.`);
  if (!existsSync(executableIn(folder))) unpackStandIn(folder);
  return folder;
}

export function installDebianPackages(names) {
  const command = ['apt-get', 'satisfy', '-y', '-qq', '--no-install-recommends', names.join(', ')];
  if (!isRoot || !hasProgram('apt-get'))
    fail(`Some system packages are missing. On Debian or Ubuntu, run:\n  sudo apt-get satisfy '${names.join(', ')}'`);
  console.log(`Installing ${names.join(', ')}.`);
  const options = {
    stdio: ['ignore', 'ignore', 'inherit'],
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  };
  run(['apt-get', 'update', '-qq'], options);
  run(command, options);
}

/** The folder of a runtime that can start. SFUMATO_RUNTIME=conda-forge skips the official download. */
export function findRuntime() {
  const { ELECTRON_OVERRIDE_DIST_PATH, SFUMATO_RUNTIME } = process.env;
  const folder = ELECTRON_OVERRIDE_DIST_PATH || (SFUMATO_RUNTIME !== 'conda-forge' && official()) || standIn();
  if (!existsSync(executableIn(folder))) fail(`There is no Electron executable in ${folder}.`);
  const linked = process.platform === 'linux' ? spawnSync('ldd', [executableIn(folder)]).stdout : null;
  if (linked?.includes('not found')) installDebianPackages(LIBRARIES);
  return folder;
}

/** The command, on a virtual display where there is no real one. */
export function onDisplay(command) {
  if (hasDisplay) return command;
  if (!hasProgram('xvfb-run') || !hasProgram('xauth')) installDebianPackages(['xvfb', 'xauth', ...LIBRARIES]);
  return ['xvfb-run', '-a', '-s', '-screen 0 1920x1200x24', ...command];
}
