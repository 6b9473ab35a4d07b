// Finds where cells end, sixteen bytes at a time.
import { CELL_ENDS, MAX_LINES, TEXT } from './protocol';

export const LF: u8 = 10;
export const CR: u8 = 13;
export const QUOTE: u8 = 34;

/** A bit for each of the 32 bytes from `at` that equals `byte`. */
function bitsOf(at: usize, byte: u8): u32 {
  const wanted = i8x16.splat(byte);
  return i8x16.bitmask(i8x16.eq(v128.load(at), wanted)) | (i8x16.bitmask(i8x16.eq(v128.load(at, 16), wanted)) << 16);
}

/** Each bit becomes the parity of those up to it, which marks the bytes from an opening quote to before its closing one. */
function runningParity(bits: u32): u32 {
  for (let shift: u32 = 1; shift < 32; shift <<= 1) bits ^= bits << shift;
  return bits;
}

/** Whether each quote stands at a cell's edge, no line ends inside quotes, and each CR is part of a CRLF. */
function isRegular(at: usize, delimiter: u8, quotes: u32, quoted: u32): bool {
  const afterEnd = bitsOf(at - 1, delimiter) | bitsOf(at - 1, LF);
  const beforeFeed = bitsOf(at + 1, LF);
  const beforeEnd = bitsOf(at + 1, delimiter) | beforeFeed | bitsOf(at + 1, CR);
  const strayQuotes = quotes & ((quoted & ~afterEnd) | (~quoted & ~beforeEnd));
  return (strayQuotes | (bitsOf(at, LF) & quoted) | (bitsOf(at, CR) & ~beforeFeed)) == 0;
}

/** The number of lines in the text, or 0 unless all are regular and have `width` cells. */
export function split(length: usize, delimiter: u8, width: usize): usize {
  store<u8>(TEXT - 1, LF);
  const textEnd = length + TEXT;
  store<u8>(textEnd, LF);
  memory.fill(textEnd + 1, 0, 64);
  store<u32>(CELL_ENDS, TEXT - 1);
  let next: usize = CELL_ENDS + 4;
  let lines: usize = 0;
  let openQuote: u32 = 0;
  for (let at: usize = TEXT; at <= textEnd; at += 32) {
    const feeds = inline.always(bitsOf(at, LF));
    const quotes = inline.always(bitsOf(at, QUOTE));
    let ends = feeds | inline.always(bitsOf(at, delimiter));
    if (quotes | openQuote | inline.always(bitsOf(at, CR))) {
      const quoted = runningParity(quotes) ^ openQuote;
      if (!isRegular(at, delimiter, quotes, quoted)) return 0;
      openQuote = <u32>((<i32>quoted) >> 31);
      ends &= ~quoted;
    }
    lines += popcnt(feeds);
    // Four at a time, wanted or not, since a loop of their exact number would be guessed wrong.
    const last = next + 4 * popcnt(ends);
    for (; next < last; next += 16) {
      store<u32>(next, at + ctz(ends));
      store<u32>(next, at + ctz((ends &= ends - 1)), 4);
      store<u32>(next, at + ctz((ends &= ends - 1)), 8);
      store<u32>(next, at + ctz((ends &= ends - 1)), 12);
      ends &= ends - 1;
    }
    next = last;
  }
  if (lines > <usize>MAX_LINES || <u64>(next - CELL_ENDS - 4) != <u64>lines * width * 4) return 0;
  for (let end = width * 4 + CELL_ENDS; end < next; end += width * 4) if (load<u8>(load<u32>(end)) != LF) return 0;
  return lines;
}
