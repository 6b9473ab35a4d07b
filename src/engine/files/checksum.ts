import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';

export const checksum = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

/** Null if there is no file that can be read. */
export async function checksumOfFile(path: string): Promise<string | null> {
  const hash = createHash('sha256');
  try {
    for await (const part of createReadStream(path)) hash.update(part as Buffer);
    return hash.digest('hex');
  } catch {
    return null;
  }
}
