import { zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/node';
import { InputError } from '@core/input-error';
import { listed } from '@shared/format';
import { checkLimit } from '@shared/limits';
import { unzipWithin } from '../../files/zip';
import type { Cell, Grid } from './grid';

export interface Sheet {
  name: string;
  lines: Cell[][];
}

const CHUNK_LINES = 1000;

function toCell(value: unknown): Cell {
  if (typeof value === 'number' || typeof value === 'string') return value;
  if (value instanceof Date)
    return Number.isNaN(value.getTime())
      ? ''
      : value
          .toISOString()
          .replace('T', ' ')
          .replace(/( 00:00:00)?\.\d+Z$/, '');
  return typeof value === 'boolean' ? String(value).toUpperCase() : '';
}

/** The library fills the whole rectangle up to a sheet's last cell, so one stray cell could take all memory. */
function checkExtent(xml: Uint8Array): void {
  let [rows, columns] = [0, 0];
  for (const [, letters, row] of Buffer.from(xml.buffer, xml.byteOffset, xml.length)
    .toString('latin1')
    .matchAll(/ r="([A-Z]+)(\d+)"[^<>]*(?<!\/)>/g)) {
    rows = Math.max(rows, Number(row));
    columns = Math.max(
      columns,
      Array.from(letters).reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0),
    );
  }
  checkLimit('rows', rows);
  checkLimit('cells', rows * columns);
}

export async function readSheets(bytes: Uint8Array): Promise<Sheet[]> {
  const parts = unzipWithin(bytes, 'workbookBytes', (name) => /\.(xml|rels)$/.test(name)) as Record<string, Uint8Array>;
  for (const [name, xml] of Object.entries(parts)) if (name.includes('worksheets/')) checkExtent(xml);
  try {
    // Packed anew from the checked parts, the workbook cannot unpack to more than they hold.
    const sheets = await readWorkbook(Buffer.from(zipSync(parts, { level: 0 }).buffer), { trim: false });
    return sheets.map(({ sheet, data }) => ({ name: sheet, lines: data.map((line) => line.map(toCell)) }));
  } catch {
    throw new InputError(
      'damaged',
      'The workbook is damaged and cannot be read. Open it in a spreadsheet and save it again.',
    );
  }
}

/** The first sheet with a fair share of the numbers, which passes over a cover or a page of notes. */
function likelySheet(sheets: Sheet[]): Sheet | undefined {
  const numbers = sheets.map(
    ({ lines }) =>
      lines
        .slice(0, 50)
        .flat()
        .filter((cell) => typeof cell === 'number').length,
  );
  return sheets.find(({ lines }, i) => lines.length > 0 && numbers[i] >= Math.min(10, Math.max(...numbers)));
}

export function sheetGrid(sheets: Sheet[], wanted: string | null): Grid {
  const names = sheets.map(({ name }) => name);
  const sheet =
    wanted === null ? likelySheet(sheets) : sheets.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  if (!sheet) {
    throw new InputError(
      'no-sheet',
      wanted === null
        ? 'The workbook is empty.'
        : `The workbook has no sheet named "${wanted}". It has ${listed(names, 20)}.`,
    );
  }
  return {
    separator: null,
    sheet: sheet.name,
    sheets: names,
    mostLines: sheet.lines.length,
    *scan() {
      for (let first = 0; first < sheet.lines.length; first += CHUNK_LINES) {
        const lines = sheet.lines.slice(first, first + CHUNK_LINES);
        yield { lines, chunk: { read: () => lines, text: null } };
      }
    },
    encoding: () => null,
    isAscii: () => false,
  };
}
