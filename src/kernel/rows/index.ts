// Writes rows of CSV. This is a module of its own, with a memory on each thread that writes.
//
// A column is two addresses, either of which may be 0: its values, and a table of where each of some texts starts and
// ends. Values alone are float64 from 0 to 1, a table alone has a text for each row, and with both, a value is the u16
// place of its text.

const ZERO: u32 = 48;
const LF: u32 = 10;
const CR: u32 = 13;

/** "0000" to "9999", each as the four bytes of one word. They lie in the first page, which the host leaves alone. */
const FOUR_DIGITS: usize = 16_384;

export function prepare(): void {
  for (let value: u32 = 0; value < 10_000; value++) {
    const digits = (value / 1000) | (((value / 100) % 10) << 8) | (((value / 10) % 10) << 16) | ((value % 10) << 24);
    store<u32>(FOUR_DIGITS + 4 * value, digits | 0x30303030);
  }
}

function fourDigits(value: u32): u32 {
  return load<u32>(FOUR_DIGITS + 4 * value);
}

/** The separator, and then the share to twelve decimals. NaN is an empty cell. */
function writeShare(out: usize, head: u32, share: f64): usize {
  const units = floor(share * 1e12 + 0.5);
  store<u32>(out, head);
  if (!(units > 0 && units < 1e12)) {
    if (units > 0) store<u8>(out, ZERO + 1, 1);
    return isNaN(units) ? out + 1 : out + 2;
  }
  // A whole number lies in the low bits of its sum with 2^52, and 10^8 is 2^8 times 390,625.
  const whole = reinterpret<u64>(units + 4503599627370496.0) & 0xffffffffff;
  const high = <u32>(whole >> 8) / 390_625;
  const low = <u32>(whole - <u64>high * 100_000_000);
  const middle = low / 10_000;
  store<u32>(out, fourDigits(high), 3);
  store<u32>(out, fourDigits(middle), 7);
  store<u32>(out, fourDigits(low - middle * 10_000), 11);
  return out + 15;
}

/** It reads and writes up to 16 bytes too many. */
function writeText(out: usize, bounds: usize): usize {
  const from = <usize>load<u32>(bounds);
  const length = <usize>load<u32>(bounds, 4) - from;
  for (let done: usize = 0; done < length; done += 16) v128.store(out + done, v128.load(from + done));
  return out + length;
}

/** Writes the bounds of `count` lines, each of which ends in LF or CRLF. */
export function findLines(text: usize, count: usize, bounds: usize): void {
  const feeds = i8x16.splat(<i8>LF);
  for (const last = bounds + 8 * count; bounds < last; bounds += 8) {
    store<u32>(bounds, <u32>text);
    let found = 0;
    for (; found == 0; text += 16) found = i8x16.bitmask(i8x16.eq(v128.load(text), feeds));
    const end = text - 16 + ctz(found);
    store<u32>(bounds, <u32>(load<u8>(end - 1) == CR ? end - 1 : end), 4);
    text = end + 1;
  }
}

/** `head` is what stands before a share's decimals: the separator, a zero and the decimal mark. Returns the end. */
export function writeRows(columns: usize, count: usize, rows: usize, head: u32, out: usize): usize {
  for (let row: usize = 0; row < rows; row++) {
    for (let column = columns; column < columns + 8 * count; column += 8) {
      const values = <usize>load<u32>(column);
      const table = <usize>load<u32>(column, 4);
      if (table == 0) out = inline.always(writeShare(out, head, load<f64>(values + 8 * row)));
      else out = inline.always(writeText(out, table + 8 * (values == 0 ? row : <usize>load<u16>(values + 2 * row))));
    }
    store<u8>(out++, LF);
  }
  return out;
}
