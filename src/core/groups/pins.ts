// A taught row is pinned to its group by a hash of its values. So a model puts it there in any file, and holds no row.
import type { Points } from '../data/points';

/** For each cluster, the keys of the rows that belong wholly to it. */
export type Pins = number[][];

const value = new Float64Array(1);
const words = new Int32Array(value.buffer);

function mixIn(column: Float64Array, low: Int32Array, high: Int32Array): void {
  for (let i = 0; i < low.length; i++) {
    // A gap has many bit patterns, and zero has two.
    value[0] = column[i] === column[i] ? column[i] + 0 : Infinity;
    let a = Math.imul(low[i] ^ words[0], 0x85ebca6b);
    let b = Math.imul(high[i] ^ words[1], 0xc2b2ae35);
    a = Math.imul(a ^ (a >>> 15) ^ (b >>> 13), 0x27d4eb2f) + 1;
    b = Math.imul(b ^ (b >>> 16) ^ a, 0x9e3779b1);
    low[i] = a ^ (b >>> 17);
    high[i] = b;
  }
}

/** A whole number under 2^53 for each row. Equal rows have equal keys. */
export function rowKeys({ columns, weights: { length } }: Points): Float64Array {
  const [low, high, keys] = [new Int32Array(length), new Int32Array(length), new Float64Array(length)];
  for (const column of columns) mixIn(column, low, high);
  for (let i = 0; i < length; i++) keys[i] = (high[i] >>> 11) * 2 ** 32 + (low[i] >>> 0);
  return keys;
}

const known = new WeakMap<Pins, Map<number, number>>();

/** Calls `visit` with each pinned row and its cluster, both from 0. */
export function forPinned(pins: Pins | undefined, points: Points, visit: (row: number, cluster: number) => void): void {
  if (!pins) return;
  const clusters = known.get(pins) ?? new Map(pins.flatMap((keys, j) => keys.map((key) => [key, j])));
  known.set(pins, clusters);
  const keys = rowKeys(points);
  for (let i = 0; i < keys.length; i++) {
    const cluster = clusters.get(keys[i]);
    if (cluster !== undefined) visit(i, cluster);
  }
}
