// A mixture in the form that the kernel reads. protocol.ts describes the records.
import { Metric } from '@kernel/protocol';
import type { Mixture } from '../geometry';
import { inverseFromFactor, solveLower } from '../data/cholesky';

export interface RecordLayout {
  metric: Metric;
  columns: number;
  levels: number;
  hasGaps: boolean;
  levelsAt: number;
  length: number;
}

export function layoutOf(metric: Metric, columns: number, levels: number, hasGaps: boolean): RecordLayout {
  const shape = metric === Metric.Diagonal ? 2 * columns : (hasGaps ? 2 : 1) * columns * columns;
  const levelsAt = 1 + columns + shape;
  return { metric, columns, levels, hasGaps, levelsAt, length: levelsAt + 1 + levels };
}

/** Each of these returns the part of the log determinant that the kernel does not add itself. */
function writeVariances(out: Float64Array, to: number, { spreads }: Mixture, j: number, layout: RecordLayout): number {
  const { columns, hasGaps } = layout;
  let logDeterminant = 0;
  for (let k = 0; k < columns; k++) {
    out[to + k] = 1 / spreads[j * columns + k];
    logDeterminant += out[to + columns + k] = Math.log(spreads[j * columns + k]);
  }
  return hasGaps ? 0 : logDeterminant;
}

function writeFactor(out: Float64Array, to: number, { spreads }: Mixture, j: number, layout: RecordLayout): number {
  const { columns, hasGaps } = layout;
  const size = columns * columns;
  const from = j * size;
  let logDeterminant = 0;
  for (let a = 0; a < columns; a++) {
    const diagonal = a * (columns + 1);
    for (let at = a * columns; at < diagonal; at++) out[to + at] = -spreads[from + at];
    out[to + diagonal] = 1 / spreads[from + diagonal];
    logDeterminant += 2 * Math.log(spreads[from + diagonal]);
  }
  if (hasGaps) out.set(inverseFromFactor(spreads.subarray(from, from + size), columns), to + size);
  return logDeterminant;
}

export function writeRecords(out: Float64Array, first: number, mixture: Mixture, layout: RecordLayout): void {
  const { metric, columns, levels, levelsAt, length } = layout;
  const { isFull, isShared, shares, centers, spreads, chances } = mixture;
  let logDeterminant = 0;
  for (let j = 0, at = first; j < shares.length; j++, at += length) {
    const shapeAt = at + 1 + columns;
    if (j === 0 || !isShared)
      logDeterminant = (isFull ? writeFactor : writeVariances)(out, shapeAt, mixture, j, layout);
    else if (metric !== Metric.SharedShape) out.copyWithin(shapeAt, first + 1 + columns, first + levelsAt);
    out[at] = logDeterminant - 2 * Math.log(shares[j]);
    for (let k = 0; k < columns; k++) out[at + 1 + k] = centers[j * columns + k];
    if (metric === Metric.SharedShape) solveLower(spreads, out.subarray(at + 1, shapeAt));
    out[at + levelsAt] = 0;
    for (let level = 0; level < levels; level++)
      out[at + levelsAt + 1 + level] = -2 * Math.log(chances[j * levels + level]);
  }
}
