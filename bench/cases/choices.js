// The automatic choices, and the map of neighbours.
import { readFileSync } from 'node:fs';
import { readCsv } from '../../tests/support/readers.js';
import { countingRow } from '../counting.js';
import { csv, scratch } from '../inputs.js';
import { inTurns, plainCommand, pythonScript } from '../programs.js';
import { agree, cost } from '../rows.js';

function* samples() {
  yield countingRow();
}

/** The share of the rows whose nearest on the map is in their cluster. */
function keptTogether(rows, clusters) {
  const [xs, ys] = ['map_x', 'map_y'].map((axis) => rows.map((row) => Number(row[axis])));
  const kept = clusters.filter((cluster, i) => {
    const squares = xs.map((x, other) => (other === i ? Infinity : (x - xs[i]) ** 2 + (ys[other] - ys[i]) ** 2));
    return clusters[squares.indexOf(Math.min(...squares))] === cluster;
  });
  return kept.length / rows.length;
}

function* map() {
  const [path, outs] = [csv(5000, 20, 5), [scratch('own.csv'), scratch('rival.csv')]];
  const [own, rival] = inTurns([
    plainCommand('cluster', path, '-c', 5, '--with-map', '--out', outs[0]),
    pythonScript('tsne', path, outs[1]),
  ]);
  const maps = outs.map((out) => readCsv(readFileSync(out, 'utf8')));
  const clusters = maps[0].map(({ cluster }) => cluster);
  agree(...maps.map((rows) => keptTogether(rows, clusters)), 0.01);
  const runs = { Sfumato: own, "scikit-learn's t-SNE alone": { ...rival, seconds: rival.layout } };
  yield cost('5,000 x 20, clustered and mapped', 'at most 0.33x', runs);
}

export const CASES = { samples, map };
