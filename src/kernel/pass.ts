// This thread's copy of the pass. Module variables are WebAssembly globals, which threads do not share.
import { Field, FIELDS_ADDRESS, STRIP_BYTES } from './protocol';

/** The bytes of a strip, as an address. */
export const STRIP: usize = STRIP_BYTES;

export let metric: i32 = 0;
export let columns: usize = 0;
/** A mixture's columns of levels, which follow its measured ones. */
export let coded: usize = 0;
export let clusters: usize = 0;
/** Clusters, and the noise cluster if there is one. */
export let groups: usize = 0;
export let hasGaps: bool = false;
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
