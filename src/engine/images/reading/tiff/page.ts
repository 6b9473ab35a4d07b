// A page of a TIFF. Pictures go through libvips, which knows their colours. Measurements are read as they are stored.
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { checkLimit } from '@shared/limits';
import { fact } from '@shared/note';
import { checkBands, type Samples } from '../../raster';
import { checkPage, damagedImage, usualBandNames, type Decoded } from '../decoded';
import { transposedSize } from '../resolution';
import { isTransposed, uprightBands, uprightSize, type Stored } from '../upright';
import { vipsSamples } from '../vips-page';
import { Compression } from './compression';
import { haveOneSize, isGeographic, tiffContents, tiffPixelSize } from './contents';
import type { Description } from './description';
import { cutShort, Tag, type Directory } from './directory';
import { spoilt, storedBands } from './samples';

enum Photometric {
  WhiteIsZero = 0,
  BlackIsZero = 1,
  Rgb = 2,
  Palette = 3,
}

const [PREMULTIPLIED, ALPHA] = [1, 2];
const [UNSIGNED, FLOAT] = [1, 3];
/** The fax codes, JPEG and WebP. */
const PICTURE_COMPRESSIONS = [2, 3, 4, 7, 50001];
const OTHER_COMPRESSIONS: Partial<Record<number, string>> = {
  6: 'old-style JPEG',
  33003: 'JPEG 2000',
  33005: 'JPEG 2000',
  34712: 'JPEG 2000',
  34925: 'LZMA',
  50002: 'JPEG XL',
  52546: 'JPEG XL',
};

interface Channel {
  bands: Samples[];
  alpha: Samples | null;
  isRgb: boolean;
}

function needsViewer(directory: Directory, { isImageJ }: Description): boolean {
  const compression = directory.number(Tag.Compression, Compression.None);
  if (PICTURE_COMPRESSIONS.includes(compression)) return true;
  if (!(compression in Compression)) {
    const name = OTHER_COMPRESSIONS[compression] ?? `method ${compression}`;
    throw new InputError(
      'unreadable',
      `This TIFF's compression is ${name}, which Sfumato cannot decode. Save it with LZW, Deflate or no compression.`,
    );
  }
  const [photometric, bits, format] = [Tag.Photometric, Tag.Bits, Tag.SampleFormat].map((tag) =>
    directory.number(tag, 1),
  );
  // In ImageJ and on a map, a palette is only a way to show the values.
  const isLookUp = photometric === Photometric.Palette && (isImageJ || isGeographic(directory));
  const hasOtherColors = photometric > Photometric.Rgb && !isLookUp;
  if (compression === Compression.Zstd || compression === Compression.Lerc) {
    if (!hasOtherColors) return false;
    throw new InputError(
      'unreadable',
      'Sfumato decodes ZSTD and LERC compression only in grey, RGB and multi-band TIFFs. Save this one with LZW or Deflate.',
    );
  }
  const extras = directory.numbers(Tag.ExtraSamples);
  const hasProfile =
    photometric === Photometric.Rgb &&
    directory.fields.has(Tag.Profile) &&
    directory.number(Tag.Samples, 1) === 3 + Number(extras[0] > 0);
  const isPlain = format === UNSIGNED && (bits === 8 || bits === 16);
  return (
    hasOtherColors ||
    (isPlain && (hasProfile || extras.includes(PREMULTIPLIED))) ||
    ([1, 2, 4].includes(bits) && !isLookUp) ||
    (format === FLOAT && bits === 16) ||
    directory.number(Tag.FillOrder, 1) !== 1
  );
}

/** GDAL calls the fourth band of any 8-bit image alpha, so aerial photos often hold near infrared under that name. */
function isMostlyPartial(band: Samples): boolean {
  let partial = 0;
  for (let i = 0; i < band.length; i++) if (band[i] > 0 && band[i] !== 255 && band[i] !== 65535) partial++;
  return 2 * partial > band.length;
}

async function readChannel(
  job: Job,
  directory: Directory,
  description: Description,
  stored: Stored,
  noData: number | null,
): Promise<Channel> {
  const photometric = directory.number(Tag.Photometric, Photometric.BlackIsZero);
  const isViewed = needsViewer(directory, description);
  let bands: Samples[] = [];
  if (isViewed) {
    if (directory.blocks().some(({ isWhole }) => !isWhole)) throw cutShort();
    const samples = await vipsSamples(directory.file, directory.index).catch((error: unknown) => {
      throw error instanceof InputError && error.code === 'damaged' ? spoilt() : error;
    });
    bands = await uprightBands(job, samples, stored);
  } else {
    for (const band of await storedBands(job, directory, noData ?? 0))
      bands.push(...(await uprightBands(job, band, stored)));
    const top = 2 ** directory.number(Tag.Bits, 1) - 1;
    const isNegative =
      photometric === Photometric.WhiteIsZero && directory.number(Tag.SampleFormat, UNSIGNED) === UNSIGNED;
    if (isNegative && !description.isImageJ) bands[0] = bands[0].map((level) => top - level);
  }
  const extras = directory.numbers(Tag.ExtraSamples);
  const extra = extras.findIndex((kind) => kind === PREMULTIPLIED || kind === ALPHA);
  const place = bands.length - extras.length + extra;
  const hasAlpha = extra >= 0 && place > 0 && !(isGeographic(directory) && isMostlyPartial(bands[place]));
  const alpha = hasAlpha ? bands.splice(place, 1)[0] : null;
  return {
    bands,
    alpha,
    isRgb: bands.length > 2 && (isViewed ? photometric >= Photometric.Rgb : photometric === Photometric.Rgb),
  };
}

function calibrated(band: Samples, { offset, factor }: NonNullable<Description['line']>): Samples {
  const values = offset === -32768 && factor === 1 ? new Int16Array(band.length) : new Float32Array(band.length);
  for (let i = 0; i < band.length; i++) values[i] = offset + factor * band[i];
  return values;
}

function noDataOf(directory: Directory): number | null {
  const value = parseFloat(directory.text(Tag.NoData));
  return Number.isFinite(value) ? value : null;
}

export async function tiffPage(job: Job, bytes: Uint8Array, page: number): Promise<Decoded> {
  const { pages, description } = tiffContents(bytes);
  checkPage(page, pages.length);
  const { channels, mask } = pages[page - 1];
  const [first] = channels;
  const stored = {
    width: first.number(Tag.Width, 0),
    height: first.number(Tag.Height, 0),
    orientation: first.number(Tag.Orientation, 1),
  };
  const [pixels, bits, samples] = [
    stored.width * stored.height,
    first.number(Tag.Bits, 1),
    first.number(Tag.Samples, 1),
  ];
  if (pixels * bits * samples === 0) throw damagedImage('The image is damaged: it states no size');
  if (!channels.every((other) => haveOneSize(first, other)))
    throw damagedImage('The image is damaged: its channels differ in size');
  checkLimit('pixels', pixels);
  checkBands(samples * channels.length, pixels * samples * channels.length * Math.ceil(bits / 8));

  const noData = noDataOf(first);
  const read: Channel[] = [];
  for (const channel of channels) read.push(await readChannel(job, channel, description, stored, noData));
  const { line, channelNames } = description;
  const bands = read.flatMap((channel) => channel.bands).map((band) => (line ? calibrated(band, line) : band));
  const isRgb = read.length === 1 && read[0].isRgb;
  const isNamed =
    bands.length > 1 && channelNames.length === bands.length && new Set([...channelNames, '']).size > bands.length;
  const pixelSize = tiffPixelSize(first, description);
  const isProfileLost = isRgb && first.fields.has(Tag.Profile) && !needsViewer(first, description);
  const isWhiteKnown =
    first.number(Tag.SampleFormat, UNSIGNED) === UNSIGNED && bits > 8 && (bits < 16 || first.fields.has(Tag.Profile));
  return {
    ...uprightSize(stored),
    bands,
    isRgb,
    noData,
    bandNames: isNamed ? channelNames : usualBandNames(bands.length, isRgb),
    white: isWhiteKnown ? 2 ** bits - 1 : null,
    alpha: read[0].alpha,
    mask: mask && (await uprightBands(job, (await storedBands(job, mask, 0))[0], stored))[0],
    pixelSize: isTransposed(stored) ? transposedSize(pixelSize) : pixelSize,
    pages: pages.length,
    notes: isProfileLost ? [fact('profile-unused', "The file's colour profile was not applied to its values.")] : [],
  };
}
