// Whole commands on tables.
import { rmSync } from 'node:fs';
import { csv, scratch, workbook } from '../inputs.js';
import { command, inTurns, plainCommand, polarsAndKMeans } from '../programs.js';
import { agree, cost } from '../rows.js';

/** Reading the file, and one classic start with m and the scaling given. */
const oneStart = (path, clusters) => ['cluster', path, '-c', clusters, '-m', 1.25, '--scale', 'z', '--restarts', 1];
export const oneFit = (path, clusters) => command(...oneStart(path, clusters));

function againstOneFit(work, target, path, flags, clusters) {
  const [own, base] = inTurns([command('cluster', path, ...flags), oneFit(path, clusters)]);
  return cost(work, target, { Sfumato: own, 'one fit': base });
}

const nearestTo = (centers) => (center) => {
  const distance = (other) => Math.hypot(...other.map((value, k) => value - center[k]));
  return centers.toSorted((a, b) => distance(a) - distance(b))[0];
};

/** No program pays for removing the file that another wrote. */
const writingAfresh = (out) => (program) => () => {
  rmSync(out, { force: true });
  return program();
};

function* job() {
  const out = scratch('out.csv');
  const runsOn = (path) => {
    const ours = [plainCommand, command].map((run) => run('cluster', path, '-c', 8, '--out', out));
    const [own, profiled, rival] = inTurns([...ours, polarsAndKMeans(path, 8, out)].map(writingAfresh(out)));
    agree(profiled.centers, profiled.centers.map(nearestTo(rival.centers)), 0.05);
    return [own, profiled].map((Sfumato) => ({ Sfumato, 'Polars and k-means': rival }));
  };
  const [plain, profiled] = runsOn(csv(1e6, 8, 8));
  yield cost('1,000,000 x 8 CSV, c = 8, default settings, memberships written', 'at most 0.7x; 500 MB', plain);
  yield cost('The same with `--json`, which adds the profile', 'none', profiled);
  yield cost('The first again, with 16 decimals in place of 5', 'none', runsOn(csv(1e6, 8, 8, 16))[0]);
}

function* search() {
  yield againstOneFit('`-c auto`, 5,000 x 20', 'at most 8x', csv(5000, 20, 5), ['-c', 'auto'], 5);
  yield againstOneFit('`-c auto`, 5,000 x 1,000', 'at most 6x', csv(5000, 1000, 5), ['-c', 'auto'], 5);
  yield againstOneFit(
    '250 clusters, 5,000 x 10, against one fit of 25',
    'at most 15x',
    csv(5000, 10, 25),
    ['-c', 250],
    25,
  );
  const stretched = ['-c', 4, '--method', 'gk'];
  yield againstOneFit('Gustafson-Kessel, 5,000 x 100, c = 4', 'at most 25x', csv(5000, 100, 4), stretched, 4);
}

function* predict() {
  const [path, model] = [csv(200, 10_000, 4), scratch('model.json')];
  const calls = [['cluster', path, '-c', 4, '--out', model], ['predict', model, path], oneStart(path, 4)];
  agree(command(...calls[0])().sizes, command(...calls[1])().sizes, 0);
  const [fit, applied, single] = inTurns(calls.map((call) => plainCommand(...call)));
  const runs = { predict: applied, 'the fit, with default settings,': fit, 'one fit': single };
  yield cost('`predict`, 200 x 10,000, c = 4', 'under 1x', runs);
}

async function* sheet() {
  const [book, text] = inTurns([oneFit(await workbook(1e6, 8, 8), 8), oneFit(csv(1e6, 8, 8), 8)], null, 2);
  agree(book.centers, text.centers, 0);
  yield cost('One fit of a 1,000,000 x 8 workbook', '9.5 s', { workbook: book, 'the same as CSV': text });
}

export const CASES = { job, search, predict, sheet };
