// Pictures as a viewer shows them, decoded by libvips.
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import type { PixelSize } from '@shared/images/pixel-size';
import { checkLimit } from '@shared/limits';
import type { Samples } from '../raster';
import { has, withImages, type Image, type Library, type Own } from '../vips';
import { checkPage, damagedImage, usualBandNames, type Decoded } from './decoded';
import { calibrationFrom, transposedSize } from './resolution';
import { isTransposed, uprightBands, uprightSize, type Stored } from './upright';

/** libjpeg only warns of these, and fills in the pixels that it lacks. */
const LOST_PIXELS = /premature end|bad Huffman|bad arithmetic|instead of RST/i;
const CAMERA_FIELDS = ['exif-ifd2-ExposureTime', 'exif-ifd2-FNumber', 'exif-ifd2-FocalLength'];

const isJpeg = (bytes: Uint8Array): boolean => bytes[0] === 0xff;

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
  pixelSize: PixelSize | null;
  hasProfile: boolean;
}

const headerOf = (image: Image, bytes: Uint8Array): Header => ({
  width: image.width,
  height: image.height,
  orientation: has(image, 'orientation') ? image.getInt('orientation') : 1,
  pages: has(image, 'n-pages') ? image.getInt('n-pages') : 1,
  pixelSize: calibrationFrom(
    25.4 * image.xres,
    25.4 * image.yres,
    CAMERA_FIELDS.some((field) => has(image, field)) ? 'camera' : isJpeg(bytes) ? 'photo' : 'unknown',
  ),
  hasProfile: has(image, 'icc-profile-data'),
});

export const readHeader = (bytes: Uint8Array): Promise<Header> =>
  withImages((library, own) => headerOf(own(load(library, bytes, {})), bytes)).catch(() => {
    throw damagedImage();
  });

/** Interleaved and not yet turned. `index` counts from 0. */
export async function vipsSamples(bytes: Uint8Array, index: number): Promise<Samples> {
  const read = (strictness: string): Promise<Samples> =>
    withImages((library, own) => {
      // Pixels that are read once and in order need no copy of the whole image inside the library.
      const options = { fail_on: strictness, access: 'sequential', ...(index > 0 && { page: index }) };
      return inViewerColors(own(load(library, bytes, options)), own).writeToMemory();
    });
  try {
    if (!isJpeg(bytes)) return await read('error');
    return await read('warning').catch((error: unknown) => {
      if (LOST_PIXELS.test(String((error as { message: unknown }).message))) throw error;
      return read('error');
    });
  } catch (error) {
    const isTooLarge = /out of memory/i.test(String((error as { message: unknown }).message));
    throw isTooLarge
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
    alpha,
    isRgb,
    bandNames: usualBandNames(bands.length, isRgb),
    white: header.hasProfile && bands[0] instanceof Uint16Array ? 65535 : null,
    mask: null,
    noData: null,
    pixelSize: isTransposed(header) ? transposedSize(header.pixelSize) : header.pixelSize,
    pages: header.pages,
    notes: [],
  };
}
