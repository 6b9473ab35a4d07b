import type { Job } from '@core/job';
import type { PixelSize } from '@shared/images/pixel-size';
import { pixelKernel } from '../pixel-kernel';
import { PIXELS_AT_ONCE, samplesLike, type Samples } from '../raster';

/** A quarter turn writes down columns, so it goes in bands of rows that stay in the processor's cache. */
const ROWS_AT_ONCE = 32;

export interface Stored {
  width: number;
  height: number;
  /** As in Exif and TIFF, from 1 to 8. */
  orientation: number;
}

const isTransposed = ({ orientation }: Stored): boolean => orientation >= 5 && orientation <= 8;

export const uprightSize = (stored: Stored): { width: number; height: number } =>
  isTransposed(stored)
    ? { width: stored.height, height: stored.width }
    : { width: stored.width, height: stored.height };

export const uprightPixel = (stored: Stored, size: PixelSize | null): PixelSize | null =>
  isTransposed(stored) && size?.height ? { ...size, value: size.height, height: size.value } : size;

/** Where the first stored pixel goes, and how far a step across and a step down move it. */
function placing({ width, height, orientation }: Stored): [first: number, across: number, down: number] {
  const last = width * height - 1;
  const turns: Partial<Record<number, [number, number, number]>> = {
    2: [width - 1, -1, width],
    3: [last, -1, -width],
    4: [last - width + 1, 1, -width],
    5: [0, height, 1],
    6: [height - 1, height, -1],
    7: [last, -height, -1],
    8: [last - height + 1, -height, 1],
  };
  return turns[orientation] ?? [0, 1, width];
}

function copyLine(
  from: Samples,
  at: number,
  step: number,
  to: Samples,
  place: number,
  move: number,
  length: number,
): void {
  for (let i = 0; i < length; i++, at += step, place += move) to[place] = from[at];
}

/** The same for three bands at once, which reads a photo's samples only once. */
function copyLines(
  from: Samples,
  at: number,
  step: number,
  to: Samples[],
  place: number,
  move: number,
  length: number,
): void {
  const red = to[0];
  const green = to[1];
  const blue = to[2];
  for (let i = 0; i < length; i++, at += step, place += move) {
    red[place] = from[at];
    green[place] = from[at + 1];
    blue[place] = from[at + 2];
  }
}

/** The usual photo: three bands of bytes that need no turn. */
async function partBytes(job: Job, samples: Samples, bands: Samples[]): Promise<void> {
  const length = Math.min(PIXELS_AT_ONCE, bands[0].length);
  const { kernel, buffer, addresses } = pixelKernel(3 * length, length, length, length);
  const [interleaved, ...planes] = addresses;
  for (let from = 0; from < bands[0].length; from += length) {
    await job.pause();
    const pixels = Math.min(length, bands[0].length - from);
    new Uint8Array(buffer, interleaved).set(samples.subarray(3 * from, 3 * (from + pixels)));
    kernel.partBands(interleaved, planes[0], planes[1], planes[2], pixels);
    bands.forEach((band, k) => band.set(new Uint8Array(buffer, planes[k], pixels), from));
  }
}

/** Parts interleaved samples into bands, and turns them upright on the way. */
export async function uprightBands(job: Job, samples: Samples, stored: Stored): Promise<Samples[]> {
  const { width, height } = stored;
  const count = samples.length / (width * height);
  const [first, across, down] = placing(stored);
  if (count === 1 && first === 0 && across === 1) return [samples];
  const bands = Array.from({ length: count }, () => samplesLike(samples, width * height));
  if (count === 3 && first === 0 && across === 1 && samples instanceof Uint8Array) {
    await partBytes(job, samples, bands);
    return bands;
  }
  const copy = (at: number, step: number, place: number, move: number, length: number): void => {
    if (count === 3) copyLines(samples, at, step, bands, place, move, length);
    else for (let k = 0; k < count; k++) copyLine(samples, at + k, step, bands[k], place, move, length);
  };
  for (let top = 0; top < height; top += ROWS_AT_ONCE) {
    await job.pause();
    const [rows, at, place] = [Math.min(ROWS_AT_ONCE, height - top), top * width * count, first + top * down];
    if (isTransposed(stored))
      for (let x = 0; x < width; x++) copy(at + x * count, width * count, place + x * across, down, rows);
    else for (let y = 0; y < rows; y++) copy(at + y * width * count, count, place + y * down, across, width);
  }
  return bands;
}
