// From a picture's values to the screen's colours. Nothing here reaches a fit or a measurement.
import { range } from '@core/arrays';
import type { Contrast } from '@shared/images/views';
import { FEW_DRAWS, pixelQuantiles } from './levels';
import { valuesIn, type Picture } from './picture';

/** For red, green and blue: the band that it shows, and that band's contrast. */
export type Display = (Contrast & { band: number })[];

/** The share of the pixels that are shown as black, and as white. A landscape's few roofs and clouds would leave the rest dark. */
export const CLIPPED_SHARES = { usual: 0.001, landscape: 0.01 };
/** An 8-bit image is shown as any viewer shows it, unless it is darker than this throughout. */
const DIM_LEVEL = 100;

/** One band shows as grey, two as magenta and green, and three as red, green and blue. */
const channelsOf = ([first, second = first, third = first]: number[]): number[] => [first, second, third];

function stretchOf(picture: Picture, band: number, clipped = CLIPPED_SHARES.usual): Contrast {
  const shares = [0, clipped, 1 - clipped, 1];
  const [min, low, high, max] = pixelQuantiles(picture.colorOf.length, valuesIn(picture, band), shares);
  if (low < high) return { low, high };
  return min < max ? { low: min, high: max } : { low: Math.min(0, 2 * min), high: Math.max(2 * max, 0) || 1 };
}

/** Colour pictures and 8-bit images as they are, and all others stretched over their own values. */
export const naturalDisplay = (
  picture: Picture,
  bands = range(Math.min(3, picture.bands.length)),
  clipped?: number,
): Display =>
  channelsOf(bands).map((band) => {
    const white = picture.white ?? (picture.bands[band] instanceof Uint8Array ? 255 : null);
    return { band, ...(white ? { low: 0, high: white } : stretchOf(picture, band, clipped)) };
  });

/** The same, but a dim image is brightened. */
export function automaticDisplay(picture: Picture, bands: number[], clipped: number): Display {
  const natural = naturalDisplay(picture, bands, clipped);
  // Most images are plainly bright, which a few pixels show.
  const isBright = ({ band, high }: Display[number]): boolean =>
    pixelQuantiles(picture.colorOf.length, valuesIn(picture, band), [0.9], FEW_DRAWS)[0] / high >= DIM_LEVEL / 255;
  if (natural.some((own) => own.low !== 0 || isBright(own))) return natural;
  const brightest = Math.max(...natural.map(({ band, high }) => stretchOf(picture, band).high / high));
  const isDim = brightest > 0 && brightest < DIM_LEVEL / 255;
  return isDim ? natural.map((own) => ({ ...own, high: own.high * brightest })) : natural;
}

/** `values` has one for each band. */
export const screenColor = (display: Display, values: number[]): number[] =>
  display.map(({ band, low, high }) => Math.min(255, Math.max(0, (255 * (values[band] - low)) / (high - low || 1))));

/** Each colour as little-endian RGB, with no opacity. */
export function screenColors({ bands }: Picture, display: Display): Int32Array {
  const bytes = new Uint8ClampedArray(4 * bands[0].length);
  display.forEach(({ band, low, high }, k) => {
    const [values, gain] = [bands[band], 255 / (high - low || 1)];
    for (let color = 0; color < values.length; color++) bytes[4 * color + k] = (values[color] - low) * gain;
  });
  return new Int32Array(bytes.buffer);
}
