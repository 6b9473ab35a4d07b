// What a TIFF's directories amount to: its pages, their channels and their calibration.
import { unitNamed } from '@shared/images/pixel-size';
import { oncePer } from '@core/once-per';
import { calibrationFrom, calibrationIn, type Calibration } from '../resolution';
import { aperioPlanes, plainPlane, shapedPlanes, stackPlanes, writerOf, type Plane, type Writer } from './description';
import { Directory, directoriesOf, fieldsAt, haveOneSize, Tag } from './directory';
import { groundSize, isGeographic } from './geo';
import { imageJOf, type ImageJ } from './imagej';
import { omePlanes } from './ome';

export interface TiffContents {
  all: Directory[];
  /** Those that are no thumbnail, overview or mask. */
  full: Directory[];
  description: string;
  writer: Writer | null;
  imageJ: ImageJ | null;
  pages: (Plane & { mask: Directory | null })[];
}

const [REDUCED, MASK] = [1, 4];
/** The exposure time, the f-number and the focal length. */
const CAMERA_TAGS = [33434, 33437, 37386];
/** A thumbnail that leads a file states these for the image under it. */
const INHERITED_TAGS = [Tag.Orientation, Tag.Exif, Tag.Profile];

const kindOf = (directory: Directory): number => directory.number(Tag.SubfileType, 0) & (REDUCED | MASK);

export const isMaskOf = (mask: Directory, image: Directory): boolean =>
  kindOf(mask) === MASK && haveOneSize(mask, image);

function subDirectories(parent: Directory): Directory[] {
  const inherited = [...parent.fields].filter(([tag]) => INHERITED_TAGS.includes(tag));
  return [...new Set(parent.numbers(Tag.SubDirectories))].map((offset) => {
    const fields = new Map([...inherited, ...fieldsAt(parent.file, offset).fields]);
    return new Directory(parent.file, parent.index, offset, fields);
  });
}

function fullAmong(all: Directory[]): Directory[] {
  const isFull = (directory: Directory): boolean => kindOf(directory) === 0;
  const full = (all.some(isFull) ? all : all.flatMap(subDirectories)).filter(isFull);
  return full.length > 0 ? full : [all[0]];
}

/** An image's mask comes before the next page, and may come after the image's overviews. */
function maskOf(image: Directory, all: Directory[]): Directory | null {
  for (let at = image.index + 1; at < all.length && kindOf(all[at]) !== 0; at++)
    if (isMaskOf(all[at], image)) return all[at];
  return null;
}

function planesOf({ all, full, description, writer, imageJ }: Omit<TiffContents, 'pages'>): Plane[] {
  if (imageJ) return stackPlanes(full, imageJ.images, imageJ.channels, 1);
  if (writer === 'ome') return omePlanes(description, all, full);
  if (writer === 'aperio') return aperioPlanes(description, full);
  return writer === 'tifffile' ? shapedPlanes(full) : full.map((directory) => plainPlane(directory));
}

/** Kept with the file, or running every page of a stack would read every directory for each. */
export const tiffContents = oncePer((file: Uint8Array): TiffContents => {
  const all = directoriesOf(file);
  const full = fullAmong(all);
  const description = full[0].text(Tag.Description) || all[0].text(Tag.Description);
  const writer = writerOf(description);
  const described = { all, full, description, writer, imageJ: writer === 'imagej' ? imageJOf(description) : null };
  const pages = planesOf(described).map((plane) => ({ ...plane, mask: maskOf(plane.channels[0], all) }));
  return { ...described, pages };
});

export function isFromCamera(directory: Directory): boolean {
  const offset = directory.number(Tag.Exif, 0);
  try {
    return offset > 0 && CAMERA_TAGS.some((tag) => fieldsAt(directory.file, offset).fields.has(tag));
  } catch {
    // Editors often copy the offset without what it points to.
    return false;
  }
}

/** From the resolution fields, whose `units` ImageJ names in its description. */
export function resolutionOf(directory: Directory, units: [string, string] | null): Calibration {
  const across = directory.number(Tag.XResolution, 0);
  const down = directory.number(Tag.YResolution, across);
  // ImageJ passes on a default resolution in inches as if it were its own.
  if (units && unitNamed(units[0]) !== 'in') {
    const named = calibrationIn([1 / across, units[0]], [1 / down, units[1]]);
    if (named) return named;
  }
  const isInInches = units && unitNamed(units[0]) === 'in';
  const perInch = isInInches ? 1 : [0, 0, 1, 2.54].at(directory.number(Tag.ResolutionUnit, 2));
  const origin = isFromCamera(directory) ? 'camera' : 'unknown';
  return { pixelSize: perInch ? calibrationFrom(perInch * across, perInch * down, origin) : null, notes: [] };
}

/** As stored, before any turn. */
export const calibrationOf = ({ calibration, channels: [first] }: Plane, { imageJ }: TiffContents): Calibration =>
  calibration ?? (isGeographic(first) ? groundSize(first) : resolutionOf(first, imageJ?.units ?? null));
