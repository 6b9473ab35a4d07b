import { InputError } from '@core/input-error';
import type { PixelSize } from '@shared/images/pixel-size';
import type { Note } from '@shared/note';
import { count } from '@shared/wording/format';

export type Samples =
  Uint8Array | Int8Array | Uint16Array | Int16Array | Uint32Array | Int32Array | Float32Array | Float64Array;

export type SamplesType = new (length: number) => Samples;

/** What is known of an image beside its pixels. */
export interface RasterFacts {
  width: number;
  height: number;
  /** One for each band that is in use. */
  bandNames: string[];
  /** For a colour picture, whose bands are red, green and blue, the level of white. Otherwise null. */
  white: number | null;
  /** Opacity from 0 to 255. It is only for showing: the mask says which pixels count. */
  alpha: Uint8Array | null;
  pixelSize: PixelSize | null;
  /** All that the file has to choose from. */
  contents: { pages: number; bandNames: string[] };
  notes: Note[];
}

/** One page of an image, upright, in the file's own values. */
export interface Raster extends RasterFacts {
  /** Each has a value for every pixel, row by row. */
  bands: Samples[];
  /** 0 for a pixel that is transparent or holds no data. Null if there are none. */
  valid: Uint8Array | null;
}

export const PIXELS_AT_ONCE = 2 ** 18;

const MAX_BANDS = 512;
const MAX_RASTER_BYTES = 1_600_000_000;

export const samplesLike = (like: Samples, length: number): Samples => new (like.constructor as SamplesType)(length);

export const isFloat = (samples: Samples): boolean =>
  samples instanceof Float32Array || samples instanceof Float64Array;

/** Such as "uint16". */
export const typeOf = (samples: Samples): string => samples.constructor.name.replace('Array', '').toLowerCase();

export function pickSamples(samples: Samples, places: ArrayLike<number>): Samples {
  const picked = samplesLike(samples, places.length);
  for (let i = 0; i < places.length; i++) picked[i] = samples[places[i]];
  return picked;
}

/** Call before the memory is taken. */
export function checkBands(bands: number, bytes: number): void {
  if (bands > MAX_BANDS)
    throw new InputError('too-large', `The image has ${count(bands)} bands, and the limit is ${MAX_BANDS}.`);
  if (bytes > MAX_RASTER_BYTES) {
    throw new InputError(
      'too-large',
      `The image's bands hold ${count(bytes)} bytes, and the limit is ${count(MAX_RASTER_BYTES)}. Open a smaller part of it.`,
    );
  }
}
