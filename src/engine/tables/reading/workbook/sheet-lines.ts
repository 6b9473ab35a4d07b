import { InputError } from '@core/input-error';
import type { Cell } from '../grid';
import { Form, readSimple } from '../numbers';
import type { Format } from './formats';
import { MAX_SHEET_COLUMNS } from './sheets';
import { damagedWorkbook, decoded, isTrue, unescaped, visitValues, type Attributes } from './xml';

export interface Book {
  strings: string[];
  formats: (Format | null)[];
  edition: number;
}

interface Run {
  /** The line before its first. */
  before: number;
  mostLines: number;
  hiddenLines: Set<number>;
}

/** From 0, for a reference such as AB12. */
export function columnOf(reference: string): number {
  let number = 0;
  for (let at = 0; reference.charCodeAt(at) > 64; at++) number = 26 * number + reference.charCodeAt(at) - 64;
  return number - 1;
}

const simple = new Float64Array(1);

function cellOf({ strings, formats, edition }: Book, type: string, style: string | undefined, text: string): Cell {
  if (type === 'b') return isTrue(text) ? 'TRUE' : 'FALSE';
  if (type !== 'n' && type !== 's') return unescaped(text);
  const value = readSimple(text, simple, 0) === Form.Text || text.includes(',') ? Number(text) : simple[0];
  if (type === 'n')
    return Number.isFinite(value) ? (formats[style ? Number(style) : 0]?.(value) ?? value) : unescaped(text);
  if (value in strings || edition === 1) return strings.at(value) ?? '';
  throw new InputError(
    'damaged',
    'The workbook is damaged: the part that holds its text is missing or cut short. Try another copy of it.',
  );
}

/** Gathers cells into lines. Rows that the file skips are empty. */
class Lines {
  readonly all: Cell[][] = [];
  private line: Cell[] = [];
  private column = -1;

  constructor(private readonly run: Run) {}

  beginRow(reference: string | undefined, isHidden: boolean): void {
    const { before, mostLines, hiddenLines } = this.run;
    const number = Number(reference ?? before + this.all.length + 1);
    if (!(number > before + this.all.length && number <= mostLines)) throw damagedWorkbook();
    while (before + this.all.length < number) this.all.push((this.line = []));
    if (isHidden) hiddenLines.add(number);
    this.column = -1;
  }

  put(reference: string | undefined, cell: Cell): void {
    const column = (this.column = reference ? columnOf(reference) : this.column + 1);
    if (cell === '') return;
    if (!(column >= 0 && column < MAX_SHEET_COLUMNS)) throw damagedWorkbook();
    while (this.line.length < column) this.line.push('');
    this.line[column] = cell;
  }
}

const USUAL_CELL = String.raw`<c r="([A-Z]+)\d+"(?: s="(\d+)")?(?: t="(\w+)")?(?:><v>([^<&]*)</v></c>|><is><t(?: xml:space="preserve")?>([^<]*)</t></is></c>| ?/>)`;
const USUAL = new RegExp(String.raw`${USUAL_CELL}|(?:</row>)?<row r="(\d+)"([^<>]*)>|</row>`, 'y');

/** Nearly every sheet is written in one way, which is read several times as fast without the parser. Null if it is not. */
function usualLines(book: Book, xml: string, run: Run): Cell[][] | null {
  const lines = new Lines(run);
  for (USUAL.lastIndex = 0; USUAL.lastIndex < xml.length;) {
    const found = USUAL.exec(xml) as (string | undefined)[] | null;
    if (!found) return null;
    if (found[1]) {
      const text = found[4] ?? (found[5] && decoded(found[5]));
      lines.put(found[1], text ? cellOf(book, found[3] ?? 'n', found[2], text) : '');
    } else if (found[6]) lines.beginRow(found[6], /\shidden=["'](1|true)/.test(found[7] ?? ''));
  }
  return lines.all;
}

function parsedLines(book: Book, xml: string, run: Run): Cell[][] {
  const lines = new Lines(run);
  let cell: Attributes = {};
  const open = (tag: string, attributes: () => Attributes): void => {
    if (tag === 'c') cell = attributes();
    else if (tag === 'row') lines.beginRow(attributes().r, isTrue(attributes().hidden));
  };
  visitValues(`<rows>${xml}</rows>`, 'c', open, (text) =>
    lines.put(cell.r, text && cellOf(book, cell.t ?? 'n', cell.s, text)),
  );
  return lines.all;
}

/** The lines in a run of <row> elements. */
export const linesIn = (book: Book, xml: string, run: Run): Cell[][] =>
  usualLines(book, xml, run) ?? parsedLines(book, xml, run);
