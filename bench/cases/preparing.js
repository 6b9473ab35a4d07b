// From the file that people have to the table that they mean.
import { csv, scratch } from '../inputs.js';
import { command, inTurns, plainCommand, pythonScript } from '../programs.js';
import { otherFormats, purchases, survey, timeCourses } from '../raw-tables.js';
import { agree, cost } from '../rows.js';

/** The least fit that a command can make, so that the time is that of reading and preparing. */
const ONE_CLUSTER = ['-c', 1, '-m', 2, '--scale', 'z', '--restarts', 1];

const prepared = (path, ...flags) => plainCommand('cluster', path, ...ONE_CLUSTER, ...flags);
const meansOf = (path, ...flags) => command('cluster', path, ...ONE_CLUSTER, ...flags)().centers;

function* customers() {
  const [path, out, per] = [purchases(1e6), scratch('customers.csv'), ['--per', 'customer_id']];
  const [own, Polars, segments, withKMeans] = inTurns([
    prepared(path, ...per),
    pythonScript('polars_customers', path),
    plainCommand('cluster', path, ...per, '-c', 3, '--out', out),
    pythonScript('polars_customers', path, out, 3),
  ]);
  agree(meansOf(path, ...per), Polars.means, 1e-9);
  yield cost('A million purchases to 50,000 customers', 'at most 2x', { Sfumato: own, Polars });
  yield cost('The same, in 3 segments with default settings, written', 'none', {
    Sfumato: segments,
    'Polars and k-means': withKMeans,
  });
}

function* steps() {
  const answers = ['--reverse', 'q2', '--drop-straight-liners', '--center-rows'];
  for (const [work, path, flags] of [
    ['Long to wide, a million rows', timeCourses(5e4), ['--per', 'gene', '--across', 'hour', '--value', 'level']],
    ['Transposing 2,000 x 1,000', csv(2000, 1000, 4), ['--transpose']],
    ['A condition and a ratio, a million rows', csv(1e6, 8, 8), ['--where', 'v1>0', '--ratio', 'r=v2,v3']],
    ['The three steps for surveys, 200,000 x 20', survey(2e5), answers],
  ]) {
    const [own, base] = inTurns([prepared(path, ...flags), prepared(path)]);
    yield cost(work, 'none', { prepared: own, 'as it is': base });
  }
}

function* formats() {
  const path = csv(1e5, 8, 8);
  for (const [format, other] of Object.entries(otherFormats(path))) {
    agree(meansOf(other), meansOf(path), 0);
    const [own, base] = inTurns([prepared(other), prepared(path)]);
    yield cost(`Reading 100,000 x 8, ${format}`, 'none', { [format]: own, CSV: base });
  }
}

export const CASES = { customers, steps, formats };
