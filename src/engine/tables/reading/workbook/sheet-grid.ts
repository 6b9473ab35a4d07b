import { InputError } from '@core/input-error';
import { listed } from '@shared/wording/format';
import { checkLimit } from '@shared/limits';
import type { Grid } from '../grid';
import { isNumber, readCell } from '../numbers';
import type { Book } from './book';
import { linesIn } from './sheet-lines';
import { damagedWorkbook } from './xml';

const CHUNK_BYTES = 65_536;
/** A sheet with this many numbers at its top is more than a cover or a page of notes. */
const ENOUGH_NUMBERS = 10;

/** The rows up to the last that holds a value. Formatting alone often runs on to the foot of the sheet. */
function filledRows(xml: Buffer): { rows: Buffer; rowEnd: string; lines: number } {
  const opening = xml.indexOf('sheetData');
  if (opening < 0) throw damagedWorkbook();
  const prefix = xml.toString('latin1', xml.lastIndexOf('<', opening) + 1, opening);
  const [rowStart, rowEnd] = [`<${prefix}row`, `</${prefix}row>`];
  const data = xml.subarray(xml.indexOf('>', opening) + 1, xml.lastIndexOf('sheetData'));
  const lastValue = Math.max(data.lastIndexOf(`</${prefix}v>`), data.lastIndexOf(`</${prefix}is>`));
  if (lastValue < 0) return { rows: data.subarray(0, 0), rowEnd, lines: 0 };

  const rows = data.subarray(0, data.indexOf(rowEnd, lastValue) + rowEnd.length);
  const last = rows.lastIndexOf(rowStart);
  // Rows need not be numbered, and then they are counted.
  let lines = Number(/\sr=["'](\d+)/.exec(rows.toString('latin1', last, rows.indexOf('>', last)))?.[1] ?? 0);
  if (!lines) for (let at = rows.indexOf(rowStart); at >= 0; at = rows.indexOf(rowStart, at + 1)) lines++;
  checkLimit('rows', lines - 1);
  return { rows, rowEnd, lines };
}

function gridOf(book: Book, sheet: Book['sheets'][number]): Grid {
  const { rows, rowEnd, lines: mostLines } = filledRows(sheet.unpack());
  return {
    separator: null,
    sheet: sheet.name,
    sheets: book.sheets.map(({ name }) => name),
    mostLines,
    *scan() {
      for (let start = 0, linesBefore = 0; start < rows.length;) {
        const cut = rows.indexOf(rowEnd, start + CHUNK_BYTES);
        const [part, before] = [rows.subarray(start, cut < 0 ? undefined : cut + rowEnd.length), linesBefore];
        const read = () => linesIn(book, part.toString(), before, mostLines);
        const lines = read();
        yield { lines, chunk: { read, text: null } };
        start += part.length;
        linesBefore += lines.length;
      }
    },
    isAscii: () => false,
  };
}

/** The first visible sheet with enough numbers, or else the one with the most. */
function likelyGrid(book: Book): Grid {
  let best: { grid: Grid; numbers: number } | null = null;
  for (const sheet of book.sheets.filter(({ isHidden }) => !isHidden)) {
    const grid = gridOf(book, sheet);
    const top = grid.scan().next();
    if (top.done) continue;
    const numbers = top.value.lines.flat().filter((cell) => isNumber(readCell(cell).form)).length;
    if (numbers >= ENOUGH_NUMBERS) return grid;
    if (numbers > (best?.numbers ?? -1)) best = { grid, numbers };
  }
  if (!best) throw new InputError('no-sheet', 'The workbook is empty.');
  return best.grid;
}

export function sheetGrid(book: Book, wanted: string | null): Grid {
  if (wanted === null) return likelyGrid(book);
  const sheet = book.sheets.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  if (sheet) return gridOf(book, sheet);
  const names = book.sheets.map(({ name }) => name);
  throw new InputError('no-sheet', `The workbook has no sheet named "${wanted}". It has ${listed(names, 20)}.`);
}
