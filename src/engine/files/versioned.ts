import { InputError } from '@core/input-error';
import type { z } from '@shared/zod';

export interface Format<T> {
  /** What the user calls such a file. */
  noun: string;
  format: string;
  version: number;
  schema: z.ZodType<T>;
}

export const damaged = (noun: string, detail: string): InputError =>
  new InputError('damaged', `This ${noun} is damaged (${detail}), and was left as it is. Try another copy of it.`);

/** Reads one of our JSON formats, telling a foreign file from a newer one from a damaged one. */
export function parseVersioned<T>(bytes: Uint8Array, { noun, format, version, schema }: Format<T>): T {
  let value: Partial<Record<string, unknown>> | null;
  try {
    value = JSON.parse(new TextDecoder().decode(bytes)) as typeof value;
  } catch {
    throw new InputError('damaged', `This is not a Sfumato ${noun}, or it is damaged: it cannot be read as JSON.`);
  }
  if (value?.format !== format) throw new InputError('unreadable', `This is not a Sfumato ${noun}.`);
  if (typeof value.version === 'number' && value.version > version) {
    throw new InputError(
      'newer-version',
      `This ${noun} was saved by a newer Sfumato (format ${value.version}; this one reads up to ${version}). Update Sfumato to open it.`,
    );
  }
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw damaged(noun, path.length ? `at ${path.join('.')}` : message);
}
