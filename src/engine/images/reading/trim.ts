// An image file with only what its pixels, orientation, colours and calibration need. Nothing is decoded again, and
// each format has a list of what stays, so that a kind of metadata that we have never met goes too.
import { METRES } from '@shared/images/pixel-size';
import { chunksIn, pngChunk } from '../png';
import { FieldType, isTiff, Tag, viewOf, type Field } from './tiff/directory';
import { trimmedTiff } from './tiff/trim';
import { numbersField, rationalField, tiffFile } from './tiff/write';
import { isJpeg, readHeader } from './vips-page';

const PNG_CHUNKS = ['IHDR', 'PLTE', 'IDAT', 'IEND', 'tRNS', 'iCCP', 'sRGB', 'gAMA', 'cHRM', 'cICP', 'sBIT', 'pHYs'];
const WEBP_CHUNKS = ['VP8X', 'VP8 ', 'VP8L', 'ALPH', 'ANIM', 'ANMF', 'ICCP'];

const textAt = (bytes: Uint8Array, at: number, length: number): string =>
  String.fromCharCode(...bytes.subarray(at, at + length));

/** An Exif block with the orientation and the resolution alone. A resolution that is no calibration becomes 72 dpi. */
async function plainExif(bytes: Uint8Array): Promise<Uint8Array> {
  const { orientation, pixelSize: size } = await readHeader(bytes);
  const dpi = (length = size?.value): Field =>
    rationalField(size && length ? METRES.in / METRES[size.unit] / length : 72, false);
  const fields = new Map([
    [Tag.Orientation, numbersField(FieldType.Short, [orientation], false)],
    [Tag.XResolution, dpi()],
    [Tag.YResolution, dpi(size?.height)],
    [Tag.ResolutionUnit, numbersField(FieldType.Short, [2], false)],
  ]);
  return tiffFile([{ fields, blocks: [] }], false);
}

function jpegPieces(bytes: Uint8Array, exif: Uint8Array): Uint8Array[] {
  const segment = (marker: number, ...parts: Uint8Array[]): Uint8Array => {
    const length = Buffer.concat(parts).length + 2;
    return Buffer.concat([Uint8Array.of(0xff, marker, length >> 8, length & 255), ...parts]);
  };
  const pieces = [bytes.subarray(0, 2)];
  // Within a scan, 0xff is followed by 0 or by a restart marker.
  const isMarker = (at: number): boolean =>
    bytes[at + 1] !== 0 && bytes[at + 1] !== 0xff && (bytes[at + 1] & 0xf8) !== 0xd0;
  const nextMarker = (from: number): number => {
    let at = bytes.indexOf(0xff, from);
    while (at >= 0 && !isMarker(at)) at = bytes.indexOf(0xff, at + 1);
    return at < 0 ? bytes.length : at;
  };
  for (let at = nextMarker(2); at + 4 <= bytes.length && bytes[at + 1] !== 0xd9;) {
    const [marker, name] = [bytes[at + 1], textAt(bytes, at + 4, 12)];
    const end = at + 2 + viewOf(bytes).getUint16(at + 2);
    const next = nextMarker(end);
    const isMetadata = marker === 0xfe || (marker & 0xf0) === 0xe0;
    if (!isMetadata || (marker === 0xe2 && name === 'ICC_PROFILE\0') || (marker === 0xee && name.startsWith('Adobe')))
      pieces.push(bytes.subarray(at, marker === 0xda ? next : end));
    // The last two bytes give the size of a thumbnail.
    else if (name.startsWith('JFIF\0'))
      pieces.push(segment(marker, bytes.subarray(at + 4, at + 16), new Uint8Array(2)));
    else if (name.startsWith('Exif\0')) pieces.push(segment(marker, Buffer.from('Exif\0\0'), exif));
    at = next;
  }
  return [...pieces, Uint8Array.of(0xff, 0xd9)];
}

function pngPieces(bytes: Uint8Array, exif: Uint8Array): Uint8Array[] {
  const pieces = [bytes.subarray(0, 8)];
  for (const { name, chunk } of chunksIn(bytes)) {
    if (PNG_CHUNKS.includes(name)) pieces.push(chunk);
    else if (name === 'eXIf') pieces.push(pngChunk(name, exif));
  }
  return pieces;
}

function webpPieces(bytes: Uint8Array, exif: Uint8Array): Uint8Array[] {
  const chunk = (name: string, content: Uint8Array): Uint8Array => {
    const whole = Buffer.concat([Buffer.from(`${name}    `), content, new Uint8Array(content.length % 2)]);
    whole.writeUInt32LE(content.length, 4);
    return whole;
  };
  const HAS_XMP = 4;
  const chunks: Uint8Array[] = [Buffer.from('WEBP')];
  const view = viewOf(bytes);
  for (let at = 12; at + 8 <= Math.min(bytes.length, 8 + view.getUint32(4, true));) {
    const [name, length] = [textAt(bytes, at, 4), view.getUint32(at + 4, true)];
    const content = bytes.subarray(at + 8, at + 8 + length);
    if (name === 'EXIF') chunks.push(chunk(name, exif));
    else if (WEBP_CHUNKS.includes(name))
      chunks.push(chunk(name, name === 'VP8X' ? content.with(0, content[0] & ~HAS_XMP) : content));
    at += 8 + length + (length % 2);
  }
  return [chunk('RIFF', Buffer.concat(chunks))];
}

function gifPieces(bytes: Uint8Array): Uint8Array[] {
  const [EXTENSION, FRAME, CONTROL, TRAILER] = [0x21, 0x2c, 0xf9, 0x3b];
  const paletteBytes = (flags: number): number => (flags & 0x80 ? 3 << ((flags & 7) + 1) : 0);
  let at = 13 + paletteBytes(bytes[10]);
  const pieces = [bytes.subarray(0, at)];
  while (bytes[at] === EXTENSION || bytes[at] === FRAME) {
    let end = bytes[at] === FRAME ? at + 11 + paletteBytes(bytes[at + 9]) : at + 2;
    while (bytes[end] > 0) end += bytes[end] + 1;
    if (bytes[at] === FRAME || bytes[at + 1] === CONTROL) pieces.push(bytes.subarray(at, end + 1));
    at = end + 1;
  }
  return [...pieces, Uint8Array.of(TRAILER)];
}

export async function withoutMetadata(bytes: Uint8Array): Promise<Uint8Array> {
  if (isTiff(bytes)) return trimmedTiff(bytes);
  if (textAt(bytes, 0, 3) === 'GIF') return Buffer.concat(gifPieces(bytes));
  const piecesOf = isJpeg(bytes) ? jpegPieces : textAt(bytes, 0, 4) === 'RIFF' ? webpPieces : pngPieces;
  return Buffer.concat(piecesOf(bytes, await plainExif(bytes)));
}
