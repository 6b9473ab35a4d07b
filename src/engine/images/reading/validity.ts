// Which pixels hold data.
import type { Job } from '@core/job';
import { fact, type Note } from '@shared/note';
import { counted } from '@shared/wording/format';
import { extremesOf } from '../levels';
import { isFloat, type Samples } from '../raster';
import type { Decoded } from './decoded';

/** A pixel under this share of the image's highest opacity is all but invisible. */
const MIN_OPACITY = 1 / 8;
/** The ends of the floating-point range, and netCDF's fill value, are never measurements. */
const MAX_MEASUREMENT = 9.9e36;
/** What programs write for "no data", often without saying so in the file. */
const CUSTOMARY_CODES = [-999, -9999, -99999, -32767, -32768, -2147483647, -2147483648];

/** Clears the pixels that are still valid and pass the test, and counts them. */
function leaveOut(valid: Uint8Array, test: (pixel: number) => boolean): number {
  let cleared = 0;
  for (let pixel = 0; pixel < valid.length; pixel++) {
    if (!valid[pixel] || !test(pixel)) continue;
    valid[pixel] = 0;
    cleared++;
  }
  return cleared;
}

/** A code that is the band's lowest value, and further below the rest than they are wide. */
function unstatedCode(band: Samples, valid: Uint8Array): number | null {
  const { min } = extremesOf(band, valid);
  if (!CUSTOMARY_CODES.includes(min)) return null;
  const rest = extremesOf(band, valid, min);
  return rest.min - min > rest.max - rest.min && rest.min <= rest.max ? min : null;
}

async function leaveOutEmpty(
  job: Job,
  valid: Uint8Array,
  bands: Samples[],
  { noData, mask }: Decoded,
): Promise<Note[]> {
  let empty = mask ? leaveOut(valid, (pixel) => mask[pixel] === 0) : 0;
  const codes = new Set<number>();
  // A picture can be 0 or 255 in one band by right, so those codes count only when every band has them.
  const isOrdinary = (noData === 0 || noData === 255) && !isFloat(bands[0]);
  if (isOrdinary) empty += leaveOut(valid, (pixel) => bands.every((band) => band[pixel] === noData));
  for (const band of bands) {
    await job.pause();
    if (isFloat(band)) empty += leaveOut(valid, (pixel) => !(Math.abs(band[pixel]) < MAX_MEASUREMENT));
    const code = isOrdinary ? null : noData === null ? unstatedCode(band, valid) : noData;
    if (code === null) continue;
    const stored = band instanceof Float32Array ? Math.fround(code) : code;
    empty += leaveOut(valid, (pixel) => band[pixel] === stored);
    if (noData === null) codes.add(code);
  }
  const guess =
    codes.size > 0
      ? ` The value ${[...codes].join(' or ')} lies far below the rest, and was taken to mean no data.`
      : '';
  const message = `${counted(empty, 'pixel')} with no data ${empty === 1 ? 'was' : 'were'} left out.${guess}`;
  return empty > 0 ? [{ code: 'no-data', kind: guess ? 'change' : 'fact', message }] : [];
}

function leaveOutFaint(valid: Uint8Array, alpha: Samples): Note[] {
  const floor = MIN_OPACITY * extremesOf(alpha, null).max;
  leaveOut(valid, (pixel) => !(alpha[pixel] > 0));
  const faint = leaveOut(valid, (pixel) => alpha[pixel] < floor);
  return faint > 0
    ? [fact('faint-pixels', `${counted(faint, 'almost transparent pixel')} ${faint === 1 ? 'was' : 'were'} left out.`)]
    : [];
}

/** `bands` are those in use. */
export async function validityOf(
  job: Job,
  decoded: Decoded,
  bands: Samples[],
): Promise<{ valid: Uint8Array | null; notes: Note[] }> {
  const { width, height, alpha, mask, noData } = decoded;
  const isUnsigned = bands.every((band) => band instanceof Uint8Array || band instanceof Uint16Array);
  const canBeEmpty = mask !== null || noData !== null || !isUnsigned;
  if (!alpha && !canBeEmpty) return { valid: null, notes: [] };
  const valid = new Uint8Array(width * height).fill(1);
  const notes = [
    ...(alpha ? leaveOutFaint(valid, alpha) : []),
    ...(canBeEmpty ? await leaveOutEmpty(job, valid, bands, decoded) : []),
  ];
  return { valid: valid.includes(0) ? valid : null, notes };
}
