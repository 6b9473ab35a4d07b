// An image's distinct colours. A colour is a pixel's values in all of its bands.
import type { Job } from '@core/job';
import { pixelKernel } from './pixel-kernel';
import { isFloat, pickSamples, PIXELS_AT_ONCE, type Samples } from './raster';

export const LEFT_OUT = -1;

export interface ColorIndex {
  /** Each has a value for every colour. Colours are numbered in the order that they come. */
  bands: Samples[];
  /** For each pixel, its colour, or LEFT_OUT. */
  colorOf: Int32Array;
  /** The pixels of each colour. */
  counts: Uint32Array;
}

interface Indexer {
  /** Fills `colorOf` from `from` up to `to`, and returns how many colours there are by then. */
  index(from: number, to: number): number;
  /** Each colour's first pixel, and its count. */
  found(): { firsts: ArrayLike<number>; counts: Uint32Array };
}

export function countsOf(colorOf: Int32Array, colors: number): Uint32Array {
  const counts = new Uint32Array(colors);
  for (let pixel = 0; pixel < colorOf.length; pixel++) if (colorOf[pixel] !== LEFT_OUT) counts[colorOf[pixel]]++;
  return counts;
}

/** Up to 24 bits are looked up in a plain table, of which only the used pages take memory. */
function tableIndexer(bands: Samples[], valid: Uint8Array | null, colorOf: Int32Array): Indexer {
  const [first, second = first, third = first] = bands;
  const isWide = first.BYTES_PER_ELEMENT === 2;
  const [keyCount, length] = [2 ** (isWide ? 16 : 24), Math.min(PIXELS_AT_ONCE, colorOf.length)];
  const sizes = [4 * keyCount, 8 * Math.min(keyCount, colorOf.length), 4 * length, length, length, length, length];
  const { kernel, buffer, addresses } = pixelKernel(...sizes);
  const [table, records, keys, validPlane, ...planes] = addresses;
  const bytes = new Uint8Array(buffer);
  let colors = 0;
  return {
    index(from, to) {
      const own = new Int32Array(buffer, keys, to - from);
      if (isWide) own.set(new Uint16Array(first.buffer, first.byteOffset + 2 * from, own.length));
      else {
        [first, second, third].forEach((band, k) => bytes.set(band.subarray(from, to), planes[k]));
        kernel.colorKeys(planes[0], planes[1], planes[2], keys, own.length);
      }
      if (valid) bytes.set(valid.subarray(from, to), validPlane);
      colors = kernel.numberColors(keys, valid ? validPlane : 0, from, own.length, table, records, colors);
      colorOf.set(own, from);
      return colors;
    },
    found() {
      const words = new Uint32Array(buffer, records, 2 * colors);
      const [firsts, counts] = [new Uint32Array(colors), new Uint32Array(colors)];
      for (let color = 0; color < firsts.length; color++) {
        firsts[color] = words[2 * color];
        counts[color] = words[2 * color + 1];
      }
      return { firsts, counts };
    },
  };
}

/** An open-addressed hash table: a Map is ten times slower, and too small. */
function hashIndexer(bands: Samples[], valid: Uint8Array | null, colorOf: Int32Array, maxColors: number): Indexer {
  const bits = Math.ceil(Math.log2(1.5 * Math.min(colorOf.length, maxColors + PIXELS_AT_ONCE))) + 1;
  /** A colour's number plus 1, or 0 where free. */
  const slots = new Int32Array(2 ** bits);
  const hashes = new Int32Array(PIXELS_AT_ONCE);
  const firsts: number[] = [];
  const isSame = (a: number, b: number): boolean => {
    for (const band of bands) if (band[a] !== band[b]) return false;
    return true;
  };
  const index = (from: number, to: number): number => {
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
    return firsts.length;
  };
  return { index, found: () => ({ firsts, counts: countsOf(colorOf, firsts.length) }) };
}

/** Null if there are more than `maxColors`. An image of at most 24 bits is always indexed. */
export async function indexColors(
  job: Job,
  bands: Samples[],
  valid: Uint8Array | null,
  maxColors: number,
): Promise<ColorIndex | null> {
  const colorOf = new Int32Array(bands[0].length);
  const isSmall =
    bands.reduce((bytes, band) => bytes + band.BYTES_PER_ELEMENT, 0) <=
    (bands.every((band) => band.BYTES_PER_ELEMENT === 1) ? 3 : 2);
  const indexer = isSmall ? tableIndexer(bands, valid, colorOf) : hashIndexer(bands, valid, colorOf, maxColors);
  for (let from = 0; from < colorOf.length; from += PIXELS_AT_ONCE) {
    await job.pause();
    job.report({ stage: 'Counting the colours', fraction: from / colorOf.length });
    const colors = indexer.index(from, Math.min(from + PIXELS_AT_ONCE, colorOf.length));
    if (!isSmall && colors > maxColors) return null;
  }
  const { firsts, counts } = indexer.found();
  return { colorOf, counts, bands: bands.map((band) => pickSamples(band, firsts)) };
}

/** Writes each pixel's entry of a table by colour, and 0 where it is left out. */
export function lookUp(colorOf: Int32Array, byColor: Uint8Array, out: Uint8Array): void {
  for (let i = 0; i < colorOf.length; i++) out[i] = colorOf[i] === LEFT_OUT ? 0 : byColor[colorOf[i]];
}
