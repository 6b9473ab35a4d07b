// An image's distinct colours. A colour is a pixel's values in all of its bands.
import type { Job } from '@core/job';
import { isFloat, pickSamples, PIXELS_AT_ONCE, type Samples } from './raster';

export const LEFT_OUT = -1;

export interface ColorIndex {
  /** Each has a value for every colour. Colours are numbered in the order that they come. */
  bands: Samples[];
  /** For each pixel, its colour, or LEFT_OUT. */
  colorOf: Int32Array;
}

/** Fills `colorOf` from `from` up to `to`, and adds the first pixel of each new colour to `firsts`. */
type Indexer = (from: number, to: number) => void;

interface Progress {
  valid: Uint8Array | null;
  colorOf: Int32Array;
  firsts: number[];
}

/**
 * Up to 24 bits are looked up in a plain table, of which only the used pages take memory. Neighbouring pixels differ
 * mostly in brightness, so that is in the lowest bits, where it keeps them close in the table.
 */
function indexInTable(
  [first, second = first, third = first]: Samples[],
  numbers: Int32Array,
  { valid, colorOf, firsts }: Progress,
  from: number,
  to: number,
): void {
  const isWide = first.BYTES_PER_ELEMENT === 2;
  for (let pixel = from; pixel < to; pixel++) {
    const level = second[pixel];
    const key = isWide
      ? level & 65535
      : (((first[pixel] - level) & 255) << 16) | (((third[pixel] - level) & 255) << 8) | (level & 255);
    colorOf[pixel] = valid && !valid[pixel] ? LEFT_OUT : (numbers[key] ||= firsts.push(pixel)) - 1;
  }
}

function tableIndexer(bands: Samples[], progress: Progress): Indexer {
  const numbers = new Int32Array(2 ** 24);
  return (from, to) => indexInTable(bands, numbers, progress, from, to);
}

/** An open-addressed hash table: a Map is ten times slower, and too small. */
function hashIndexer(bands: Samples[], { valid, colorOf, firsts }: Progress, maxColors: number): Indexer {
  const bits = Math.ceil(Math.log2(1.5 * Math.min(colorOf.length, maxColors + PIXELS_AT_ONCE))) + 1;
  /** A colour's number plus 1, or 0 where free. */
  const slots = new Int32Array(2 ** bits);
  const hashes = new Int32Array(PIXELS_AT_ONCE);
  const isSame = (a: number, b: number): boolean => {
    for (const band of bands) if (band[a] !== band[b]) return false;
    return true;
  };
  return (from, to) => {
    hashes.fill(0);
    for (const band of bands) {
      const words = isFloat(band)
        ? new Int32Array(new Float32Array(band.subarray(from, to)).buffer)
        : band.subarray(from, to);
      for (let i = 0; i < words.length; i++)
        hashes[i] = Math.imul(hashes[i] ^ (hashes[i] >>> 15) ^ words[i], 0x9e3779b1);
    }
    for (let pixel = from; pixel < to; pixel++) {
      if (valid && !valid[pixel]) {
        colorOf[pixel] = LEFT_OUT;
        continue;
      }
      let slot = hashes[pixel - from] >>> (32 - bits);
      while (slots[slot] !== 0 && !isSame(firsts[slots[slot] - 1], pixel)) slot = (slot + 1) & (slots.length - 1);
      colorOf[pixel] = (slots[slot] ||= firsts.push(pixel)) - 1;
    }
  };
}

/** Null if there are more than `maxColors`. An image of at most 24 bits is always indexed. */
export async function indexColors(
  job: Job,
  bands: Samples[],
  valid: Uint8Array | null,
  maxColors: number,
): Promise<ColorIndex | null> {
  const progress: Progress = { valid, colorOf: new Int32Array(bands[0].length), firsts: [] };
  const { colorOf, firsts } = progress;
  const isSmall =
    bands.reduce((bytes, band) => bytes + band.BYTES_PER_ELEMENT, 0) <=
    (bands.every((band) => band.BYTES_PER_ELEMENT === 1) ? 3 : 2);
  const index = isSmall ? tableIndexer(bands, progress) : hashIndexer(bands, progress, maxColors);
  for (let from = 0; from < colorOf.length; from += PIXELS_AT_ONCE) {
    await job.pause();
    job.report({ stage: 'Counting the colours', fraction: from / colorOf.length });
    index(from, Math.min(from + PIXELS_AT_ONCE, colorOf.length));
    if (!isSmall && firsts.length > maxColors) return null;
  }
  return { colorOf, bands: bands.map((band) => pickSamples(band, firsts)) };
}

/** Writes each pixel's entry of a table by colour, and 0 where it is left out. */
export function lookUp(colorOf: Int32Array, byColor: Uint8Array, out: Uint8Array): void {
  for (let i = 0; i < colorOf.length; i++) out[i] = colorOf[i] === LEFT_OUT ? 0 : byColor[colorOf[i]];
}
