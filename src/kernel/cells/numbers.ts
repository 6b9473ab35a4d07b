// Plain numbers, from their bytes. The forms and values are those that `readSimple` gives their text.
import { decimalValue } from './decimal-value';
import { EXACT_DIGITS, Form, MAX_POWER, ZERO_LED } from './protocol';

const PLUS: u8 = 43;
const COMMA: u8 = 44;
const MINUS: u8 = 45;
const POINT: u8 = 46;
const ZERO: u8 = 48;
const LETTER_E: u8 = 101;

// Tables in the first page, past the module's own data. V8 builds a constant vector afresh at each use, so those that
// every cell needs are loaded from here too.
const POWERS_OF_TEN: usize = 16_384;
/** Sixteen bytes of 0, sixteen of 255 and sixteen of 0, from which a load takes a mask for the last or the first lanes. */
export const MASKS: usize = POWERS_OF_TEN + 256;
/** For each number of decimals, the lanes that close up the mark's place. */
const CLOSING_UP: usize = MASKS + 48;
const ZEROS: usize = CLOSING_UP + 256;
/** A byte of over 9 gets its top bit from adding this. */
const OVER_NINE: usize = ZEROS + 16;
const BY_TEN: usize = OVER_NINE + 16;
const BY_HUNDRED: usize = BY_TEN + 16;
const BY_TEN_THOUSAND: usize = BY_HUNDRED + 16;

export function prepare(): void {
  for (let power = 0, value = 1.0; power <= MAX_POWER; power++, value *= 10)
    store<f64>(POWERS_OF_TEN + 8 * power, value);
  memory.fill(MASKS + 16, 255, 16);
  for (let decimals = 0; decimals < 16; decimals++)
    for (let lane = 1; lane < 16; lane++)
      store<u8>(CLOSING_UP + 16 * decimals + lane, lane < 16 - decimals ? lane - 1 : lane);
  memory.fill(ZEROS, ZERO, 16);
  memory.fill(OVER_NINE, 127 - 9, 16);
  v128.store(BY_TEN, i16x8.splat(1 + (10 << 8)));
  v128.store(BY_HUNDRED, i32x4.splat(100 + (1 << 16)));
  v128.store(BY_TEN_THOUSAND, i32x4.splat(10_000 + (1 << 16)));
}

function powerOfTen(power: u32): f64 {
  return power <= <u32>MAX_POWER ? load<f64>(POWERS_OF_TEN + 8 * power) : NaN;
}

/** Sixteen digits, joined in pairs, fours and eights. */
function wholeOf(digits: v128): i64 {
  const pairs = i16x8.shr_u(i16x8.mul(digits, v128.load(BY_TEN)), 8);
  const fours = i32x4.dot_i16x8_s(pairs, v128.load(BY_HUNDRED));
  const eights = i32x4.dot_i16x8_s(i16x8.narrow_i32x4_s(fours, fours), v128.load(BY_TEN_THOUSAND));
  return <i64>i32x4.extract_lane(eights, 0) * 100_000_000 + i32x4.extract_lane(eights, 1);
}

/** The sign is used as a number, since a branch on it would be guessed wrong half of the time. */
function signed(size: f64, minuses: usize): f64 {
  return size * <f64>(1 - 2 * <i32>minuses) + 0;
}

function wholeForm(from: usize, to: usize): i32 {
  return (<i32>(to - from > 2)) & (<i32>(load<u8>(from) == ZERO)) ? ZERO_LED : Form.Plain;
}

/** The power of ten in an ending such as e-05, or one that is out of range for any other ending. */
function exponentOf(from: usize, to: usize): i32 {
  const sign = load<u8>(from, 1);
  const first = sign == PLUS || sign == MINUS ? from + 2 : from + 1;
  if ((load<u8>(from) | 32) != LETTER_E || first >= to || to - first > 2) return i16.MAX_VALUE;
  let power = 0;
  for (let at = first; at < to; at++) {
    const digit = <u32>load<u8>(at) - ZERO;
    if (digit > 9) return i16.MAX_VALUE;
    power = 10 * power + digit;
  }
  return sign == MINUS ? -power : power;
}

/** A number with more digits than are exact, or with an exponent. */
function readLong(from: usize, start: usize, to: usize, out: usize): i32 {
  let head: i64 = 0;
  let tail = 0;
  let tailDigits = 0;
  let mark: usize = 0;
  let end = start;
  for (; end < to; end++) {
    const byte = load<u8>(end);
    const digit = <u32>byte - ZERO;
    if (digit > 9) {
      if ((byte != POINT && byte != COMMA) || mark || end == start) break;
      mark = end;
    } else if (head < 100_000_000_000_000) head = 10 * head + digit;
    else {
      tail = 10 * tail + digit;
      tailDigits++;
    }
  }
  const isPoint = load<u8>(mark) == POINT;
  if (end == start || mark == end - 1 || to - from > 100 || (end < to && !(isPoint && mark == start + 1)))
    return Form.Text;
  const decimals = (mark ? <i32>(end - mark - 1) : 0) - (end < to ? exponentOf(end, to) : 0);
  const size = decimalValue(<f64>head, <f64>tail, powerOfTen(tailDigits), powerOfTen(decimals));
  if (isNaN(size)) return Form.Text;
  store<f64>(out, signed(size, start - from));
  return !mark ? wholeForm(from, to) : isPoint ? Form.PointDecimal : Form.CommaDecimal;
}

/** The cell's byte, with its value at `out`. It is Form.Text for a cell that the host must read. */
export function readNumber(from: usize, to: usize, out: usize): i32 {
  const start = from + <usize>(load<u8>(from) == MINUS);
  if (<u32>load<u8>(start) - ZERO > 9) return Form.Text;
  const length = <i32>(to - start);
  if (length > EXACT_DIGITS) return readLong(from, start, to, out);
  // The last sixteen bytes, with zeros before the number.
  const digits = v128.and(i8x16.sub(v128.load(to - 16), v128.load(ZEROS)), v128.load(MASKS + length));
  const others = i8x16.bitmask(i8x16.add_sat_u(digits, v128.load(OVER_NINE)));
  if (others == 0) {
    store<f64>(out, inline.always(signed(<f64>inline.always(wholeOf(digits)), start - from)));
    return inline.always(wholeForm(from, to));
  }
  if (others & (others - 1)) return load<u8>(start, 1) == POINT ? readLong(from, start, to, out) : Form.Text;
  const decimals = 15 - ctz(others);
  const mark = load<u8>(to - decimals - 1);
  if (decimals == 0 || (mark != POINT && mark != COMMA)) return Form.Text;
  const whole = inline.always(wholeOf(i8x16.swizzle(digits, v128.load(CLOSING_UP + 16 * decimals))));
  // Both numbers are exact, so their quotient is correctly rounded.
  store<f64>(out, inline.always(signed(<f64>whole / load<f64>(POWERS_OF_TEN + 8 * decimals), start - from)));
  const couldGroup = (<i32>(decimals == 3)) & (<i32>(length <= 7)) & (<i32>(load<u8>(start) != ZERO));
  return (mark == POINT ? Form.PointDecimal : Form.CommaDecimal) + couldGroup * (Form.PointEither - Form.PointDecimal);
}
