import type { Cell } from '../grid';
import type { Book } from './book';
import { damagedWorkbook, unescaped, visit, type Attributes } from './xml';

const MAX_SHEET_COLUMNS = 16_384;

/** From 0, for a reference such as AB12. */
function columnOf(reference: string): number {
  let number = 0;
  for (let at = 0; reference.charCodeAt(at) > 64; at++) number = 26 * number + reference.charCodeAt(at) - 64;
  return number - 1;
}

function cellOf({ strings, formats }: Book, { t: type = 'n', s: style }: Attributes, text: string): Cell {
  if (type === 's') return strings.at(Number(text)) ?? '';
  if (type === 'b') return text === '1' ? 'TRUE' : 'FALSE';
  const value = type === 'n' ? Number(text) : NaN;
  return Number.isFinite(value) ? (formats.at(Number(style ?? 0))?.(value) ?? value) : unescaped(text);
}

/** The lines in a run of <row> elements that follows line `before`. Rows that the file skips are empty. */
export function linesIn(book: Book, xml: string, before: number, mostLines: number): Cell[][] {
  const lines: Cell[][] = [];
  let line: Cell[] = [];
  let column = -1;
  let cell: Attributes = {};
  visit(`<rows>${xml}</rows>`, {
    open(tag, attributes) {
      if (tag === 'c') {
        cell = attributes();
        column = cell.r ? columnOf(cell.r) : column + 1;
      } else if (tag === 'row') {
        const number = Number(attributes().r ?? before + lines.length + 1);
        if (!(number > before + lines.length && number <= mostLines)) throw damagedWorkbook();
        while (before + lines.length < number) lines.push((line = []));
        column = -1;
      }
    },
    close(tag, text) {
      if (tag !== 'c' || text === '') return;
      if (!(column >= 0 && column < MAX_SHEET_COLUMNS)) throw damagedWorkbook();
      while (line.length < column) line.push('');
      line[column] = cellOf(book, cell, text);
    },
  });
  return lines;
}
