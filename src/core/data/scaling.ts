import type { Scale } from '../settings';
import type { Prepared } from './prepare';
import { quantiles } from './statistics';

/**
 * The scaled space divides each column by its spread. The kernel's working space also subtracts an offset
 * and divides by `unit`, a power of two, which keeps every square in range and changes no membership.
 */
export interface Scaling {
  offsets: number[];
  spreads: number[];
  unit: number;
}

function spreadOf({ points, statistics }: Prepared, k: number, scale: Scale): number {
  const { min, max, deviation } = statistics[k];
  if (scale === 'none' || deviation === 0) return 1;
  if (scale === 'range') return max - min;
  if (scale === 'z') return deviation;
  const [low, high] = quantiles(points.columns[k], points.weights, [0.25, 0.75]);
  return high - low || deviation;
}

export function scalingOf(data: Prepared, scale: Scale): Scaling {
  const spreads = data.statistics.map((_, k) => spreadOf(data, k, scale));
  const widest = Math.max(...data.statistics.map(({ min, max }, k) => (max - min) / spreads[k]));
  return {
    // The point of the range nearest to 0: unlike the mean, one wild value cannot drag it.
    offsets: data.statistics.map(({ min, max }) => Math.min(Math.max(0, min), max)),
    spreads,
    unit: widest > 0 ? 2 ** Math.round(Math.log2(widest)) : 1,
  };
}

export const toWorking = ({ offsets, spreads, unit }: Scaling, value: number, k: number): number =>
  (value - offsets[k]) / (spreads[k] * unit);

/** Prefers a short number that maps back exactly, so that a centre lying on a row stays on it. */
export function toOriginal(scaling: Scaling, working: number, k: number): number {
  const value = working * scaling.spreads[k] * scaling.unit + scaling.offsets[k];
  return [0, Number(value.toPrecision(14))].find((short) => toWorking(scaling, short, k) === working) ?? value;
}

export const centersToWorking = (scaling: Scaling, centers: number[][]): Float64Array =>
  Float64Array.from(centers.flatMap((center) => center.map((value, k) => toWorking(scaling, value, k))));
