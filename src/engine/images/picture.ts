import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { fact, type Note } from '@shared/note';
import { ColorTable, type Colors } from './color-table';
import type { Raster } from './decode';

/** An image as its distinct colours, and which of them each pixel has. */
export interface Picture {
  width: number;
  height: number;
  isGrey: boolean;
  bits: 8 | 16;
  colors: Colors;
  /** TRANSPARENT for pixels that take no part. */
  colorOf: Int32Array;
  alpha: Uint8Array | null;
  notes: Note[];
}

export const TRANSPARENT = -1;

/** A 16-bit photo can have as many colours as pixels. Past this many, its lowest bits are given up. */
const MAX_DEEP_COLORS = 2 ** 22;
const PIXELS_AT_ONCE = 2 ** 18;

function indexPixels(
  { samples, bands }: Raster,
  levels: Uint16Array,
  table: ColorTable,
  colorOf: Int32Array,
  from: number,
  to: number,
): void {
  const step = bands > 2 ? 1 : 0;
  const hasAlpha = bands % 2 === 0;
  for (let pixel = from, at = from * bands; pixel < to; pixel++, at += bands) {
    colorOf[pixel] =
      hasAlpha && samples[at + bands - 1] === 0
        ? TRANSPARENT
        : table.add(levels[samples[at]], levels[samples[at + step]], levels[samples[at + 2 * step]], 1);
  }
}

/** The usual photo. A plain table of all 2^24 colours spares most visits to the hash table, and only its used pages take memory. */
function rgbIndexer(samples: Uint8Array, table: ColorTable, colorOf: Int32Array): (from: number, to: number) => void {
  const numbers = new Int32Array(2 ** 24);
  return (from, to) => {
    for (let pixel = from, at = 3 * from; pixel < to; pixel++, at += 3) {
      const key = (samples[at] << 16) | (samples[at + 1] << 8) | samples[at + 2];
      colorOf[pixel] =
        (numbers[key] ||= table.add(257 * samples[at], 257 * samples[at + 1], 257 * samples[at + 2], 0) + 1) - 1;
    }
    table.count(colorOf.subarray(from, to));
  };
}

function alphaOf({ samples, bands, width, height }: Raster): Uint8Array | null {
  if (bands % 2 === 1) return null;
  const perLevel = samples instanceof Uint16Array ? 257 : 1;
  const alpha = new Uint8Array(width * height);
  for (let pixel = 0; pixel < alpha.length; pixel++)
    alpha[pixel] = Math.ceil(samples[(pixel + 1) * bands - 1] / perLevel);
  return alpha;
}

export async function pictureOf(job: Job, raster: Raster, keptBits?: number): Promise<Picture> {
  const { width, height, bands, samples } = raster;
  const bits = samples instanceof Uint16Array ? 16 : 8;
  const kept = keptBits ?? bits;
  const steps = 2 ** kept - 1;
  const levels = new Uint16Array(2 ** bits).map((_, level) =>
    Math.round((Math.round((level * steps) / (2 ** bits - 1)) * 65535) / steps),
  );
  const table = new ColorTable();
  const colorOf = new Int32Array(width * height);
  const index =
    bands === 3 && samples instanceof Uint8Array
      ? rgbIndexer(samples, table, colorOf)
      : (from: number, to: number) => indexPixels(raster, levels, table, colorOf, from, to);
  for (let from = 0; from < colorOf.length; from += PIXELS_AT_ONCE) {
    await job.pause();
    job.report({ stage: 'Counting the colours', fraction: from / colorOf.length });
    index(from, Math.min(from + PIXELS_AT_ONCE, colorOf.length));
    if (kept > 8 && table.size > MAX_DEEP_COLORS) return pictureOf(job, raster, kept === 16 ? 10 : 8);
  }
  if (table.size === 0)
    throw new InputError('no-pixels', 'Every pixel of the image is transparent, so there is nothing to cluster.');
  const rounded =
    kept < bits
      ? [
          fact(
            'levels-rounded',
            `The image has over four million colours, so each channel was rounded to ${kept} bits.`,
          ),
        ]
      : [];
  return {
    width,
    height,
    bits,
    colorOf,
    isGrey: bands < 3,
    colors: table.colors(),
    alpha: alphaOf(raster),
    notes: [...raster.notes, ...rounded],
  };
}
