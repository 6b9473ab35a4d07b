import { range } from '@core/arrays';
import { checkLimit } from '@shared/limits';
import { columnOf, linesIn, type Book } from './sheet-lines';
import { MAX_SHEET_COLUMNS, type Merge, type SheetContent } from './sheets';
import { damagedWorkbook, elementsIn, isTrue } from './xml';

const CHUNK_BYTES = 65_536;

/** The rows up to the last that holds a value. Formatting alone often runs on to the foot of the sheet. */
function filledRows(data: Buffer, prefix: string): { rows: Buffer; lines: number } {
  const [rowStart, rowEnd] = [`<${prefix}row`, `</${prefix}row>`];
  const lastNumber = data.lastIndexOf(`</${prefix}v>`);
  const lastValue =
    Math.max(lastNumber, 0) + Math.max(data.subarray(Math.max(lastNumber, 0)).lastIndexOf(`</${prefix}is>`), 0);
  if (lastValue === 0) return { rows: data.subarray(0, 0), lines: 0 };

  const rows = data.subarray(0, data.indexOf(rowEnd, lastValue) + rowEnd.length);
  const last = rows.lastIndexOf(rowStart);
  // Rows need not be numbered, and then they are counted.
  let lines = Number(/\sr=["'](\d+)/.exec(rows.toString('latin1', last, rows.indexOf('>', last)))?.[1] ?? 0);
  if (!lines) for (let at = rows.indexOf(rowStart); at >= 0; at = rows.indexOf(rowStart, at + 1)) lines++;
  checkLimit('rows', lines - 1);
  return { rows, lines };
}

function hiddenPlacesIn(frame: string): number[] {
  const isHidden = new Uint8Array(MAX_SHEET_COLUMNS);
  for (const { min, max, hidden } of elementsIn(frame, 'col'))
    if (isTrue(hidden)) isHidden.fill(1, Math.max(Number(min) - 1, 0), Number(max));
  return range(MAX_SHEET_COLUMNS).filter((place) => isHidden[place]);
}

const mergesIn = (frame: string): Merge[] =>
  elementsIn(frame, 'mergeCell').flatMap(({ ref = '' }) => {
    const [top, bottom] = (/^[A-Z]{1,3}([1-9]\d*):[A-Z]+(\d+)$/.exec(ref) ?? []).slice(1).map(Number);
    return bottom > top ? [{ place: columnOf(ref), top, bottom }] : [];
  });

export function sheetContent(book: Book, xml: Buffer): SheetContent {
  const [opening, closing] = [xml.indexOf('sheetData'), xml.lastIndexOf('sheetData')];
  if (opening < 0) throw damagedWorkbook();
  const prefix = xml.toString('latin1', xml.lastIndexOf('<', opening) + 1, opening);
  const start = xml.indexOf('>', opening) + 1;
  const end = Math.max(start, xml.lastIndexOf('<', closing));
  const { rows, lines: mostLines } = filledRows(xml.subarray(start, end), prefix);
  const frame = xml.toString('utf8', 0, start) + xml.toString('utf8', end);
  const [rowEnd, hiddenLines] = [`</${prefix}row>`, new Set<number>()];
  return {
    mostLines,
    hiddenLines,
    hiddenPlaces: hiddenPlacesIn(frame),
    merges: mergesIn(frame),
    *runs() {
      for (let at = 0, linesBefore = 0; at < rows.length;) {
        const cut = rows.indexOf(rowEnd, at + CHUNK_BYTES);
        const [part, before] = [rows.subarray(at, cut < 0 ? undefined : cut + rowEnd.length), linesBefore];
        let count = 0;
        yield () => {
          const lines = linesIn(book, part.toString(), { before, mostLines, hiddenLines });
          count = lines.length;
          return lines;
        };
        at += part.length;
        linesBefore += count;
      }
    },
  };
}
