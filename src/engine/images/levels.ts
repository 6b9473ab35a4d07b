// The range of a band's values.
import type { Samples } from './raster';

const QUANTILE_DRAWS = 70_000;
/** Enough for a quick test that spares most images the full sample. */
export const FEW_DRAWS = 1000;

/** Over the valid pixels whose value is above `floor`. With none, `min` is above `max`. */
export function extremesOf(band: Samples, valid: Uint8Array | null, floor = -Infinity): { min: number; max: number } {
  let min = Infinity;
  let max = -Infinity;
  for (let i = 0; i < band.length; i++) {
    const value = band[i];
    if ((valid && !valid[i]) || !(value > floor)) continue;
    if (value < min) min = value;
    if (value > max) max = value;
  }
  return { min, max };
}

/** Visits somewhat more than `draws` of the pixels, evenly, or all. An irrational step cannot fall in time with the rows. */
export function forEvenPixels(pixels: number, draws: number, visit: (pixel: number) => void): void {
  const step = Math.max(1, (pixels / draws) * Math.SQRT1_2);
  for (let at = 0; at < pixels; at += step) visit(Math.floor(at));
}

/** Quantiles of `valueAt` over the pixels, from an even sample of a large image. NaN marks a pixel that does not count. */
export function pixelQuantiles(
  pixels: number,
  valueAt: (pixel: number) => number,
  shares: number[],
  draws = QUANTILE_DRAWS,
): number[] {
  const draw = (count: number): number[] => {
    const found: number[] = [];
    forEvenPixels(pixels, count, (pixel) => {
      const value = valueAt(pixel);
      if (!Number.isNaN(value)) found.push(value);
    });
    return found;
  };
  const drawn = draw(draws);
  const sorted = Float64Array.from(drawn.length < 100 ? draw(pixels) : drawn).sort();
  return shares.map((share) => sorted[Math.round(share * (sorted.length - 1))]);
}
