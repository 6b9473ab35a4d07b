// The core alone, on numbers that are already in memory.
import { matrix } from '../inputs.js';
import { e1071, inTurns, ours, python } from '../programs.js';
import { agree, cost, listed, race, ratio } from '../rows.js';

const TABLE = [204_800, 8, 8];

function pass(work, target, input, rivals = { e1071, 'scikit-fuzzy': python }, tolerance = 1e-9) {
  const [own, ...others] = inTurns([ours, ...Object.values(rivals)], { task: 'iterate', iterations: 21, ...input });
  for (const other of others) agree(own.centers, other.centers, tolerance);
  return race(work, target, own, Object.fromEntries(Object.keys(rivals).map((name, k) => [name, others[k]])));
}

function* passes() {
  yield pass('One pass, 204,800 x 8, c = 8, m = 2', '10x', matrix(...TABLE));
  yield pass('The same at m = 1.25, which `auto` gives it', '15x', { ...matrix(...TABLE), m: 1.25 });
  yield pass('The same at m = 1.7', '5x', { ...matrix(...TABLE), m: 1.7 });
  yield pass('One pass, 20,480 x 64, c = 10, m = 1.25', '2x', { ...matrix(20_480, 64, 10), m: 1.25 });
}

function* adaptive() {
  const input = { ...matrix(...TABLE), variant: 'adaptive', iterations: 11 };
  yield pass(
    'One adaptive pass with own tilted shapes, 204,800 x 8, c = 8',
    '8x',
    input,
    { GaussianMixture: python },
    1e-2,
  );
}

function* manhattan() {
  const input = { ...matrix(...TABLE), variant: 'manhattan', iterations: 3 };
  yield pass('One Manhattan pass, 204,800 x 8, c = 8, m = 2', '10x', input, { e1071 }, 1e-3);
}

function* converge() {
  const job = { task: 'fit', ...matrix(...TABLE, 6) };
  // scikit-fuzzy has no rule on J, so it gets as many iterations as e1071 needs.
  const { iterations } = e1071(job);
  const [own, first, second] = inTurns([ours, e1071, (same) => python({ ...same, iterations })], job);
  agree([first.objective, second.objective], [own.objective, own.objective], 1e-6);
  const work = `Same start to the same J at m = 2, overlapping groups (${own.iterations} passes against ${iterations})`;
  yield race(work, '25x', own, { e1071: first, 'scikit-fuzzy': second });
}

function* methods() {
  const variants = ['euclidean', 'chebyshev', 'gk'].map((variant) => (same) => ours({ ...same, variant }));
  const [plain, ...others] = inTurns(variants, { task: 'fit', ...matrix(...TABLE), start: null });
  for (const [k, name] of ['Chebyshev', 'Gustafson-Kessel'].entries())
    yield cost(`${name}, a whole fit, 204,800 x 8, c = 8`, 'at most 10x', { [name]: others[k], Euclidean: plain });
}

function* threads() {
  const counts = ['1', '2'].map((count) => (same) => ours({ ...same, threads: count }));
  const [one, two] = inTurns(counts, { task: 'iterate', iterations: 30, ...matrix(...TABLE) });
  agree(two.centers, one.centers, 0);
  yield ['Two threads against one, one pass', listed({ two, one }), ratio(one.seconds, two.seconds), '1.7x'];
}

export const CASES = { passes, adaptive, manhattan, converge, methods, threads };
