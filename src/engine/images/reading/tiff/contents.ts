// What a TIFF's directories amount to: its pages, their channels and their calibration.
import { range } from '@core/arrays';
import type { PixelSize, Unit } from '@shared/images/pixel-size';
import { calibrationFrom, pixelSizeOf } from '../resolution';
import { descriptionOf, type Description } from './description';
import { directoriesOf, fieldsAt, Tag, type Directory } from './directory';

export interface TiffPage {
  channels: Directory[];
  mask: Directory | null;
}

export interface TiffContents {
  pages: TiffPage[];
  description: Description;
}

const [REDUCED, MASK] = [1, 4];
const [MODEL_TYPE, PROJECTION, LINEAR_UNIT] = [1024, 3072, 3076];
const [PROJECTED, WEB_MERCATOR, METRE] = [1, 3857, 9001];
const GEO_UNITS: Partial<Record<number, [Unit, number]>> = {
  [METRE]: ['m', 1],
  9002: ['ft', 1],
  9003: ['ft', 1.000002],
};
/** The exposure time, the f-number and the focal length. */
const CAMERA_TAGS = [33434, 33437, 37386];

const kindOf = (directory: Directory | undefined): number =>
  (directory?.number(Tag.SubfileType, 0) ?? 0) & (REDUCED | MASK);

export const haveOneSize = (a: Directory, b: Directory): boolean =>
  [Tag.Width, Tag.Height].every((tag) => a.number(tag, 0) === b.number(tag, 0));

const known = new WeakMap<Uint8Array, TiffContents>();

/** Kept with the file, or running every page of a stack would read every directory for each. */
export function tiffContents(file: Uint8Array): TiffContents {
  const contents = known.get(file) ?? readContents(file);
  known.set(file, contents);
  return contents;
}

function readContents(file: Uint8Array): TiffContents {
  const all = directoriesOf(file);
  const full = all.some((directory) => kindOf(directory) === 0)
    ? all.filter((directory) => kindOf(directory) === 0)
    : [all[0]];
  const description = descriptionOf(full[0].text(Tag.Description), full[0].number(Tag.Samples, 1));
  const { channels, channelStep } = description;
  const isSound = [channels, channelStep, full.length / (channels * channelStep)].every(
    (n) => Number.isInteger(n) && n > 0,
  );
  const [count, step] = isSound ? [channels, channelStep] : [1, 1];
  const pages = range(full.length / count).map((page) => {
    const first = Math.floor(page / step) * step * count + (page % step);
    const after = all.at(full[first].index + 1);
    return {
      channels: range(count).map((k) => full[first + k * step]),
      mask: after && kindOf(after) === MASK && haveOneSize(after, full[first]) ? after : null,
    };
  });
  return { pages, description };
}

/** Degrees and Web Mercator's metres cover different ground from place to place, so they are no calibration. */
function groundSize(directory: Directory): PixelSize | null {
  const numbers = directory.numbers(Tag.GeoKeys);
  const keys = new Map(range(Math.floor(numbers.length / 4)).map((i) => [numbers[4 * i], numbers[4 * i + 3]]));
  const projection = keys.get(PROJECTION) ?? 0;
  const isUtm = projection > 32600 && projection <= 32760;
  const units = GEO_UNITS[keys.get(LINEAR_UNIT) ?? (isUtm ? METRE : 0)];
  if (!units || (keys.get(MODEL_TYPE) ?? PROJECTED) !== PROJECTED || projection === WEB_MERCATOR) return null;
  const matrix = directory.numbers(Tag.GeoTransformation);
  const [width, height] =
    matrix.length > 0 ? [0, 1].map((k) => Math.hypot(matrix[k], matrix[4 + k])) : directory.numbers(Tag.GeoPixelScale);
  return pixelSizeOf(units[1] * Math.abs(width), units[1] * Math.abs(height), units[0]);
}

export function isFromCamera(directory: Directory): boolean {
  const offset = directory.number(Tag.Exif, 0);
  try {
    return offset > 0 && CAMERA_TAGS.some((tag) => fieldsAt(directory.file, offset).fields.has(tag));
  } catch {
    // Editors often copy the offset without what it points to.
    return false;
  }
}

export const isGeographic = ({ fields }: Directory): boolean =>
  [Tag.GeoKeys, Tag.GeoPixelScale, Tag.GeoTransformation].some((tag) => fields.has(tag));

/** As stored, before any turn. */
export function tiffPixelSize(directory: Directory, { pixelSize, resolutionUnit }: Description): PixelSize | null {
  if (pixelSize) return pixelSize;
  if (isGeographic(directory)) return groundSize(directory);
  const across = directory.number(Tag.XResolution, 0);
  const down = directory.number(Tag.YResolution, across);
  // ImageJ passes on a default resolution in inches as if it were its own.
  if (resolutionUnit && resolutionUnit !== 'in') return pixelSizeOf(1 / across, 1 / down, resolutionUnit);
  const perInch = resolutionUnit ? 1 : [0, 0, 1, 2.54].at(directory.number(Tag.ResolutionUnit, 2));
  return perInch
    ? calibrationFrom(perInch * across, perInch * down, isFromCamera(directory) ? 'camera' : 'unknown')
    : null;
}
