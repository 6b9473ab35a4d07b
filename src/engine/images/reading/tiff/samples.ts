// A TIFF directory's samples, exactly as they are stored.
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import type { Samples } from '../../raster';
import { damagedImage } from '../decoded';
import { Compression, decompressed, withoutPredictor } from './compression';
import { cutShort, Tag, type Directory } from './directory';

type SamplesFrom = (new (length: number) => Samples) &
  (new (buffer: ArrayBufferLike, offset: number, length: number) => Samples);

const TYPES: Partial<Record<string, SamplesFrom>> = {
  '1 8': Uint8Array,
  '1 16': Uint16Array,
  '1 32': Uint32Array,
  '2 8': Int8Array,
  '2 16': Int16Array,
  '2 32': Int32Array,
  '3 32': Float32Array,
  '3 64': Float64Array,
};

interface Layout {
  bits: number;
  Type: SamplesFrom;
  blockWidth: number;
  /** The samples that a pixel has within one block. */
  interleaved: number;
  rowBytes: number;
}

function sampleType(directory: Directory): SamplesFrom {
  const [bits, format] = [directory.number(Tag.Bits, 1), directory.number(Tag.SampleFormat, 1)];
  const Type = TYPES[`${format} ${format === 1 && bits < 32 ? [8, 16, 32].find((whole) => whole >= bits) : bits}`];
  if (Type && directory.numbers(Tag.Bits).every((other) => other === bits)) return Type;
  throw new InputError(
    'unreadable',
    `This TIFF's ${bits}-bit ${format > 4 ? 'complex ' : ''}samples are of a kind that Sfumato cannot read. Save it with 8, 16 or 32 bits in every band.`,
  );
}

/** Samples of 1, 12 or any other odd number of bits. The highest bit comes first, and each row starts on a byte. */
function unpacked(bytes: Uint8Array, rows: number, { bits, Type, blockWidth, interleaved, rowBytes }: Layout): Samples {
  const samples = new Type(rows * blockWidth * interleaved);
  for (let row = 0, i = 0; row < rows; row++) {
    for (let at = row * rowBytes, held = 0, heldBits = 0, end = i + blockWidth * interleaved; i < end; i++) {
      for (; heldBits < bits; heldBits += 8) held = held * 256 + bytes[at++];
      const below = 1 << (heldBits -= bits);
      samples[i] = Math.floor(held / below);
      held -= samples[i] * below;
    }
  }
  return samples;
}

async function blockSamples(directory: Directory, stored: Uint8Array, rows: number, layout: Layout): Promise<Samples> {
  const { bits, Type, blockWidth, interleaved, rowBytes } = layout;
  if (![8, 16, 32, 64].includes(bits)) return unpacked(stored, rows, layout);
  const predictor = directory.number(Tag.Predictor, 1);
  // The floating-point predictor has a byte order of its own.
  const isSwapped = !directory.isLittleEndian && bits > 8 && predictor !== 3;
  let bytes = stored.subarray(0, rows * rowBytes);
  if (isSwapped || bytes.byteOffset % (bits / 8) !== 0) bytes = new Uint8Array(bytes);
  if (isSwapped) Buffer.from(bytes.buffer)[`swap${bits as 16 | 32 | 64}`]();
  if (predictor > 1 && directory.number(Tag.Compression, Compression.None) !== Compression.None)
    bytes = await withoutPredictor(bytes, { predictor, bits, width: blockWidth, interleaved });
  return new Type(bytes.buffer, bytes.byteOffset, rows * blockWidth * interleaved);
}

function copyRow(from: Samples, at: number, step: number, to: Samples, place: number, length: number): void {
  if (step === 1) to.set(from.subarray(at, at + length), place);
  else for (const end = place + length; place < end; at += step) to[place++] = from[at];
}

/** One band for each sample, not yet turned. A block that the file leaves out is filled with `absent`. */
export async function storedBands(job: Job, directory: Directory, absent: number): Promise<Samples[]> {
  const [width, height, samples] = [Tag.Width, Tag.Height, Tag.Samples].map((tag) => directory.number(tag, 1));
  const blockWidth = directory.number(Tag.TileWidth, width);
  const blockHeight = directory.number(
    Tag.TileHeight,
    Math.min(height, directory.number(Tag.RowsPerStrip, height) || height),
  );
  const interleaved = directory.number(Tag.Planar, 1) === 2 ? 1 : samples;
  const [bits, Type] = [directory.number(Tag.Bits, 1), sampleType(directory)];
  const layout = { bits, Type, blockWidth, interleaved, rowBytes: Math.ceil((blockWidth * interleaved * bits) / 8) };
  const [across, down] = [Math.ceil(width / blockWidth), Math.ceil(height / blockHeight)];
  const blocks = directory.blocks();
  const needed = (across * down * samples) / interleaved;
  if (!(blocks.length >= needed))
    throw damagedImage('The image is damaged: some of its strips or tiles are not listed');

  const bands = Array.from({ length: samples }, () => new Type(width * height));
  for (const [i, { bytes, isWhole }] of blocks.slice(0, needed).entries()) {
    job.report({ stage: 'Reading the image', fraction: i / needed });
    const [left, top] = [(i % across) * blockWidth, (Math.floor(i / across) % down) * blockHeight];
    const rows = Math.min(blockHeight, height - top);
    const isAbsent = bytes.length === 0 && isWhole;
    const stored = isAbsent ? null : await decompressed(directory, bytes, blockHeight * layout.rowBytes);
    if (stored && stored.length < rows * layout.rowBytes) throw isWhole ? spoilt() : cutShort();
    const block = stored
      ? await blockSamples(directory, stored, rows, layout)
      : new Type(rows * blockWidth * interleaved).fill(absent);
    const first = Math.floor(i / (across * down));
    for (let y = 0; y < rows; y++) {
      await job.pause();
      for (let k = 0; k < interleaved; k++)
        copyRow(
          block,
          y * blockWidth * interleaved + k,
          interleaved,
          bands[first + k],
          (top + y) * width + left,
          Math.min(blockWidth, width - left),
        );
    }
  }
  return bands;
}

export const spoilt = (): InputError => damagedImage('The image is damaged: its compressed pixels cannot be decoded');
