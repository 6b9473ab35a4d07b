import { decimalValue } from '@kernel/cells/decimal-value';
import { EXACT_DIGITS, Form, MAX_POWER } from '@kernel/cells/protocol';

export { Form };

export const POWERS_OF_TEN = Float64Array.from({ length: MAX_POWER + 1 }, (_, power) => Number(`1e${power}`));
const powerOfTen = (power: number): number => (power >= 0 && power <= MAX_POWER ? POWERS_OF_TEN[power] : NaN);

export interface CellValue {
  form: Form;
  value: number;
  /** A currency sign, or '(' for a bracketed negative: the marks of an accounting amount. */
  sign: string;
}

export const isNumber = (form: Form): boolean => form < Form.Missing;

const MISSING =
  /^(|na|n\/a|n\.a\.?|nan|null|none|nil|missing|<na>|\\n|\?|\.|#(n\/a|nv|div\/0!|value!|num!|ref!|null!))$/i;
const CURRENCY = String.raw`(?:[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CHF|JPY|CAD|AUD|SEK|NOK|DKK|PLN|INR|kr\.?|zł|Kč)`;
const CURRENCY_AT_EDGE = new RegExp(String.raw`^([-+(]?)\s*(${CURRENCY})\s*|\s*(${CURRENCY})(\)?)$`, 'u');
const SHAPE = /^([-+]?) ?([\d.,' ]*[\d.])(?:[eE]([-+]?\d+))? ?(%?)(-?)$/;
/** Groups of three, or of two before the last as in India, then perhaps a fraction. */
const GROUPED = /^([1-9]\d{0,2}([.,' ])(?:(?:\d{3}\2)*|(?:\d{2}\2)+)\d{3})(?:(?!\2)([.,])(\d*))?$/;
const UNGROUPED = /^(\d*)(?:([.,])(\d*))?$/;
/** Names, codes and dates, which are spared the full reading. No currency or word for a gap looks like these. */
const PLAINLY_TEXT = new RegExp(String.raw`^(?!${CURRENCY})[A-Za-z]\D*\d|^\d+[-/:]\d|[a-z]{8}`, 'u');

const other = (form: Form, sign = ''): CellValue => ({ form, value: NaN, sign });

function formOf(mark: string | undefined, couldGroup: boolean): Form {
  if (!mark) return Form.Plain;
  if (mark === '.') return couldGroup ? Form.PointEither : Form.PointDecimal;
  return couldGroup ? Form.CommaEither : Form.CommaDecimal;
}

/**
 * Nearly every cell is digits with perhaps a minus and one mark, and is read here with no regular expression and no
 * object. Its value goes to `values[place]`. Any other cell gives Form.Text, unless a program could have written it.
 */
export function readSimple(text: string, values: Float64Array, place: number): Form {
  const { length } = text;
  if (length === 0) return Form.Text;
  // The sign is used as a number, since a branch on it would be guessed wrong half of the time.
  const start = +(text.charCodeAt(0) === 45);
  if (length - start > EXACT_DIGITS) return readLong(text, values, place);
  let digits = 0;
  let markAt = -1;
  let isComma = false;
  for (let at = start; at < length; at++) {
    const code = text.charCodeAt(at);
    if (code >= 48 && code <= 57) digits = digits * 10 + (code - 48);
    else if ((code === 46 || code === 44) && markAt < 0 && at > start && at < length - 1) {
      markAt = at;
      isComma = code === 44;
    } else return (code | 32) === 101 && markAt > 0 ? readLong(text, values, place) : Form.Text;
  }
  if (length === start) return Form.Text;
  const decimals = markAt < 0 ? 0 : length - markAt - 1;
  // Both numbers are exact, so their quotient is correctly rounded.
  values[place] = (digits / POWERS_OF_TEN[decimals]) * (1 - 2 * start) + 0;
  if (markAt < 0) return Form.Plain;
  return formOf(isComma ? ',' : '.', decimals === 3 && markAt - start <= 3 && text.charCodeAt(start) !== 48);
}

/** The power of ten in an ending such as e-05, or NaN for any other. */
function exponentOf(text: string, from: number): number {
  const sign = text.charCodeAt(from + 1);
  const first = sign === 43 || sign === 45 ? from + 2 : from + 1;
  if ((text.charCodeAt(from) | 32) !== 101 || first >= text.length || text.length - first > 2) return NaN;
  let power = 0;
  for (let at = first; at < text.length; at++) {
    const digit = text.charCodeAt(at) - 48;
    power = digit >= 0 && digit <= 9 ? power * 10 + digit : NaN;
  }
  return sign === 45 ? -power : power;
}

/** As `readSimple`, for a number with more digits than are exact, or with an exponent. */
function readLong(text: string, values: Float64Array, place: number): Form {
  const { length } = text;
  const start = +(text.charCodeAt(0) === 45);
  let head = 0;
  let tail = 0;
  let tailDigits = 0;
  let markAt = -1;
  let end = start;
  for (; end < length; end++) {
    const digit = text.charCodeAt(end) - 48;
    if (digit < 0 || digit > 9) {
      if ((digit !== -2 && digit !== -4) || markAt >= 0 || end === start) break;
      markAt = end;
    } else if (head < POWERS_OF_TEN[EXACT_DIGITS - 1]) head = head * 10 + digit;
    else {
      tail = tail * 10 + digit;
      tailDigits++;
    }
  }
  if (end === start || markAt === end - 1 || length > 100) return Form.Text;
  const isComma = markAt > 0 && text.charCodeAt(markAt) === 44;
  const exponent = end === length ? 0 : markAt === start + 1 && !isComma ? exponentOf(text, end) : NaN;
  if (Number.isNaN(exponent)) return Form.Text;
  const decimals = (markAt < 0 ? 0 : end - markAt - 1) - exponent;
  const size = decimalValue(head, tail, powerOfTen(tailDigits), powerOfTen(decimals));
  values[place] = (Number.isNaN(size) ? Number(isComma ? text.replace(',', '.') : text) : (1 - 2 * start) * size) + 0;
  return markAt < 0 ? Form.Plain : isComma ? Form.CommaDecimal : Form.PointDecimal;
}

/** Digits with their marks, as a JavaScript numeral. */
function readMarks(digits: string, hasExponent: boolean): { numeral: string; form: Form } | null {
  const grouped = GROUPED.exec(digits);
  const ungrouped = UNGROUPED.exec(digits);
  if (ungrouped)
    return { numeral: digits.replace(',', '.'), form: formOf(ungrouped[2], grouped !== null && !hasExponent) };
  if (!grouped) return null;
  const [, whole, groupMark] = grouped;
  const decimalMark = grouped.at(3) ?? { ',': '.', '.': ',' }[groupMark];
  return { numeral: `${whole.replaceAll(groupMark, '')}.${grouped.at(4) ?? ''}`, form: formOf(decimalMark, false) };
}

function readSpelled(typed: string): CellValue {
  // NFKC evens out wide digits and the many kinds of space.
  let text = typed
    .normalize('NFKC')
    .trim()
    .replace(/^=?"(.*)"$|^'/, '$1')
    .replace(/[−–—‐]/g, '-')
    .replaceAll('’', "'");
  if (MISSING.test(text)) return other(Form.Missing);
  const currency = CURRENCY_AT_EDGE.exec(text);
  if (currency) text = text.replace(CURRENCY_AT_EDGE, '$1$4');
  let sign = currency?.at(2) ?? currency?.at(3) ?? '';
  if (/^--?$/.test(text)) return other(Form.Dash, sign);
  if (/^\(.*\)$/.test(text)) [text, sign] = [`-${text.slice(1, -1).trim()}`, sign || '('];

  const shape = SHAPE.exec(text);
  const exponent = shape?.at(3);
  const marks = shape && readMarks(shape[2], exponent !== undefined);
  if (!shape || !marks || (shape[1] && shape[5])) return other(Form.Text);
  const size = Number(`${marks.numeral}e${Number(exponent ?? 0) - (shape[4] ? 2 : 0)}`);
  if (!Number.isFinite(size)) return other(Form.Text);
  return { form: marks.form, value: (shape[1] === '-' || shape[5] ? -size : size) + 0, sign };
}

const simple = new Float64Array(1);

/** A cell as a person would read it. A workbook's own numbers need no reading. */
export function readCell(cell: string | number): CellValue {
  if (typeof cell === 'number')
    return Number.isFinite(cell) ? { form: Form.Plain, value: cell, sign: '' } : other(Form.Text);
  if (cell === '') return other(Form.Missing);
  const form = readSimple(cell, simple, 0);
  if (form !== Form.Text) return { form, value: simple[0], sign: '' };
  if (cell.length > 100 && cell.trim().length > 100) return other(Form.Text);
  return PLAINLY_TEXT.test(cell) ? other(Form.Text) : readSpelled(cell);
}
