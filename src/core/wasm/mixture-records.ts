// A mixture in the form that the kernel reads. protocol.ts describes the records.
import { LEVEL_CLUSTERS, Metric } from '@kernel/protocol';
import type { Mixture } from '../geometry';
import { inverseFromFactor, solveLower } from '../data/cholesky';

export interface RecordLayout {
  metric: Metric;
  columns: number;
  levels: number;
  hasGaps: boolean;
  length: number;
}

export function layoutOf(metric: Metric, columns: number, levels: number, hasGaps: boolean): RecordLayout {
  const shape = metric === Metric.Diagonal ? 2 * columns : (hasGaps ? 2 : 1) * columns * columns;
  return { metric, columns, levels, hasGaps, length: 1 + columns + shape };
}

const inWholeTables = (clusters: number): number => LEVEL_CLUSTERS * Math.ceil(clusters / LEVEL_CLUSTERS);

/** Of the records and the tables of levels. */
export const lengthOf = ({ shares }: Mixture, { length, levels }: RecordLayout): number =>
  shares.length * length + inWholeTables(shares.length) * (1 + levels);

function writeLevelCosts(out: Float64Array, first: number, { shares, chances }: Mixture, levels: number): void {
  for (let j = 0; j < inWholeTables(shares.length); j++) {
    const at = first + (j - (j % LEVEL_CLUSTERS)) * (1 + levels) + (j % LEVEL_CLUSTERS);
    out[at] = 0;
    for (let level = 0; level < levels; level++)
      out[at + (1 + level) * LEVEL_CLUSTERS] = j < shares.length ? -2 * Math.log(chances[j * levels + level]) : 0;
  }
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
  const { metric, columns, levels, length } = layout;
  const { isFull, isShared, shares, centers, spreads } = mixture;
  let logDeterminant = 0;
  for (let j = 0, at = first; j < shares.length; j++, at += length) {
    const shapeAt = at + 1 + columns;
    if (j === 0 || !isShared)
      logDeterminant = (isFull ? writeFactor : writeVariances)(out, shapeAt, mixture, j, layout);
    else if (metric !== Metric.SharedShape) out.copyWithin(shapeAt, first + 1 + columns, first + length);
    out[at] = logDeterminant - 2 * Math.log(shares[j]);
    for (let k = 0; k < columns; k++) out[at + 1 + k] = centers[j * columns + k];
    if (metric === Metric.SharedShape) solveLower(spreads, out.subarray(at + 1, shapeAt));
  }
  if (levels > 0) writeLevelCosts(out, first + shares.length * length, mixture, levels);
}
