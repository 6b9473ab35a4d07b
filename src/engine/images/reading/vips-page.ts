// Pictures as a viewer shows them, decoded by libvips.
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import type { PixelSize } from '@shared/images/pixel-size';
import { checkLimit } from '@shared/limits';
import { chunkNamed } from '../png';
import type { Samples } from '../raster';
import { has, withImages, type Image, type Library, type Own } from '../vips';
import { checkPage, damagedImage, usualBandNames, type Decoded } from './decoded';
import { calibrationFrom } from './resolution';
import { uprightBands, uprightPixel, uprightSize, type Stored } from './upright';

/** libjpeg only warns of these, and fills in the pixels that it lacks. */
const LOST_PIXELS = /premature end|bad Huffman|bad arithmetic|instead of RST/i;
const CAMERA_FIELDS = ['exif-ifd2-ExposureTime', 'exif-ifd2-FNumber', 'exif-ifd2-FocalLength'];

export const isJpeg = (bytes: Uint8Array): boolean => bytes[0] === 0xff;

/** A JPEG with a gain map would go to another loader, and give other pixels than the same JPEG without. */
const load = ({ Image }: Library, bytes: Uint8Array, options: object): Image =>
  isJpeg(bytes) ? Image.jpegloadBuffer(bytes, options) : Image.newFromBuffer(bytes, '', options);

/** Profiles, CMYK and Lab become sRGB. */
export function inViewerColors(image: Image, own: Own): Image {
  const { interpretation, format, bands } = image;
  if (['lab', 'labs', 'labq', 'scrgb', 'xyz'].includes(interpretation) && bands > 2)
    return own(image.colourspace('srgb'));
  if (interpretation !== 'cmyk' && !(bands > 2 && has(image, 'icc-profile-data'))) return image;
  const inputProfile = interpretation === 'cmyk' ? 'cmyk' : 'srgb';
  return own(
    image.iccTransform('srgb', { embedded: true, input_profile: inputProfile, depth: format === 'ushort' ? 16 : 8 }),
  );
}

interface Header extends Stored {
  pages: number;
  /** The pixel size that the resolution would stand for if it had a unit. */
  resolution: PixelSize | null;
  pixelSize: PixelSize | null;
  hasProfile: boolean;
}

/** Whether the resolution has no unit, and only gives the pixels' shape. libvips passes it on all the same. */
function isAspectRatio(image: Image, bytes: Uint8Array): boolean {
  const EXIF_UNIT = 'exif-ifd0-ResolutionUnit';
  if (has(image, 'exif-data') && has(image, EXIF_UNIT) && image.getString(EXIF_UNIT).startsWith('1 ')) return true;
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const isStated = (across: number, perMillimetre: number): boolean =>
    Math.abs(across / perMillimetre / image.xres - 1) < 1e-6;
  if (isJpeg(bytes))
    return file.toString('latin1', 6, 11) === 'JFIF\0' && file[13] === 0 && isStated(file.readUInt16BE(14), 25.4);
  const stated = chunkNamed(bytes, 'pHYs');
  return stated?.[8] === 0 && isStated(stated.readUInt32BE(), 1);
}

function headerOf(image: Image, bytes: Uint8Array): Header {
  const origin = CAMERA_FIELDS.some((field) => has(image, field)) ? 'camera' : isJpeg(bytes) ? 'photo' : 'unknown';
  const resolution = calibrationFrom(25.4 * image.xres, 25.4 * image.yres, origin);
  return {
    resolution,
    width: image.width,
    height: image.height,
    orientation: has(image, 'orientation') ? image.getInt('orientation') : 1,
    pages: has(image, 'n-pages') ? image.getInt('n-pages') : 1,
    pixelSize: resolution && isAspectRatio(image, bytes) ? null : resolution,
    hasProfile: has(image, 'icc-profile-data'),
  };
}

export const readHeader = (bytes: Uint8Array): Promise<Header> =>
  withImages((library, own) => headerOf(own(load(library, bytes, {})), bytes)).catch(() => {
    throw damagedImage();
  });

const messageOf = (error: unknown): string => String((error as { message: unknown }).message);

export const tellsOfLostPixels = (error: unknown): boolean => LOST_PIXELS.test(messageOf(error));

/** Interleaved and not yet turned. `index` counts from 0. `isFault` is asked when the decoder warns. */
export async function vipsSamples(
  bytes: Uint8Array,
  index: number,
  isFault: ((warning: unknown) => boolean | Promise<boolean>) | null = isJpeg(bytes) ? tellsOfLostPixels : null,
): Promise<Samples> {
  const read = (strictness: string): Promise<Samples> =>
    withImages((library, own) => {
      // Pixels that are read once and in order need no copy of the whole image inside the library.
      const options = { fail_on: strictness, access: 'sequential', ...(index > 0 && { page: index }) };
      return inViewerColors(own(load(library, bytes, options)), own).writeToMemory();
    });
  try {
    if (!isFault) return await read('error');
    return await read('warning').catch(async (error: unknown) => {
      if (await isFault(error)) throw error;
      return read('error');
    });
  } catch (error) {
    throw /out of memory/i.test(messageOf(error))
      ? new InputError('too-large', 'The image is too large to decode. Open a smaller part of it.')
      : damagedImage();
  }
}

/** A page of a PNG, JPEG, WebP or GIF. In these formats, a second or fourth band is always alpha. */
export async function vipsPage(job: Job, bytes: Uint8Array, page: number): Promise<Decoded> {
  const header = await readHeader(bytes);
  checkLimit('pixels', header.width * header.height);
  checkPage(page, header.pages);
  const bands = await uprightBands(job, await vipsSamples(bytes, page - 1), header);
  const alpha = bands.length % 2 === 0 ? (bands.pop() ?? null) : null;
  const isRgb = bands.length === 3;
  return {
    ...uprightSize(header),
    bands,
    stored: bands,
    alpha,
    isRgb,
    bandNames: usualBandNames(bands.length, isRgb),
    white: header.hasProfile && bands[0] instanceof Uint16Array ? 65535 : null,
    mask: null,
    noData: null,
    pixelSize: uprightPixel(header, header.pixelSize),
    pages: header.pages,
    notes: [],
  };
}
