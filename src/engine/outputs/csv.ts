import type { Frame } from '../tables/frame';
import { isNumber, readCell } from '../tables/reading/numbers';
import { isAscii, type Cell } from '../tables/reading/grid';

export interface Dialect {
  separator: ',' | ';' | '\t';
  decimal: '.' | ',';
}

const PLAIN: Dialect = { separator: ',', decimal: '.' };

/** A table's CSV is typed as the table was. */
export const dialectOf = ({ separator, decimal }: Frame): Dialect => ({
  separator: separator === 'semicolon' || decimal === 'comma' ? ';' : ',',
  decimal: decimal === 'comma' ? ',' : '.',
});

/** Excel reads a file as UTF-8 only if it starts with this. Other programs trip on it, so plain ASCII goes without. */
export const BYTE_ORDER_MARK = '\ufeff';

export const markFor = (texts: string[]): string => (texts.every(isAscii) ? '' : BYTE_ORDER_MARK);

const NEEDS_CARE = /^[\s=+@]|^-(?!\d+(?:[.,]\d+)?$)|[",;\t\r\n]/;
const LIKE_A_FORMULA = /^\s*[=+@-]|^[\t\r]/;

/** A spreadsheet would run text that starts like a formula, so it gets an apostrophe. Numbers stay as they are. */
export function csvCell(cell: Cell, { separator, decimal }: Dialect): string {
  if (typeof cell === 'number') return decimal === '.' ? String(cell) : String(cell).replace('.', decimal);
  if (!NEEDS_CARE.test(cell)) return cell;
  const isHarmless =
    !LIKE_A_FORMULA.test(cell) || /^\s*-?\s*$/.test(cell) || (isNumber(readCell(cell).form) && !cell.includes('='));
  const text = isHarmless ? cell : `'${cell}`;
  // A semicolon is quoted in either dialect, since Excel splits on it wherever that is the local separator.
  return text.includes(separator) || /[";\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export const csvLine = (cells: Cell[], dialect = PLAIN): string =>
  `${cells.map((cell) => csvCell(cell, dialect)).join(dialect.separator)}\n`;
