import { randomUUID } from 'node:crypto';
import { access, constants, mkdir, open, readFile, realpath, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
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
function diskError(error: unknown, verb: 'read' | 'written', path: string): unknown {
  if (!(error instanceof Error && 'syscall' in error && 'code' in error)) return error;
  const cause = CAUSES[String(error.code)] ?? `the system reported ${String(error.code)}`;
  const comfort = verb === 'written' ? ' Nothing was changed; try another place.' : '';
  return new InputError(`not-${verb}`, `${basename(path)} could not be ${verb}: ${cause}.${comfort}`);
}

export async function readWithin(path: string, limit: keyof typeof LIMITS): Promise<Buffer> {
  try {
    checkLimit(limit, (await stat(path)).size);
    return await readFile(path);
  } catch (error) {
    throw diskError(error, 'read', path);
  }
}

/** Refuses a target that is one of the inputs, under whatever name or link. */
export async function checkNotInput(target: string, inputs: string[]): Promise<void> {
  const identity = (path: string): Promise<string | null> =>
    stat(path, { bigint: true }).then(
      ({ dev, ino }) => `${dev}:${ino}`,
      () => null,
    );
  const own = await identity(target);
  if (own && (await Promise.all(inputs.map(identity))).includes(own)) {
    throw new InputError(
      'replaces-input',
      `${basename(target)} is an input, and is never replaced. Choose another name.`,
    );
  }
}

/** The path holds its old content until the new is whole and on the disk. */
export async function writeAtomically(path: string, content: Content): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const temporary = join(dirname(target), `.${randomUUID()}.part`);
  try {
    const earlier = await stat(target).catch(() => null);
    // A rename would get round a file's own protection.
    if (earlier) await access(target, constants.W_OK);
    const file = await open(temporary, 'wx', earlier?.mode);
    try {
      for await (const part of content) await file.writeFile(part);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(temporary, target);
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => {});
    throw diskError(error, 'written', path);
  }
}

export async function makeFolder(path: string): Promise<void> {
  try {
    await mkdir(path, { recursive: true });
  } catch (error) {
    throw diskError(error, 'written', path);
  }
}
