// Each case yields rows of the table, and throws if the programs' answers differ.
import { node } from '../scripts/run.js';
import { onDisplay } from '../scripts/runtime.js';
import { csv, matrix, photo, pixelSample, scratch, toLab } from './inputs.js';
import { commandLine, e1071, inTurns, launch, ours, scikitFuzzy } from './programs.js';

const short = (value) => Number(value.toPrecision(value < 1000 ? 3 : 4));
const time = (seconds) => (seconds < 1 ? `${short(1000 * seconds)} ms` : `${short(seconds)} s`);
const measured = (name, { seconds, peak }) => `${name} ${time(seconds)}${peak ? `, ${Math.round(peak / 1e6)} MB` : ''}`;
const listed = (programs) =>
  Object.entries(programs)
    .map(([name, run]) => measured(name, run))
    .join('; ');
const ratio = (slow, fast) => `${short(slow / fast)}x`;

function agree(found, expected, tolerance) {
  const [a, b] = [[found].flat(2), [expected].flat(2)];
  const gap = Math.max(...a.map((value, i) => Math.abs(value - b[i]) / Math.max(1, Math.abs(b[i]))));
  if (!(gap <= tolerance)) throw new Error(`The answers differ by ${gap}: ${a} against ${b}`);
}

function race(work, target, own, rivals) {
  const fastest = Math.min(...Object.values(rivals).map(({ seconds }) => seconds));
  return [work, listed({ Sfumato: own, ...rivals }), ratio(fastest, own.seconds), target];
}

function iteration(work, target, input, tolerance = 1e-9) {
  const job = { task: 'iterate', iterations: 21, ...input };
  const [own, first, second] = inTurns(job.variant ? [ours, e1071] : [ours, e1071, scikitFuzzy], job);
  const rivals = { e1071: first, ...(second && { 'scikit-fuzzy': second }) };
  for (const rival of Object.values(rivals)) agree(own.centers, rival.centers, tolerance);
  return race(work, target, own, rivals);
}

const TABLE = [204_800, 8, 8];
const clusterCsv = (millions, rounds) =>
  commandLine(['cluster', csv(millions), '-c', '8', '--out', scratch('out.csv')], rounds);
const segment = async (megapixels, rounds) =>
  commandLine(['segment', await photo(megapixels), '-c', '6', '--labels', scratch('labels.png')], rounds);

const growth = (work, small, large) => [
  work,
  listed({ from: small, to: large }),
  `${ratio(large.seconds, small.seconds)} time, ${ratio(large.peak, small.peak)} memory`,
  'at most 12x each',
];

export const CASES = {
  *iterations() {
    yield iteration('One iteration, 204,800 x 8, c = 8, m = 2', '10x', matrix(...TABLE));
    yield iteration('The same at m = 1.7', '5x', { ...matrix(...TABLE), m: 1.7 });
    yield iteration('One iteration, 20,480 x 64, c = 10, m = 1.25', '2x', { ...matrix(20_480, 64, 10), m: 1.25 });
  },

  *converge() {
    const job = { task: 'fit', ...matrix(...TABLE, 6) };
    // scikit-fuzzy has no rule on J, so it gets as many iterations as e1071 needs.
    const { iterations } = e1071({ ...job, rounds: 1 });
    const [own, first, second] = inTurns([ours, e1071, (same) => scikitFuzzy({ ...same, iterations })], job);
    agree([first.objective, second.objective], [own.objective, own.objective], 1e-6);
    const work = `Same start to the same J, overlapping groups (${own.iterations} passes against ${first.iterations})`;
    yield race(work, '25x', own, { e1071: first, 'scikit-fuzzy': second });
  },

  async *photo() {
    const stride = 97;
    const own = await segment(12);
    const job = { task: 'fit', clusters: 6, ...(await pixelSample(await photo(12), stride)) };
    const start = own.centers.map(toLab);
    agree(
      e1071({ ...job, start, rounds: 1 }).centers.map((value) => value / 100),
      start.flat().map((value) => value / 100),
      0.005,
    );
    const whole = { seconds: stride * e1071({ ...job, iterations: 100 }).seconds };
    yield race('12-megapixel JPEG, c = 6, file to label map', '100x; 700 MB', own, {
      [`e1071, as ${stride} times a sample,`]: whole,
    });
  },

  *csv() {
    const own = clusterCsv(1);
    const job = { task: 'csv', path: csv(1), columns: 8, clusters: 8, m: own.settings.fuzziness };
    agree(e1071({ ...job, start: own.centers, rounds: 1 }).centers, own.centers, 1e-4);
    const work = '1,000,000 x 8 CSV, c = 8, memberships written';
    yield race(work, 'over 1x; 700 MB', own, { 'e1071, reading and one fit,': e1071({ ...job, iterations: 100 }) });
  },

  *manhattan() {
    yield iteration(
      'Manhattan, one iteration, 204,800 x 8, c = 8',
      '10x',
      { ...matrix(...TABLE), variant: 'manhattan', iterations: 5 },
      1e-3,
    );
  },

  *methods() {
    const job = { task: 'fit', ...matrix(...TABLE), start: null, rounds: 1 };
    const plain = ours(job);
    for (const [name, variant] of [
      ['Chebyshev', 'chebyshev'],
      ['Gustafson-Kessel', 'gk'],
    ]) {
      const other = ours({ ...job, variant });
      const work = `${name}, a whole default fit of that table`;
      yield [
        work,
        listed({ [name]: other, Euclidean: plain }),
        `${ratio(other.seconds, plain.seconds)} the time`,
        'at most 10x',
      ];
    }
  },

  *threads() {
    const job = { task: 'iterate', iterations: 30, ...matrix(...TABLE) };
    const [one, two] = inTurns(
      ['1', '2'].map((threads) => (same) => ours({ ...same, threads })),
      job,
    );
    agree(two.centers, one.centers, 0);
    yield ['Two threads against one, one iteration', listed({ two, one }), ratio(one.seconds, two.seconds), '1.7x'];
  },

  async *scale() {
    yield growth('1,000,000 to 10,000,000 rows', clusterCsv(1), clusterCsv(10, 2));
    yield growth('10 to 100 megapixels', await segment(10), await segment(100, 2));
  },

  async *window() {
    for (const [name, path] of [
      ['a million rows', csv(1)],
      ['12 megapixels', await photo(12)],
    ]) {
      const { longestTask, cancel } = launch(onDisplay(node('bench/window.js', path))).answer;
      const task = longestTask ? time(longestTask / 1000) : 'under 50 ms';
      yield [
        `The window, with ${name}`,
        'longest task; slowest of 3 cancels',
        `${task}; ${time(cancel / 1000)}`,
        '100 ms; 200 ms',
      ];
    }
  },
};
