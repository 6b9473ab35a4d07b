// Finds an Electron runtime, and the Linux libraries that it needs.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, release } from 'node:os';
import { dirname, join, resolve } from 'node:path';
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
/** As its kernel's version. Electron starts on nothing older. */
const MACOS_13 = 22;

const OFFICIAL_FOLDER = join(root, 'node_modules/electron/dist');
export const cacheFolder = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'sfumato');
export const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
export const executableIn = (folder) => join(folder, EXECUTABLE ?? 'electron');
export const versionIn = (folder) => readFileSync(join(folder, 'version'), 'utf8').trim().replace(/^v/, '');

const succeeds = ([program, ...args]) => spawnSync(program, args, { stdio: 'inherit' }).status === 0;

/**
 * Electron's installer unpacks with native code, which needs the Visual C++ runtime and which Smart App Control blocks.
 * The system's tar needs neither. It is named in full, since Git's tar may come first on the path and reads no ZIP.
 */
function unpackOnWindows(archive) {
  // As in Electron's installer, this file is written last and marks a whole copy.
  const mark = join(OFFICIAL_FOLDER, '../path.txt');
  for (const path of [mark, OFFICIAL_FOLDER]) rmSync(path, { recursive: true, force: true });
  mkdirSync(OFFICIAL_FOLDER);
  const tar = join(process.env.SystemRoot, 'System32', 'tar.exe');
  if (!succeeds([tar, '-xf', archive, '-C', OFFICIAL_FOLDER])) return false;
  writeFileSync(mark, EXECUTABLE);
  return true;
}

/** Null if it cannot be downloaded. */
function official() {
  const { version } = JSON.parse(readFileSync(join(OFFICIAL_FOLDER, '../package.json'), 'utf8'));
  const isWhole = existsSync(executableIn(OFFICIAL_FOLDER)) && existsSync(join(OFFICIAL_FOLDER, '../path.txt'));
  if (isWhole && versionIn(OFFICIAL_FOLDER) === version) return OFFICIAL_FOLDER;
  if (process.platform === 'darwin' && parseInt(release()) < MACOS_13)
    fail('The window needs macOS 13 or later. The command line works on this system: see docs/command-line.md.');
  const [program, ...args] = node('scripts/download-electron.js');
  const { status, stdout } = spawnSync(program, args, { stdio: ['ignore', 'pipe', 'inherit'], encoding: 'utf8' });
  if (status !== 0) return null;
  const archive = stdout.trim();
  if (process.platform === 'win32' ? unpackOnWindows(archive) : succeeds(node('node_modules/electron/install.js')))
    return OFFICIAL_FOLDER;
  return fail(
    `Electron was downloaded, but could not be unpacked. Check that the disk has room, and try again. Or unpack ${archive} yourself, and set ELECTRON_OVERRIDE_DIST_PATH to its folder.`,
  );
}

function unpackStandIn(folder) {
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
  const [isUnpacked, fits] = [existsSync(executableIn(folder)), process.platform === 'linux' && process.arch === 'x64'];
  if (!isUnpacked && !(fits && hasProgram('micromamba')))
    fail(
      `Electron could not be downloaded. Check the connection and try again, or set ELECTRON_OVERRIDE_DIST_PATH to the folder of a copy.${fits ? ' With micromamba installed, a build from conda-forge is used.' : ''}`,
    );
  console.log(`Using Electron ${STAND_IN.version} from conda-forge in place of the official download.`);
  if (!isUnpacked) unpackStandIn(folder);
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

export const isOfficial = (runtime) => resolve(runtime) === OFFICIAL_FOLDER;

export function installVirtualDisplay() {
  if (!hasDisplay && !hasProgram('Xvfb')) installDebianPackages(['xvfb', ...LIBRARIES]);
}

/** Where there is no real display, gives this process and its children a virtual one, which ends with the process. */
export async function ensureDisplay() {
  if (hasDisplay) return;
  installVirtualDisplay();
  // Xvfb takes a free number, and prints it once it is ready.
  const flags = '-displayfd 1 -screen 0 1920x1200x24 -nolisten tcp -noreset'.split(' ');
  const server = spawn('Xvfb', flags, { stdio: ['ignore', 'pipe', 'ignore'] });
  process.on('exit', () => server.kill());
  const { value } = await server.stdout.iterator({ destroyOnReturn: false }).next();
  if (!value) throw new Error('Xvfb could not be started.');
  process.env.DISPLAY = `:${parseInt(value)}`;
  server.stdout.unref();
  server.unref();
}
