import { gunzipSync } from 'node:zlib';
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { checkLimit, LIMITS } from '@shared/limits';
import type { Reading } from '@shared/settings/reading';
import { kindOf, type FileKind } from '../../files/kind';
import type { Grid } from './grid';
import { textGrid } from './text-grid';
import { openOds } from './workbook/ods';
import { chosenSheet } from './workbook/sheets';

function gunzipped(bytes: Uint8Array): Uint8Array {
  try {
    return gunzipSync(bytes, { maxOutputLength: LIMITS.fileBytes });
  } catch (error) {
    if (error instanceof RangeError) checkLimit('fileBytes', LIMITS.fileBytes + 1);
    throw new InputError(
      'damaged',
      'This gzip file is damaged or cut short, and cannot be unpacked. Try another copy of it.',
    );
  }
}

/** A file's own bytes, or what it holds if it is packed with gzip. */
export function unpacked(bytes: Uint8Array): { bytes: Uint8Array; kind: FileKind } {
  const kind = kindOf(bytes);
  if (kind !== 'gzip') return { bytes, kind };
  const inner = gunzipped(bytes);
  const innerKind = kindOf(inner);
  if (innerKind !== 'gzip' && innerKind !== 'image') return { bytes: inner, kind: innerKind };
  throw new InputError('unreadable', 'This gzip file holds an image or another archive. Unpack it first.');
}

export async function openGrid(job: Job, file: Uint8Array, reading: Reading): Promise<Grid> {
  const { bytes, kind } = unpacked(file);
  if (kind === 'parquet') return (await import('./parquet')).parquetGrid(job, bytes);
  if (kind !== 'workbook' && kind !== 'ods') return textGrid(bytes, reading);
  return chosenSheet(
    kind === 'ods' ? openOds(bytes) : (await import('./workbook/xlsx')).openXlsx(bytes, reading),
    reading,
  );
}
