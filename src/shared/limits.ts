import { InputError } from '@core/input-error';
import { count } from './wording/format';

export const LIMITS = {
  fileBytes: 1_500_000_000,
  workbookBytes: 500_000_000,
  projectBytes: 1_800_000_000,
  modelBytes: 100_000_000,
  rows: 20_000_000,
  columns: 10_000,
  cells: 200_000_000,
  pixels: 200_000_000,
};

const UNITS: Record<keyof typeof LIMITS, string> = {
  fileBytes: 'bytes',
  workbookBytes: 'bytes when unpacked',
  projectBytes: 'bytes when unpacked',
  modelBytes: 'bytes',
  rows: 'rows',
  columns: 'columns',
  cells: 'cells',
  pixels: 'pixels',
};

/** Call before the memory is taken. */
export function checkLimit(limit: keyof typeof LIMITS, found: number): void {
  if (found <= LIMITS[limit]) return;
  throw new InputError(
    'too-large',
    `The file has ${count(found)} ${UNITS[limit]}, and the limit is ${count(LIMITS[limit])}. Open a smaller part of it.`,
  );
}
