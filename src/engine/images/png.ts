// PNG files, written a few rows at a time. libvips would hold the thread until the last row, and no cancel would be heard.
import { pipeline } from 'node:stream/promises';
import { constants, crc32, createDeflate } from 'node:zlib';
import type { Job } from '@core/job';
import { METRES, type PixelSize } from '@shared/images/pixel-size';

export interface PngLayout {
  width: number;
  height: number;
  /** Grey, grey and alpha, RGB, or RGBA. */
  bands: 1 | 2 | 3 | 4;
  bits?: 8 | 16;
  pixelSize?: PixelSize | null;
}

/** Fills `row` with the bytes of row `y`. Sixteen-bit samples have their high byte first. */
export type RowWriter = (y: number, row: Uint8Array) => void;

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
const COLOR_TYPES = { 1: 0, 2: 4, 3: 2, 4: 6 };
const UP_FILTER = 2;
const BYTES_AT_ONCE = 2 ** 18;

export function pngChunk(name: string, content: Uint8Array): Uint8Array {
  const chunk = Buffer.concat([Buffer.from(`    ${name}`), content, new Uint8Array(4)]);
  chunk.writeUInt32BE(content.length);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

/** A file's chunks up to its end mark, each whole, with its length, its name and its checksum. */
export function* chunksIn(bytes: Uint8Array): Generator<{ name: string; chunk: Buffer }> {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (!file.subarray(0, 8).equals(SIGNATURE)) return;
  for (let at = 8, name = ''; at + 12 <= file.length && name !== 'IEND';) {
    const chunk = file.subarray(at, (at += 12 + file.readUInt32BE(at)));
    yield { name: (name = chunk.toString('latin1', 4, 8)), chunk };
  }
}

export const chunkNamed = (bytes: Uint8Array, wanted: string): Buffer | undefined =>
  [...chunksIn(bytes)].find(({ name }) => name === wanted)?.chunk.subarray(8, -4);

const words = (...values: number[]): Buffer => Buffer.from(Uint32Array.from(values).buffer).swap32();

/** PNG counts whole pixels to the metre, which cannot state the size of a map's pixels. */
function resolutionChunks(size: PixelSize | null | undefined): Uint8Array[] {
  if (!size) return [];
  const perMetre = [size.value, size.height ?? size.value].map((length) => 1 / (length * METRES[size.unit]));
  const fits = perMetre.every((exact) => exact < 2 ** 31 && Math.abs(Math.round(exact) / exact - 1) < 1e-3);
  return fits ? [pngChunk('pHYs', Buffer.concat([words(...perMetre.map(Math.round)), Uint8Array.of(1)]))] : [];
}

/** Takes each byte of `above` from that of `row`, four at a time, and leaves the differences in `above`. */
function subtract(row: Int32Array, above: Int32Array): void {
  const HIGH = 0x80808080 | 0;
  for (let i = 0; i < row.length; i++)
    above[i] = ((row[i] | HIGH) - (above[i] & ~HIGH)) ^ ((row[i] ^ ~above[i]) & HIGH);
}

async function* filteredRows(job: Job, rowBytes: number, height: number, write: RowWriter): AsyncGenerator<Uint8Array> {
  let [row, above] = [0, 1].map(() => new Int32Array(Math.ceil(rowBytes / 4)));
  const rowsAtOnce = Math.ceil(BYTES_AT_ONCE / rowBytes);
  for (let top = 0; top < height; top += rowsAtOnce) {
    await job.pause();
    const piece = Buffer.allocUnsafe(Math.min(rowsAtOnce, height - top) * (rowBytes + 1));
    for (let y = top, at = 0; at < piece.length; y++, at += rowBytes + 1) {
      write(y, new Uint8Array(row.buffer, 0, rowBytes));
      subtract(row, above);
      piece[at] = UP_FILTER;
      piece.set(new Uint8Array(above.buffer, 0, rowBytes), at + 1);
      [row, above] = [above, row];
    }
    yield piece;
  }
}

/** The file holds the pixels and their size, and no other metadata. */
export async function encodePng(job: Job, layout: PngLayout, write: RowWriter): Promise<Uint8Array> {
  const { width, height, bands, bits = 8, pixelSize } = layout;
  const header = Buffer.concat([words(width, height), Uint8Array.of(bits, COLOR_TYPES[bands], 0, 0, 0)]);
  const chunks = [SIGNATURE, pngChunk('IHDR', header), ...resolutionChunks(pixelSize)];
  await pipeline(
    filteredRows(job, (width * bands * bits) / 8, height, write),
    // After the filter, runs are nearly all that there is to find, and looking for more takes three times as long.
    createDeflate({ strategy: constants.Z_RLE, chunkSize: BYTES_AT_ONCE }),
    async (pieces: AsyncIterable<Uint8Array>) => {
      for await (const piece of pieces) chunks.push(pngChunk('IDAT', piece));
    },
  );
  return Buffer.concat([...chunks, pngChunk('IEND', new Uint8Array())]);
}
