import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { InputError } from '@core/input-error';
import { checkLimit, type LIMITS } from '@shared/limits';

export type Content = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such folder',
  EEXIST: 'a file is in the way',
  EISDIR: 'it is a folder',
  EACCES: 'permission was denied',
  EPERM: 'permission was denied, or another program has it open',
  EBUSY: 'another program has it open',
  EROFS: 'the folder is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'it is larger than the disk allows',
  ENAMETOOLONG: 'its name is too long',
};

/** Turns a system error into a sentence, and passes any other on. */
export function diskError(error: unknown, verb: 'read' | 'written', path: string): unknown {
  if (!(error instanceof Error && 'syscall' in error && 'code' in error)) return error;
  const cause = CAUSES[String(error.code)] ?? `the system reported ${String(error.code)}`;
  return new InputError(`not-${verb}`, `${basename(path)} could not be ${verb}: ${cause}.`);
}

export async function readWithin(path: string, limit: keyof typeof LIMITS): Promise<Buffer> {
  try {
    checkLimit(limit, (await stat(path)).size);
    return await readFile(path);
  } catch (error) {
    throw diskError(error, 'read', path);
  }
}

/** Equal for one file under any name or link, and null where there is no file. */
export const identityOf = (path: string): Promise<string | null> =>
  stat(path, { bigint: true }).then(
    ({ dev, ino }) => `${dev}:${ino}`,
    () => null,
  );

/** Refuses a target that is one of the inputs, whose identities are given. */
export async function checkNotInput(target: string, inputs: Set<string | null>): Promise<void> {
  const own = await identityOf(target);
  if (own && inputs.has(own))
    throw new InputError(
      'replaces-input',
      `${basename(target)} is an input, and is never replaced. Choose another name.`,
    );
}

export const identitiesOf = async (paths: string[]): Promise<Set<string | null>> =>
  new Set(await Promise.all(paths.map(identityOf)));
