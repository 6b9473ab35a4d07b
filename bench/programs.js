// Runs each program in a process of its own. A program is a function that takes a job and measures it once.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { node, root, run } from '../scripts/run.js';
import { cacheFolder, installDebianPackages } from '../scripts/runtime.js';

const ROUNDS = Number(process.env.ROUNDS ?? 3);
/** Work that is timed inside a process is done this often there, so that every program is timed warm. */
const REPEATS = '2';
const RIVALS = join(cacheFolder, 'python-rivals');
const PYTHON = join(RIVALS, 'bin/python');
const PYTHON_PACKAGES = ['scikit-fuzzy', 'scikit-learn', 'polars', 'scikit-image', 'pillow'];

export function prepare() {
  if (spawnSync('Rscript', ['-e', 'library(e1071)']).status !== 0) installDebianPackages(['r-cran-e1071']);
  const records = join(RIVALS, 'conda-meta');
  const held = existsSync(records) ? readdirSync(records) : [];
  const missing = PYTHON_PACKAGES.filter((name) => !held.some((record) => new RegExp(`^${name}-\\d`).test(record)));
  if (missing.length > 0)
    run([
      'micromamba',
      held.length > 0 ? 'install' : 'create',
      '-y',
      '-q',
      '-p',
      RIVALS,
      '-c',
      'conda-forge',
      ...missing,
    ]);
  run(node('node_modules/vite/bin/vite.js', 'build', '--config', 'bench/vite.config.js'));
}

export function launch([program, ...args], extra = {}) {
  // A setting that pins OpenBLAS to one kind of processor would slow NumPy.
  const env = { ...process.env, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined, ...extra };
  const began = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: root, env, encoding: 'utf8', maxBuffer: 2 ** 28 });
  const seconds = (performance.now() - began) / 1000;
  if (status !== 0) throw new Error(`${program} failed: ${stderr}`);
  return { answer: stdout.includes('{') ? JSON.parse(stdout.slice(stdout.indexOf('{'))) : {}, stderr, seconds };
}

/**
 * Each program's best, of the same number of runs. They take turns, so that a slow spell of the machine does not fall
 * on one of them.
 */
export function inTurns(programs, job, rounds = ROUNDS) {
  const runs = Array.from({ length: rounds }, () => programs.map((program) => program(job)));
  return programs.map((_, k) => runs.map((round) => round[k]).sort((a, b) => a.seconds - b.seconds)[0]);
}

const measuring =
  (...command) =>
  ({ task, path, columns, clusters, m = 2, variant = 'euclidean', iterations = 4000, start, threads = '' }) => {
    const args = [task, path, columns, clusters, m, variant, iterations, ...(start ? [start.flat()] : [])];
    return launch([...command, ...args.map(String)], { THREADS: threads, REPEATS }).answer;
  };

export const e1071 = measuring('Rscript', 'bench/rivals/e1071.R');
export const python = measuring(PYTHON, 'bench/rivals/python_fit.py');
export const ours = measuring(...node('out/bench/ours.js'));

/** The whole command, from the start of Node to its exit. */
export const plainCommand =
  (...args) =>
  () => {
    const program = [process.execPath, '--require', './bench/report-peak.cjs', 'out/cli/sfumato.js'];
    const { answer, stderr, seconds } = launch([...program, ...args.map(String)]);
    return { ...answer, seconds, peak: Number(stderr.trim().split('\n').at(-1)) };
  };

/** The same with its JSON summary, for which a table's profile is worked out too. */
export const command = (...args) => plainCommand(...args, '--json');

/** A whole script of bench/rivals, from the start of Python to its exit, less any seconds that it reports as `untimed`. */
export const pythonScript =
  (name, ...args) =>
  () => {
    const { answer, seconds } = launch([PYTHON, `bench/rivals/${name}.py`, ...args.map(String)]);
    return { ...answer, seconds: seconds - (answer.untimed ?? 0) };
  };

export const polarsAndKMeans = (...args) => pythonScript('polars_kmeans', ...args);
