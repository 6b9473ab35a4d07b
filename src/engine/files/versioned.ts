import { InputError } from '@core/input-error';
import { FORMAT_VERSION } from '@shared/model';
import { z } from '@shared/zod';

/** `noun` is what the user calls such a file. */
export const damaged = (noun: string, detail: string): InputError =>
  new InputError('damaged', `This ${noun} is damaged (${detail}), and was left as it is. Try another copy of it.`);

export function parseJson(bytes: Uint8Array, noun: string): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new InputError('damaged', `This is not a Sfumato ${noun}, or it is damaged: it cannot be read as JSON.`);
  }
}

/** What `parse` gives, with a schema's complaint turned into a sentence. */
export function orDamaged<T>(noun: string, parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    if (!(error instanceof z.ZodError)) throw error;
    const [{ path, message }] = error.issues;
    throw damaged(noun, path.length ? `at ${path.join('.')}` : message);
  }
}

/** The version of one of our JSON formats, telling a foreign file from a newer one from a damaged one. */
export function versionOf(value: unknown, noun: string, format: string): number {
  if (!z.object({ format: z.literal(format) }).safeParse(value).success)
    throw new InputError('unreadable', `This is not a Sfumato ${noun}.`);
  const { version } = orDamaged(noun, () => z.object({ version: z.int().min(1) }).parse(value));
  if (version <= FORMAT_VERSION) return version;
  throw new InputError(
    'newer-version',
    `This ${noun} was saved by a newer Sfumato (format ${version}; this one reads up to ${FORMAT_VERSION}). Update Sfumato to open it.`,
  );
}
