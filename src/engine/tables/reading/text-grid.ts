import { TextDecoder } from '@exodus/bytes/encoding.js';
import { ensureString } from 'ensure-string';
import { InputError } from '@core/input-error';
import { type Reading, type Separator } from '@shared/settings/reading';
import { isAscii, type Grid } from './grid';
import { guessSeparator, splitText } from './split';

// Node 20's own decoder loses the euro sign and the rest of what sets Windows-1252 apart from Latin-1.
Object.assign(globalThis, { TextDecoder });

const CHUNK_CHARACTERS = 32_768;
const SAMPLE_LINES = 100;
/** A JavaScript string holds a little more than this. */
const PIECE_BYTES = 500_000_000;

function piecesOf(bytes: Uint8Array): Uint8Array[] {
  if (bytes.length <= PIECE_BYTES) return [bytes];
  const end = bytes.lastIndexOf(10, PIECE_BYTES) + 1 || PIECE_BYTES;
  return [bytes.subarray(0, end), ...piecesOf(bytes.subarray(end))];
}

function endOfLine(text: string, from: number): number {
  const end = text.indexOf('\n', from);
  return end < 0 ? text.length : end;
}

function countLines(text: string): number {
  let lines = 0;
  for (let at = 0; at < text.length; at = endOfLine(text, at) + 1) lines++;
  return lines;
}

function* scanText(texts: string[], separator: Separator): ReturnType<Grid['scan']> {
  let linesBefore = 0;
  for (const text of texts) {
    for (let start = 0, size = CHUNK_CHARACTERS; start < text.length;) {
      const end = endOfLine(text, start + size);
      const part = text.slice(start, end === text.length && text.endsWith('\n') ? -1 : end);
      const { lines, badQuote } = splitText(part, separator);
      // The cut may have fallen inside a quoted cell.
      if (badQuote?.isUnclosed && end < text.length) {
        size *= 4;
        continue;
      }
      if (badQuote) {
        throw new InputError(
          'bad-quote',
          `A quote (") that opens on line ${linesBefore + badQuote.line + 1} is not closed where its cell ends. Close or remove it.`,
        );
      }

      yield { lines, chunk: { read: () => splitText(part, separator).lines, text: part } };
      linesBefore += lines.length;
      [start, size] = [end + 1, CHUNK_CHARACTERS];
    }
  }
}

export function textGrid(bytes: Uint8Array, reading: Reading): Grid {
  const pieces = piecesOf(bytes);
  const decoded = pieces.map((piece) =>
    ensureString(piece, { encoding: reading.encoding === 'auto' ? undefined : reading.encoding }),
  );
  const texts = decoded.map((text) => (text.includes('\n') ? text : text.replaceAll('\r', '\n')));
  if (texts[0].slice(0, CHUNK_CHARACTERS).includes('\0')) {
    throw new InputError(
      'unreadable',
      'The file holds NUL bytes, so it is not plain text, nor is it a workbook or an image. Save it as UTF-8 CSV or .xlsx.',
    );
  }
  const sample = texts[0]
    .slice(0, endOfLine(texts[0], 8 * CHUNK_CHARACTERS))
    .split('\n', SAMPLE_LINES)
    .join('\n');
  const separator = reading.separator === 'auto' ? guessSeparator(sample) : reading.separator;
  return {
    separator,
    sheet: null,
    sheets: [],
    mostLines: texts.reduce((lines, text) => lines + countLines(text), 0),
    scan: () => scanText(texts, separator),
    isAscii: () => texts.every(isAscii),
  };
}
