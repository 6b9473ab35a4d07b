// What workbooks of every format share: choosing a sheet, and its hidden and merged cells.
import { InputError } from '@core/input-error';
import type { Reading } from '@shared/settings/reading';
import { listed } from '@shared/wording/format';
import { filledLength, isBlank, type Cell, type Grid } from '../grid';
import { isNumber, readCell } from '../numbers';

export const MAX_SHEET_COLUMNS = 16_384;
/** A sheet with this many numbers at its top is more than a cover or a page of notes. */
const ENOUGH_NUMBERS = 10;

/** Cells that are merged downward. Lines count from 1, and places from 0. */
export interface Merge {
  place: number;
  top: number;
  bottom: number;
  value?: Cell;
}

export interface SheetContent {
  mostLines: number;
  /** Each call gives lines of its own, which may be changed. */
  runs(): Iterable<() => Cell[][]>;
  /** Complete for the lines that have been read. */
  hiddenLines: Set<number>;
  hiddenPlaces: number[];
  merges: Merge[];
}

export interface Sheet {
  name: string;
  isHidden: boolean;
  open(): SheetContent;
}

/** A merged value belongs to each of its rows. Across columns it is a title or a heading, and stays in the first. */
function fillMerged(lines: Cell[][], before: number, merges: Merge[]): void {
  for (const merge of merges) {
    const { place, top, bottom } = merge;
    if (top > before) merge.value = lines[top - before - 1][place];
    if (merge.value === undefined) continue;
    for (const line of lines.slice(Math.max(top - before, 0), bottom - before)) {
      if (filledLength(line) === 0) continue;
      while (line.length < place) line.push('');
      line[place] = merge.value;
    }
  }
}

function gridOf(sheets: Sheet[], sheet: Sheet, { includeHidden, edition }: Reading): Grid {
  const content = sheet.open();
  const { mostLines, hiddenLines, hiddenPlaces } = content;
  const merges = edition > 1 ? content.merges.toSorted((a, b) => a.top - b.top) : [];
  const hidden = { lines: new Set<number>(), places: new Set<number>() };
  const hides = !includeHidden && edition > 1;

  function hide(lines: Cell[][], before: number): void {
    if (hiddenLines.size + hiddenPlaces.length === 0) return;
    lines.forEach((line, i) => {
      for (const place of hiddenPlaces) {
        if (place >= line.length) break;
        if (!isBlank(line[place])) hidden.places.add(place);
        if (hides) line[place] = '';
      }
      if (!hiddenLines.has(before + i + 1) || filledLength(line) === 0) return;
      hidden.lines.add(before + i + 1);
      if (hides) line.length = 0;
    });
  }

  return {
    separator: null,
    sheet: sheet.name,
    sheets: sheets.map(({ name }) => name),
    mostLines,
    hidden,
    *scan() {
      let [linesBefore, next] = [0, 0];
      let open: Merge[] = [];
      for (const run of content.runs()) {
        const [lines, before] = [run(), linesBefore];
        linesBefore += lines.length;
        const own = (open = open.filter(({ bottom }) => bottom > before));
        while (next < merges.length && merges[next].top <= linesBefore) own.push(merges[next++]);
        const shown = (cells: Cell[][]): Cell[][] => {
          fillMerged(cells, before, own);
          hide(cells, before);
          return cells;
        };
        yield { lines: shown(lines), chunk: { read: () => shown(run()), text: null } };
      }
    },
    isAscii: () => false,
  };
}

/** The first visible sheet with enough numbers, or else the one with the most. */
function likelySheet(sheets: Sheet[], reading: Reading): Grid {
  let best: { grid: Grid; merit: number } | null = null;
  for (const sheet of sheets.filter(({ isHidden }) => !isHidden)) {
    const grid = gridOf(sheets, sheet, reading);
    const top = grid.scan().next();
    if (top.done) continue;
    const { lines } = top.value;
    const numbers = lines.flat().filter((cell) => isNumber(readCell(cell).form)).length;
    // A survey's answers may all be words.
    const wideLines = reading.edition > 1 ? lines.filter((line) => filledLength(line) > 2).length : 0;
    if (numbers >= ENOUGH_NUMBERS) return grid;
    const merit = Math.max(numbers, wideLines);
    if (merit > (best?.merit ?? -1)) best = { grid, merit };
  }
  if (!best) throw new InputError('no-sheet', 'The workbook is empty.');
  return best.grid;
}

export function chosenSheet(sheets: Sheet[], reading: Reading): Grid {
  const wanted = reading.layout?.sheet ?? reading.sheet;
  if (wanted === null) return likelySheet(sheets, reading);
  const sheet = sheets.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  if (sheet) return gridOf(sheets, sheet, reading);
  const names = sheets.map(({ name }) => name);
  throw new InputError('no-sheet', `The workbook has no sheet named "${wanted}". It has ${listed(names, 20)}.`);
}
