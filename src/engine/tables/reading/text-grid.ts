import { isAscii as areAscii } from 'node:buffer';
import { TextDecoder } from '@exodus/bytes/encoding.js';
import { ensureString } from 'ensure-string';
import { InputError } from '@core/input-error';
import { checkLimit, checkPacking } from '@shared/limits';
import type { Reading } from '@shared/settings/reading';
import { rulesOf, type ReadingRules } from '@shared/tables/reading-rules';
import { arffAsCsv, isArff } from './arff';
import { encodingNotes } from './encoding-note';
import { isAscii, type Chunk, type Grid } from './grid';
import { describedBy } from './preambles';
import { spacingOf } from './spaced';
import { endOfLine, guessSeparator, LONG_LINE, splitText, type Dialect } from './split';

// Node 20's own decoder loses the euro sign and the rest of what sets Windows-1252 apart from Latin-1.
Object.assign(globalThis, { TextDecoder });

export const CHUNK_CHARACTERS = 32_768;
const SAMPLE_LINES = 100;
/** A JavaScript string holds a little more than this. */
const PIECE_BYTES = 500_000_000;

/** Whether each character takes two bytes, so that a byte of 10 need not end a line. */
const isTwoByte = (bytes: Uint8Array, { encoding }: Reading): boolean =>
  encoding === 'auto' ? bytes[0] + bytes[1] === 0xff + 0xfe : encoding.startsWith('utf-16');

export const isMarkedUtf8 = (bytes: Uint8Array): boolean => bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;

function piecesOf(bytes: Uint8Array): Uint8Array[] {
  if (bytes.length <= PIECE_BYTES) return [bytes];
  const end = bytes.lastIndexOf(10, PIECE_BYTES) + 1 || PIECE_BYTES;
  return [bytes.subarray(0, end), ...piecesOf(bytes.subarray(end))];
}

/** All the lines, and those that have more than a line break. */
function countLines(texts: string[]): { mostLines: number; mostRows: number } {
  let [mostLines, mostRows] = [0, 0];
  for (const text of texts) {
    for (let at = 0, end; at < text.length; at = end + 1, mostLines++) {
      end = endOfLine(text, at);
      if (end > at + 1 || (end > at && text[at] !== '\r')) mostRows++;
    }
  }
  return { mostLines, mostRows };
}

/** Lines are read a column at a time, which pays only for several of them. */
const chunkSizeFor = (lineBytes: number): number =>
  Math.max(CHUNK_CHARACTERS, Math.min(Math.round(8 * lineBytes), LONG_LINE / 2));

/** The text between two cuts, without the line break that ends the file. */
export const partOf = (text: string, start: number, end: number): string =>
  text.slice(start, end === text.length && text.endsWith('\n') ? -1 : end);

export const textChunk = (text: string, { separator, spacing }: Dialect): Chunk => ({
  text,
  read: () => splitText(text, separator, spacing).lines,
});

/** The lines from `start` to the first line end, at least `size` characters on, that lies outside any quotes. */
export function linesFrom(text: string, start: number, size: number, dialect: Dialect, linesBefore: number) {
  for (; ; size *= 4) {
    const end = endOfLine(text, start + size);
    const part = partOf(text, start, end);
    const { lines, badQuote } = splitText(part, dialect.separator, dialect.spacing);
    if (!badQuote) return { lines, end, chunk: textChunk(part, dialect) };
    if (badQuote.isUnclosed && end < text.length) continue;
    throw new InputError(
      'bad-quote',
      `A quote (") that opens on line ${linesBefore + badQuote.line + 1} is not closed where its cell ends. Close or remove it.`,
    );
  }
}

function* scanText(
  texts: string[],
  dialect: Dialect,
  size: number,
  take?: (chunk: Chunk) => number,
): ReturnType<Grid['scan']> {
  let linesBefore = 0;
  for (const text of texts) {
    for (let start = 0; start < text.length;) {
      const cut = endOfLine(text, start + size);
      const unsplit = textChunk(partOf(text, start, cut), dialect);
      const taken = take?.(unsplit) ?? 0;
      const { lines, end, chunk } = taken
        ? { lines: [], end: cut, chunk: unsplit }
        : linesFrom(text, start, size, dialect, linesBefore);
      yield { lines, chunk, isTaken: taken > 0 };
      linesBefore += taken || lines.length;
      start = end + 1;
    }
  }
}

/** Whether lines end in CR alone, as on an old Mac. Line breaks inside quoted cells say nothing of that. */
function endsLinesWithCr(text: string, { findsLayout }: ReadingRules): boolean {
  if (!findsLayout) return !text.includes('\n');
  const start = text.slice(0, 8 * CHUNK_CHARACTERS).replace(/"[^"]*"/g, '');
  return start.split(/\r(?!\r?\n)/).length > start.split('\n').length;
}

/** The first lines, less any long run of comments or of blanks. */
function sampleOf(text: string, { findsLayout }: ReadingRules): string {
  // A line that is too long to split in every way is left out, or cut if it is the first.
  const end = endOfLine(text, 8 * CHUNK_CHARACTERS);
  const lines = text
    .slice(0, end <= LONG_LINE ? end : text.lastIndexOf('\n', LONG_LINE) + 1 || LONG_LINE)
    .split('\n', findsLayout ? 10 * SAMPLE_LINES : SAMPLE_LINES);
  if (!findsLayout) return lines.join('\n');
  const first = lines.findIndex((line) => !/^(#|%|\/\/|\s*$)/.test(line));
  return lines
    .slice(Math.max(0, first - 1))
    .slice(0, 2 * SAMPLE_LINES)
    .join('\n');
}

function dialectOf(text: string, reading: Reading): Dialect {
  const [{ layout }, rules] = [reading, rulesOf(reading)];
  if (layout?.separator) return { separator: layout.separator, spacing: layout.spacing };
  const sample = sampleOf(text, rules);
  const separator = reading.separator === 'auto' ? guessSeparator(sample, rules.findsLayout) : reading.separator;
  return { separator, spacing: separator === 'spaces' && rules.findsLayout ? spacingOf(sample) : null };
}

export function textGrid(
  bytes: Uint8Array,
  reading: Reading,
  { chunkSize, fileBytes = bytes.length }: { chunkSize?: number; fileBytes?: number } = {},
): Grid {
  if (bytes.length > PIECE_BYTES && isTwoByte(bytes, reading))
    throw new InputError(
      'too-large',
      'A UTF-16 file can be read up to 500 MB. Save it as UTF-8, which takes half the room.',
    );
  const rules = rulesOf(reading);
  // A project keeps trimmed text as UTF-8 with its mark, whatever the file's encoding was.
  const isMarked = rules.findsLayout && isMarkedUtf8(bytes);
  const encoding = reading.encoding === 'auto' || isMarked ? undefined : reading.encoding;
  const decoded = piecesOf(bytes).map((piece) => ensureString(piece, { encoding }));
  const lined = endsLinesWithCr(decoded[0], rules) ? decoded.map((text) => text.replace(/\r\n?/g, '\n')) : decoded;
  if (lined[0].slice(0, CHUNK_CHARACTERS).includes('\0')) {
    throw new InputError(
      'unreadable',
      'The file holds NUL bytes, so it is not plain text, nor is it a workbook or an image. Save it as UTF-8 CSV or .xlsx.',
    );
  }
  const counts = countLines(lined);
  checkLimit('rows', counts.mostLines - 1);
  checkPacking('rows', counts.mostLines - counts.mostRows, fileBytes);
  const arff = rules.readsArff && isArff(lined[0]) ? arffAsCsv(lined, rules.followsFormat, fileBytes) : null;
  const texts = arff?.texts ?? lined;
  const described = rules.followsFormat ? describedBy(texts[0]) : null;
  const dialect: Dialect = arff
    ? { separator: 'comma', spacing: null }
    : (described?.dialect ?? dialectOf(texts[0], reading));
  // Bytes tell this far sooner than text does.
  const isPlain = !isTwoByte(bytes, reading) && areAscii(bytes);
  return {
    ...dialect,
    texts,
    declared: (arff ?? described)?.declared,
    notes: reading.encoding === 'auto' ? encodingNotes(bytes) : [],
    sheet: null,
    sheets: [],
    ...(arff ? countLines(texts) : counts),
    fileBytes,
    scan: (take) => scanText(texts, dialect, chunkSize ?? chunkSizeFor(bytes.length / counts.mostLines), take),
    isAscii: () => isPlain || texts.every(isAscii),
  };
}
