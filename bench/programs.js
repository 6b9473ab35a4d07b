// Runs each program in a process of its own, and keeps its best time.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { node, root, run } from '../scripts/run.js';
import { cacheFolder, installDebianPackages } from '../scripts/runtime.js';

const ROUNDS = Number(process.env.ROUNDS ?? 3);
const PYTHON = join(cacheFolder, 'skfuzzy');

export function prepare() {
  if (spawnSync('Rscript', ['-e', 'library(e1071)']).status !== 0) installDebianPackages(['r-cran-e1071']);
  if (!existsSync(PYTHON)) run(['micromamba', 'create', '-y', '-q', '-p', PYTHON, '-c', 'conda-forge', 'scikit-fuzzy']);
  const bundle = ['build', '--config', 'vite.cli.config.ts', '--ssr', 'bench/ours.js', '--outDir', 'out/bench'];
  run(node('node_modules/vite/bin/vite.js', ...bundle));
}

export function launch([program, ...args], extra = {}) {
  // A setting that pins OpenBLAS to one kind of processor would slow NumPy.
  const env = { ...process.env, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined, ...extra };
  const began = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: root, env, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${program} failed: ${stderr}`);
  return { answer: JSON.parse(stdout.slice(stdout.indexOf('{'))), stderr, seconds: (performance.now() - began) / 1000 };
}

const bestOf = (rounds, measure) => Array.from({ length: rounds }, measure).sort((a, b) => a.seconds - b.seconds)[0];

/** Each program's best. They take turns, so that a slow spell of the machine does not fall on one of them. */
export function inTurns(programs, job) {
  const rounds = Array.from({ length: ROUNDS + 2 }, () => programs.map((program) => program({ ...job, rounds: 1 })));
  return programs.map((_, k) => bestOf(rounds.length, (_, round) => rounds[round][k]));
}

const measuring =
  (...command) =>
  ({
    task,
    path,
    columns,
    clusters,
    m = 2,
    variant = 'euclidean',
    iterations = 4000,
    start,
    threads = '',
    rounds = ROUNDS,
  }) => {
    const args = [task, path, columns, clusters, m, variant, iterations, ...(start ? [start.flat()] : [])];
    return bestOf(rounds, () => launch([...command, ...args.map(String)], { THREADS: threads }).answer);
  };

export const e1071 = measuring('Rscript', 'bench/rivals/e1071.R');
export const scikitFuzzy = measuring(join(PYTHON, 'bin/python'), 'bench/rivals/skfuzzy_fit.py');
export const ours = measuring(...node('out/bench/ours.js'));

/** The whole command, from the start of Node to its exit. */
export const commandLine = (args, rounds = ROUNDS) =>
  bestOf(rounds, () => {
    const command = [process.execPath, '--import', './bench/report-peak.js', 'out/cli/sfumato.js', ...args, '--json'];
    const { answer, stderr, seconds } = launch(command);
    return { ...answer, seconds, peak: Number(stderr) };
  });
