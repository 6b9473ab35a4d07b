// What it costs to choose the count of real tables: `-c auto`, against one fit of the count that it chooses.
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { root } from '../scripts/run.js';
import { oneFit } from './cases/tables.js';
import { command, inTurns } from './programs.js';
import { ratio } from './rows.js';

const SAMPLES = join(root, 'resources/samples');
const TABLE = /\.(csv|tsv|txt|data|xlsx?|ods|sav|arff|parquet)$/;

/** Null for a file that cannot be clustered as it stands. */
function costOf(path) {
  let clusters;
  const choosing = () => {
    const run = command('cluster', path, '-c', 'auto')();
    clusters = run.settings.clusters;
    return run;
  };
  try {
    const [own, base] = inTurns([choosing, () => oneFit(path, clusters)()]);
    return { name: basename(path), times: own.seconds / base.seconds };
  } catch ({ message }) {
    console.error(`${basename(path)} is left out. ${message.trim().split('\n')[0]}`);
    return null;
  }
}

/** A row of the benchmark's table. */
export function countingRow(folder = SAMPLES) {
  const costs = readdirSync(folder, { recursive: true })
    .filter((name) => TABLE.test(name))
    .map((name) => costOf(join(folder, name)))
    .filter(Boolean)
    .sort((a, b) => a.times - b.times);
  if (costs.length === 0) throw new Error(`${folder} holds no table.`);
  const [median, worst] = [costs[costs.length >> 1], costs.at(-1)];
  const dearest = costs.slice(-3).reverse();
  return [
    `\`-c auto\` against one fit, the ${costs.length} tables in ${basename(folder)}`,
    dearest.map(({ name, times }) => `${name} ${ratio(times, 1)}`).join('; '),
    `${ratio(median.times, 1)} the time at the median; ${ratio(worst.times, 1)} at worst`,
    'at most 3x; 10x',
  ];
}

export const print = (folder) => console.log(`| ${countingRow(folder).join(' | ')} |`);
