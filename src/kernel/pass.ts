// This thread's copy of the pass. Module variables are WebAssembly globals, which threads do not share.
import { Field, FIELDS_ADDRESS, STRIP_BYTES } from './protocol';

/** The bytes of a strip, as an address. */
export const STRIP: usize = STRIP_BYTES;

/** A wide block is taken this many columns at a time, which stay in the first cache while every centre meets them. */
export const PANEL_COLUMNS: usize = 32;

export let metric: i32 = 0;
export let columns: usize = 0;
/** A mixture's columns of levels, which follow its measured ones. */
export let coded: usize = 0;
export let clusters: usize = 0;
/** Clusters, and the noise cluster if there is one. */
export let groups: usize = 0;
/** Whether the block in hand may have gaps. */
export let hasGaps: bool = false;
/** The bytes of a strip that are worth the dearest work. The others hold padding, or are left out of a first look. */
export let liveBytes: usize = 0;
export let fuzziness: f64 = 0;
export let noise: f64 = 0;

// Scratch with a strip for each group.
export let distances: usize = 0;
export let ratios: usize = 0;
export let shares: usize = 0;
export let membershipWeights: usize = 0;
// Scratch with a strip for each column.
export let columnsA: usize = 0;
export let columnsB: usize = 0;
/** What the host reserved beyond the strips. */
export let spare: usize = 0;
// Single strips.
export let least: usize = 0;
export let totals: usize = 0;
export let factors: usize = 0;
export let stripA: usize = 0;
export let stripB: usize = 0;

export function number(field: Field): f64 {
  return load<f64>(FIELDS_ADDRESS + field * 8);
}

export function whole(field: Field): usize {
  return <usize>number(field);
}

export function strip(base: usize, index: usize): usize {
  return base + index * STRIP;
}

export function limitRows(rows: usize): void {
  liveBytes = ((min(rows, STRIP / 8) + 7) & ~7) * 8;
}

/** A table may have a few gaps and most of its blocks none. */
export function lookForGaps(block: usize): void {
  hasGaps = false;
  if (number(Field.HasGaps) == 0) return;
  for (const end = strip(block, columns); block < end && !hasGaps; block += 64) {
    const first = f64x2.add(v128.load(block), v128.load(block, 16));
    const total = f64x2.add(first, f64x2.add(v128.load(block, 32), v128.load(block, 48)));
    hasGaps = v128.any_true(f64x2.ne(total, total));
  }
}

export function readPass(thread: usize): void {
  metric = <i32>number(Field.Metric);
  columns = whole(Field.Columns);
  coded = whole(Field.Coded);
  clusters = whole(Field.Clusters);
  hasGaps = number(Field.HasGaps) != 0;
  fuzziness = number(Field.Fuzziness);
  noise = number(Field.Noise);
  groups = noise > 0 ? clusters + 1 : clusters;

  least = whole(Field.Scratch) + thread * whole(Field.ScratchBytes);
  totals = strip(least, 1);
  factors = strip(least, 2);
  stripA = strip(least, 3);
  stripB = strip(least, 4);
  distances = strip(least, 5);
  ratios = strip(distances, groups);
  shares = strip(ratios, groups);
  membershipWeights = strip(shares, groups);
  columnsA = strip(membershipWeights, groups);
  columnsB = strip(columnsA, columns);
  spare = strip(columnsB, columns);
}
