/** What a cell turned out to be. The first five are numbers. */
export enum Form {
  /** Says nothing about the decimal mark. */
  Plain,
  PointDecimal,
  CommaDecimal,
  /** Such as 1.234, whose mark could also group thousands. Its value takes the mark as decimal. */
  PointEither,
  CommaEither,
  Missing,
  /** A lone dash: 0 among accounting amounts, and missing elsewhere. */
  Dash,
  Text,
}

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
const POWERS_OF_TEN = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));
const SCIENTIFIC = /^-?\d(\.\d+)?[eE][-+]?\d{1,2}$/;
/** Names, codes and dates, which are spared the full reading. No currency or word for a gap looks like these. */
const PLAINLY_TEXT = /^[a-jl-y]\D*\d|^\d+[-/:]\d|[a-z]{8}/;

const other = (form: Form, sign = ''): CellValue => ({ form, value: NaN, sign });

function formOf(mark: string | undefined, couldGroup: boolean): Form {
  if (!mark) return Form.Plain;
  if (mark === '.') return couldGroup ? Form.PointEither : Form.PointDecimal;
  return couldGroup ? Form.CommaEither : Form.CommaDecimal;
}

/**
 * Nearly every cell is digits with perhaps a minus and one mark, and is read here with no regular expression and no
 * object. Its value goes to `values[place]`. Any other cell gives Form.Text.
 */
export function readSimple(text: string, values: Float64Array, place: number): Form {
  const { length } = text;
  const start = text.charCodeAt(0) === 45 ? 1 : 0;
  let digits = 0;
  let markAt = -1;
  for (let at = start; at < length; at++) {
    const code = text.charCodeAt(at);
    if (code >= 48 && code <= 57) digits = digits * 10 + (code - 48);
    else if ((code === 46 || code === 44) && markAt < 0 && at > start && at < length - 1) markAt = at;
    else return Form.Text;
  }
  if (length === start || length > 100) return Form.Text;
  const decimals = markAt < 0 ? 0 : length - markAt - 1;
  const isComma = markAt >= 0 && text.charCodeAt(markAt) === 44;
  // Up to 15 digits both numbers are exact, so their quotient is correctly rounded.
  if (length - start <= 15) values[place] = (start ? -digits : digits) / POWERS_OF_TEN[decimals] + 0;
  else values[place] = Number(isComma ? text.replace(',', '.') : text) + 0;
  if (markAt < 0) return Form.Plain;
  return formOf(isComma ? ',' : '.', decimals === 3 && markAt - start <= 3 && text.charCodeAt(start) !== 48);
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
  if (SCIENTIFIC.test(cell))
    return { form: cell.includes('.') ? Form.PointDecimal : Form.Plain, value: Number(cell) + 0, sign: '' };
  return PLAINLY_TEXT.test(cell) ? other(Form.Text) : readSpelled(cell);
}
