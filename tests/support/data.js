import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';

export const dataPath = (name) =>
  [`resources/samples/${name}`, `tests/fixtures/${name}`].map((path) => resolve(path)).find(existsSync);

/** A bundled table, read without the product's reader: its numeric columns, and its first text column as classes. */
export function loadTable(name) {
  const lines = readFileSync(dataPath(name), 'utf8').trim().split('\n');
  const cells = name.endsWith('.txt')
    ? lines.map((line) => line.trim().split(/\s+/))
    : lines.slice(1).map((line) => line.split(','));
  const isNumeric = cells[0].map((cell) => !Number.isNaN(Number(cell)));
  return {
    rows: cells.map((row) => row.filter((_, k) => isNumeric[k]).map(Number)),
    classes: cells.map((row) => row[isNumeric.indexOf(false)]),
  };
}

/** A generator of the tests' own, so that their data does not depend on the product's. */
export function generator(seed) {
  let state = seed * 7919 + 1;
  const uniform = () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return (((mixed ^ (mixed >>> 16)) >>> 0) + 0.5) / 2 ** 32;
  };
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  return { uniform, normal };
}

export const times = (length, make) => Array.from({ length }, (_, i) => make(i));

/** Round normal groups. `sizes` is one number or one for each centre. */
export function blobs(centers, sizes, deviation, seed = 1) {
  const { normal } = generator(seed);
  const classes = centers.flatMap((_, j) => times(sizes[j] ?? sizes, () => j));
  return { classes, rows: classes.map((j) => centers[j].map((value) => value + deviation * normal())) };
}

export function randomCenters(count, columns, width, seed = 1) {
  const { uniform } = generator(seed + 1000);
  return times(count, () => times(columns, () => (uniform() - 0.5) * width));
}

export const toCsv = (rows, names = rows[0].map((_, k) => `x${k + 1}`)) =>
  [names, ...rows].map((row) => `${row.join(',')}\n`).join('');
