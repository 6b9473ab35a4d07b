import { InputError } from '@core/input-error';
import { checkLimit } from '@shared/limits';
import { fact, type Note } from '@shared/note';
import { withImages, type Image } from './vips';

/** Upright sRGB or grey, a pixel after another, with alpha last if there is any. */
export interface Raster {
  width: number;
  height: number;
  bands: number;
  samples: Uint8Array | Uint16Array;
  notes: Note[];
}

type Own = (image: Image) => Image;

const has = (image: Image, field: string): boolean => image.getTypeof(field) !== 0;

/** Scientific files hold signed or fractional levels with no fixed white. */
function stretched(image: Image, own: Own, notes: Note[]): Image {
  const [min, max] = [image.min(), image.max()];
  notes.push(fact('levels-stretched', `The file's levels, ${min} to ${max}, were spread over 0 to 65535.`));
  const factor = 65535 / (max - min || 1);
  const levels = own(own(image.linear(factor, 0.5 - min * factor)).cast('ushort'));
  return own(levels.copy({ interpretation: image.bands > 2 ? 'rgb16' : 'grey16' }));
}

function inViewerColors(image: Image, own: Own, notes: Note[]): Image {
  const { interpretation, format, bands } = image;
  if (['lab', 'labs', 'labq', 'scrgb', 'xyz'].includes(interpretation) && bands > 2)
    return own(image.colourspace('srgb'));
  if (format !== 'uchar' && format !== 'ushort') return stretched(image, own, notes);
  if (interpretation === 'cmyk' || (bands > 2 && has(image, 'icc-profile-data'))) {
    const inputProfile = interpretation === 'cmyk' ? 'cmyk' : 'srgb';
    return own(
      image.iccTransform('srgb', { embedded: true, input_profile: inputProfile, depth: format === 'ushort' ? 16 : 8 }),
    );
  }
  return image;
}

export function decode(bytes: Uint8Array): Promise<Raster> {
  return withImages((library, own) => {
    try {
      const header = own(library.Image.newFromBuffer(bytes, '', { fail_on: 'truncated' }));
      checkLimit('pixels', header.width * header.height);
      const frames = has(header, 'n-pages') ? header.getInt('n-pages') : 1;
      const notes =
        frames > 1 ? [fact('first-frame', `The file has ${frames} frames or pages, and only the first was used.`)] : [];
      const isTurned = has(header, 'orientation') && header.getInt('orientation') > 1;
      // Pixels that are read once and in order need no copy of the whole image inside the library.
      const isStreamed = !isTurned && ['uchar', 'ushort'].includes(header.format);
      const loaded = isStreamed
        ? own(library.Image.newFromBuffer(bytes, '', { fail_on: 'truncated', access: 'sequential' }))
        : own(header.autorot());
      const image = inViewerColors(loaded, own, notes);
      if (image.bands > 4)
        throw new InputError('unreadable', `The image has ${image.bands} channels. Save it as RGB or grey.`);
      return {
        width: image.width,
        height: image.height,
        bands: image.bands,
        samples: image.writeToMemory() as Raster['samples'],
        notes,
      };
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw new InputError(
        'damaged',
        'The image is damaged or cut short, or is too large to decode. Try another copy of it.',
      );
    }
  });
}
