import type { PixelSize, Unit } from '@shared/images/pixel-size';
import { fact, type Note } from '@shared/note';

/** Dots per inch that programs and screens write when they know nothing of the scene. */
const DEFAULT_DPI = [1, 2.54, 25.4, 72, 96, 100, 120, 144, 192];
/** A camera states a size for printing. Only a microscope's software goes above this. */
const MAX_PRINT_DPI = 2400;
/** Photos keep such a size through any number of edits, long after the camera's name is gone. */
const MAX_PHOTO_DPI = 360;

/** What made a file, as far as can be told. A JPEG that names no camera is most likely a photo still. */
export type Origin = 'camera' | 'photo' | 'unknown';

/** Files hold the reciprocal as a fraction, whose last digits mean nothing. */
const tidy = (length: number): number => Number(length.toPrecision(7));

export function pixelSizeOf(width: number, height: number, unit: Unit): PixelSize | null {
  if (![width, height].every((length) => length > 1e-30 && length < 1e30)) return null;
  return { value: tidy(width), unit, ...(Math.abs(height / width - 1) > 1e-5 && { height: tidy(height) }) };
}

/** The pixel size that a resolution stands for, or null if it is no calibration. */
export function calibrationFrom(acrossDpi: number, downDpi: number, origin: Origin): PixelSize | null {
  // PNG counts whole pixels to the metre and JPEG to the centimetre, so 72 dpi can come back as 71.1.
  const isDefault = DEFAULT_DPI.some((dpi) => Math.abs(acrossDpi / dpi - 1) < 0.015);
  if (isDefault || acrossDpi <= { camera: MAX_PRINT_DPI, photo: MAX_PHOTO_DPI, unknown: 0 }[origin]) return null;
  const [perInch, unit]: [number, Unit] = acrossDpi > MAX_PRINT_DPI ? [25400, 'um'] : [25.4, 'mm'];
  return pixelSizeOf(perInch / acrossDpi, perInch / downDpi, unit);
}

export const transposedSize = (size: PixelSize | null): PixelSize | null =>
  size?.height ? { ...size, value: size.height, height: size.value } : size;

/** A round resolution is a scanner's, or else only a size for printing. The file does not say which. */
export function resolutionNotes(size: PixelSize | null): Note[] {
  const dpi = size?.unit === 'mm' ? 25.4 / size.value : NaN;
  const round = 10 * Math.round(dpi / 10);
  const message = `The file states ${round} dpi, which sets the pixel size unless you give one. That is right for a scan, and means nothing for a photo.`;
  return Math.abs(dpi - round) < 0.5 && round > 0 ? [fact('scan-resolution', message)] : [];
}
