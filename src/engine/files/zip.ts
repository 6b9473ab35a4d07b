import { constants, deflateRawSync, inflateRawSync } from 'node:zlib';
import { unzipSync, Zip, ZipPassThrough } from 'fflate';
import { sum } from '@core/arrays';
import { InputError } from '@core/input-error';
import { checkLimit, type LIMITS } from '@shared/limits';
import type { Content } from './disk';

export const isZip = (bytes: Uint8Array): boolean => String.fromCharCode(...bytes.subarray(0, 4)) === 'PK\x03\x04';

function unzip(
  bytes: Uint8Array,
  filter: (entry: { name: string; originalSize: number }) => boolean,
): Record<string, Uint8Array> {
  try {
    return unzipSync(bytes, { filter });
  } catch {
    throw new InputError(
      'damaged',
      'The file is damaged or cut short, and cannot be unpacked. Try another copy of it.',
    );
  }
}

/** The unpacked size of each entry, without unpacking any. */
export function listZip(bytes: Uint8Array): Map<string, number> {
  const sizes = new Map<string, number>();
  unzip(bytes, ({ name, originalSize }) => !sizes.set(name, (sizes.get(name) ?? 0) + originalSize));
  return sizes;
}

export function checkUnpacked(bytes: Uint8Array, limit: keyof typeof LIMITS, wanted: (name: string) => boolean): void {
  checkLimit(limit, sum([...listZip(bytes)].map(([name, size]) => (wanted(name) ? size : 0))));
}

/** No entry is given more room than it declares, so the limit holds even if the sizes are false. */
export function unzipWithin(
  bytes: Uint8Array,
  limit: keyof typeof LIMITS,
  wanted: (name: string) => boolean,
): Partial<Record<string, Uint8Array>> {
  checkUnpacked(bytes, limit, wanted);
  return unzip(bytes, ({ name }) => wanted(name));
}

/** Node's inflate is several times as fast as fflate's. Null unless the entry is found, and unpacks to its stated size. */
function inflatedNatively(bytes: Uint8Array, name: string, size: number): Buffer | null {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  // A local header has 30 bytes, then the name and an extra field, whose lengths are its last four.
  const header = file.indexOf(name) - 30;
  if (header < 0 || !isZip(file.subarray(header)) || file.readUInt16LE(header + 26) !== Buffer.byteLength(name))
    return null;
  const start = header + 30 + Buffer.byteLength(name) + file.readUInt16LE(header + 28);
  try {
    const entry = inflateRawSync(file.subarray(start), { maxOutputLength: size, chunkSize: size + 64 });
    return entry.length === size ? entry : null;
  } catch {
    return null;
  }
}

/** One entry. An archive that lacks it is damaged. */
export function unzipEntry(bytes: Uint8Array, limit: keyof typeof LIMITS, name: string): Buffer {
  const size = listZip(bytes).get(name) ?? 0;
  checkLimit(limit, size);
  const entry = inflatedNatively(bytes, name, size) ?? unzipWithin(bytes, limit, (other) => other === name)[name];
  if (!entry)
    throw new InputError('damaged', `The file is damaged: its part ${name} is missing. Try another copy of it.`);
  return Buffer.from(entry.buffer, entry.byteOffset, entry.length);
}

/** Node's deflate is several times as fast as fflate's. */
class DeflatedEntry extends ZipPassThrough {
  override compression = 8;
  /** A fixed date keeps equal contents equal in bytes. */
  override mtime = new Date(2000, 0, 1);

  protected override process(chunk: Uint8Array, final: boolean): void {
    this.ondata(
      null,
      deflateRawSync(chunk, { level: 2, finishFlush: final ? constants.Z_FINISH : constants.Z_SYNC_FLUSH }),
      final,
    );
  }
}

export async function* zipped(entries: Record<string, Content>): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, part) => {
    if (error) throw error;
    ready.push(part);
  });
  for (const [name, content] of Object.entries(entries)) {
    const entry = new DeflatedEntry(name);
    zip.add(entry);
    for await (const part of content) {
      entry.push(typeof part === 'string' ? Buffer.from(part) : part);
      yield* ready.splice(0);
    }
    entry.push(new Uint8Array(), true);
  }
  zip.end();
  yield* ready;
}
