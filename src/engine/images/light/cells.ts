// A picture's brightness on a coarse grid, which is all that is needed to find its light.
import { ascending } from '@core/data/sort-order';
import { LEFT_OUT } from '../color-index';
import { pixelQuantiles } from '../levels';
import type { Picture } from '../picture';
import { isFloat } from '../raster';

/** A cell is judged by at most this many pixels each way. */
const DRAWS_ALONG = 4;
const SIGN_DRAWS = 1000;
/** The variance that rounding to whole numbers adds. */
const ROUNDING_VARIANCE = 1 / 12;
/** A normal distribution's interquartile range, in deviations. */
const QUARTILES_APART = 1.35;

export interface Cells {
  columns: number;
  rows: number;
  /** The centres, in pixels from the top left corner. */
  xs: Float64Array;
  ys: Float64Array;
  /** The pixel at each centre. */
  pixels: Int32Array;
  /** The logarithm of each cell's typical brightness, in which light adds. NaN for a cell that is black or empty. */
  levels: Float64Array;
  /** How far each level may be off through noise and detail within the cell. */
  variances: Float64Array;
}

/** The mean of a pixel's bands, or NaN if it is left out. */
export const brightnessIn =
  ({ bands, colorOf }: Picture) =>
  (pixel: number): number => {
    const color = colorOf[pixel];
    if (color === LEFT_OUT) return NaN;
    let total = 0;
    for (let k = 0; k < bands.length; k++) total += bands[k][color];
    return total / bands.length;
  };

/** Light multiplies values that are 0 in the dark. Heights, indices and CT numbers go far below 0, as noise does not. */
export function couldBeLight(picture: Picture): boolean {
  const [low, high] = pixelQuantiles(picture.colorOf.length, brightnessIn(picture), [0.05, 0.99], SIGN_DRAWS);
  return low >= -high / 10;
}

/** Quantiles of the values that are not NaN. */
export function quantilesOf(values: ArrayLike<number>, shares: number[]): number[] {
  const sorted = ascending(new Float64Array(values));
  const { length } = sorted;
  return shares.map((share) => (length > 0 ? sorted[Math.round(share * (length - 1))] : NaN));
}

export const medianOf = (values: ArrayLike<number>): number => quantilesOf(values, [0.5])[0];

/** With about `count` cells along the longer side. */
export function cellsOf(picture: Picture, count: number): Cells {
  const { width, height, bands } = picture;
  const side = Math.max(2, Math.max(width, height) / count);
  const [columns, rows] = [width, height].map((length) => Math.max(1, Math.round(length / side)));
  const along = Math.min(DRAWS_ALONG, Math.floor(side));
  const [xs, ys, levels, variances] = [0, 1, 2, 3].map(() => new Float64Array(columns * rows));
  const [brightnessAt, drawn] = [brightnessIn(picture), new Float64Array(along ** 2)];
  const rounding = isFloat(bands[0]) ? 0 : ROUNDING_VARIANCE;
  const [from, to] = [Math.floor(drawn.length / 4), Math.ceil((3 * drawn.length) / 4)];
  for (let cell = 0; cell < levels.length; cell++) {
    const column = cell % columns;
    const row = Math.floor(cell / columns);
    for (let i = 0; i < drawn.length; i++) {
      const x = Math.floor(((column + ((i % along) + 0.5) / along) * width) / columns);
      const y = Math.floor(((row + (Math.floor(i / along) + 0.5) / along) * height) / rows);
      drawn[i] = brightnessAt(y * width + x);
    }
    drawn.sort();
    let mean = 0;
    for (let i = from; i < to; i++) mean += drawn[i] / (to - from);
    const deviation = (drawn[to - 1] - drawn[from]) / QUARTILES_APART;
    xs[cell] = ((column + 0.5) * width) / columns;
    ys[cell] = ((row + 0.5) * height) / rows;
    levels[cell] = mean > 0 ? Math.log(mean) : NaN;
    variances[cell] = (deviation ** 2 / (to - from) + rounding) / mean ** 2;
  }
  const pixels = new Int32Array(xs.length).map((_, cell) => Math.floor(ys[cell]) * width + Math.floor(xs[cell]));
  return { columns, rows, pixels, xs, ys, levels, variances };
}
