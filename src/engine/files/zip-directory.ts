// The list at the end of a zip archive. fflate reads it too, but gives neither an entry's checksum nor its place.
import { InputError } from '@core/input-error';
import { oncePer } from '@core/once-per';

export interface ZipEntry {
  /** When unpacked. */
  size: number;
  crc: number;
  method: number;
  isEncrypted: boolean;
  /** Its bytes as they lie in the archive. */
  packed(): Buffer;
}

const [END, END_64, LOCATOR_64, LISTED] = [0x06054b50, 0x06064b50, 0x07064b50, 0x02014b50];
const [ENCRYPTED, UTF_8] = [1, 0x800];
/** Stands for a number that is given in 64 bits elsewhere. */
const TOO_LARGE = 0xffffffff;

export const damagedArchive = (): InputError =>
  new InputError('damaged', 'The file is damaged or cut short, and cannot be unpacked. Try another copy of it.');

const longAt = (file: Buffer, at: number): number => Number(file.readBigUInt64LE(at));

function listPlace(file: Buffer): { start: number; count: number } {
  let end = file.length - 22;
  // A comment of up to 65,535 bytes may follow the closing record.
  while (file.readUInt32LE(end) !== END) if (--end < file.length - 22 - 0xffff) throw damagedArchive();
  const end64 = end >= 20 && file.readUInt32LE(end - 20) === LOCATOR_64 ? longAt(file, end - 12) : null;
  return end64 !== null && file.readUInt32LE(end64) === END_64
    ? { start: longAt(file, end64 + 48), count: longAt(file, end64 + 32) }
    : { start: file.readUInt32LE(end + 16), count: file.readUInt16LE(end + 10) };
}

/** An entry's sizes and offset. Any that 32 bits cannot hold follow one another in the extra field whose tag is 1. */
function widened(numbers: number[], extra: Buffer): number[] {
  if (!numbers.includes(TOO_LARGE)) return numbers;
  let at = 0;
  while (extra.readUInt16LE(at) !== 1) at += 4 + extra.readUInt16LE(at + 2);
  at -= 4;
  return numbers.map((number) => (number === TOO_LARGE ? longAt(extra, (at += 8)) : number));
}

function entriesOf(file: Buffer): Map<string, ZipEntry> {
  const entries = new Map<string, ZipEntry>();
  const { start, count } = listPlace(file);
  for (let i = 0, at = start; i < count; i++) {
    if (file.readUInt32LE(at) !== LISTED) throw damagedArchive();
    const flags = file.readUInt16LE(at + 8);
    const nameEnd = at + 46 + file.readUInt16LE(at + 28);
    const extraEnd = nameEnd + file.readUInt16LE(at + 30);
    const [size, packedSize, header] = widened(
      [24, 20, 42].map((offset) => file.readUInt32LE(at + offset)),
      file.subarray(nameEnd, extraEnd),
    );
    entries.set(file.toString(flags & UTF_8 ? 'utf8' : 'latin1', at + 46, nameEnd), {
      size,
      crc: file.readUInt32LE(at + 16),
      method: file.readUInt16LE(at + 10),
      isEncrypted: (flags & ENCRYPTED) > 0,
      packed() {
        const first = header + 30 + file.readUInt16LE(header + 26) + file.readUInt16LE(header + 28);
        return file.subarray(first, first + packedSize);
      },
    });
    at = extraEnd + file.readUInt16LE(at + 32);
  }
  return entries;
}

/** Each entry by its name, without unpacking any. */
export const listZip = oncePer((bytes: Uint8Array): ReadonlyMap<string, ZipEntry> => {
  try {
    return entriesOf(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  } catch {
    throw damagedArchive();
  }
});
