// From a strip's or a tile's bytes in the file to its samples' bytes.
import { promisify } from 'node:util';
import { inflate } from 'node:zlib';
import { InputError } from '@core/input-error';
import { Tag, viewOf, type Directory } from './directory';
import { inflateLzw } from './lzw';

export enum Compression {
  None = 1,
  Lzw = 5,
  Deflate = 8,
  PackBits = 32773,
  OldDeflate = 32946,
  Lerc = 34887,
  Zstd = 50000,
}

/** What a LERC block is wrapped in, by the second of its parameters. */
const LERC_WRAPPERS = [Compression.None, Compression.Deflate, Compression.Zstd];
const DIFFERENCES = 2;

async function throughGeotiff(compression: number, bytes: Uint8Array, parameters: object): Promise<Uint8Array> {
  const { getDecoder } = await import('geotiff');
  const decoder = await getDecoder(compression, { predictor: 1, ...parameters } as Parameters<typeof getDecoder>[1]);
  return new Uint8Array(await decoder.decode(new Uint8Array(bytes).buffer));
}

/** geotiff's decoder gives wrong values for some 8-bit blocks, and 0 for the pixels that a block's mask leaves out. */
async function fromLerc(directory: Directory, block: Uint8Array, length: number): Promise<Uint8Array> {
  const [version, wrapper = 0] = directory.numbers(Tag.LercParameters);
  const blob = await decoded(directory, LERC_WRAPPERS[wrapper], block, length);
  const header = (field: number): number => viewOf(blob).getInt32(14 + 4 * field, true);
  const [height, width, validPixels] = [header(0), header(1), header(viewOf(blob).getInt32(6, true) >= 4 ? 3 : 2)];
  if (directory.number(Tag.Bits, 8) === 8 || validPixels !== width * height) {
    throw new InputError(
      'unreadable',
      'Sfumato cannot decode LERC compression in a TIFF that has 8 bits or empty pixels. Save it with LZW, Deflate or ZSTD.',
    );
  }
  return throughGeotiff(Compression.Lerc, blob, { planarConfiguration: 1, LercParameters: [version, 0] });
}

async function decoded(
  directory: Directory,
  compression: number,
  block: Uint8Array,
  length: number,
): Promise<Uint8Array> {
  if (compression === Compression.None) return block;
  if (compression === Compression.Lzw) return inflateLzw(block, length);
  // geotiff's own ZSTD decoder never returns from some damaged blocks.
  if (compression === Compression.Zstd) return (await import('hyparquet-compressors')).decompressZstd(block);
  if (compression === Compression.Lerc) return fromLerc(directory, block, length);
  if (compression !== Compression.Deflate && compression !== Compression.OldDeflate)
    return throughGeotiff(compression, block, {});
  return promisify(inflate)(block, { maxOutputLength: length + 2 ** 20, chunkSize: Math.min(length + 64, 2 ** 22) });
}

/** `length` is what a whole block comes to. A block that is damaged comes out shorter. */
export const decompressed = (directory: Directory, block: Uint8Array, length: number): Promise<Uint8Array> =>
  decoded(directory, directory.number(Tag.Compression, Compression.None), block, length).catch((error: unknown) => {
    if (error instanceof InputError) throw error;
    return new Uint8Array();
  });

interface Prediction {
  predictor: number;
  bits: number;
  width: number;
  /** The samples that a pixel has within the block. */
  interleaved: number;
}

export async function withoutPredictor(
  bytes: Uint8Array,
  { predictor, bits, width, interleaved }: Prediction,
): Promise<Uint8Array> {
  if (predictor > 3)
    throw new InputError(
      'unreadable',
      `This TIFF uses predictor ${predictor}, which Sfumato cannot undo. Save it without one.`,
    );
  const rowLength = width * interleaved;
  if (predictor !== DIFFERENCES || bits < 64) {
    const layout = { tileWidth: width, tileHeight: (8 * bytes.length) / bits / rowLength, planarConfiguration: 1 };
    return throughGeotiff(Compression.None, bytes, {
      ...layout,
      predictor,
      bitsPerSample: Array<number>(interleaved).fill(bits),
    });
  }
  // geotiff adds up differences of at most 32 bits.
  const words = new BigUint64Array(new Uint8Array(bytes).buffer);
  for (let i = 0; i < words.length; i++) if (i % rowLength >= interleaved) words[i] += words[i - interleaved];
  return new Uint8Array(words.buffer);
}
