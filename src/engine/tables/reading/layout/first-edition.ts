// The rules by which format 1 projects were read. Those projects do not record what was found, so these must not change.
import { bestBy, range } from '@core/arrays';
import { commonest, filledLength, isBlank, type Cell, type Grid } from '../grid';
import { Form, isNumber, readCell } from '../numbers';
import type { SourceRows } from '../source-rows';
import { cleanName, isSeries } from './lines';
import type { Head } from './head';

interface Line {
  number: number;
  cells: Cell[];
  forms: Form[];
  filled: number;
}

const SAMPLE_LINES = 100;

function firstLines(grid: Grid, atLeast: number): Line[] {
  const found: Line[] = [];
  let number = 0;
  for (const { lines } of grid.scan()) {
    for (const cells of lines) {
      const filled = cells.filter((cell) => !isBlank(cell)).length;
      const isDeclaration = ++number === 1 && /^sep=.?$/i.test(cells.join('').trim());
      if (filled > 0 && !isDeclaration)
        found.push({ number, cells, filled, forms: cells.map((cell) => readCell(cell).form) });
      if (found.length >= SAMPLE_LINES && number > atLeast) return found;
    }
  }
  return found;
}

const looksLikeUnits = ({ cells, filled }: Line): boolean => {
  const names = cells.filter((cell) => !isBlank(cell)).map(String);
  return new Set(names).size < filled || names.every((name) => /^\s*[([].*[)\]]\s*$/.test(name));
};

/** A first row with a slip in it has text among its numbers, as a header has, but keeps other marks of data. */
const looksLikeData = ({ cells }: Line, data: Line[]): boolean =>
  cells.some(
    (cell, k) =>
      /(^|[\s~<>$-])\d|^\W?inf(inity)?$/i.test(String(cell)) ||
      (!isBlank(cell) && data.some((line) => line.cells[k] === cell)),
  );

function findHeader(lines: Line[], isSpaced: boolean): { header: Line | undefined; firstData: Line | undefined } {
  const withNumbers = lines.filter(({ forms }) => forms.some(isNumber));
  if (withNumbers.length === 0) return { header: lines.at(0), firstData: lines.at(1) };
  const width = commonest(withNumbers.map(({ cells }) => filledLength(cells)));
  const among = (line: Line, columns: number[], test: (form: Form) => boolean): number =>
    columns.filter((k) => test(line.forms[k] ?? Form.Missing)).length;
  const isText = (form: Form): boolean => form === Form.Text;
  const tally = (k: number, test: (form: Form) => boolean): number =>
    withNumbers.filter((line) => among(line, [k], test)).length;
  const numeric = range(width).filter((k) => tally(k, isNumber) >= Math.max(1, tally(k, isText)));
  const isData = (line: Line): boolean =>
    among(line, numeric, isNumber) > among(line, numeric, isText) && 2 * filledLength(line.cells) > width;

  const dataAt = Math.max(0, lines.findIndex(isData));
  const used = range(width).filter((k) => withNumbers.some(({ cells }) => !isBlank(cells[k] ?? '')));
  const isTitle = ({ cells, filled }: Line): boolean =>
    2 * filled < used.length || (used.length > 1 && filledLength(cells) <= used[0] + 1);
  const fits = (line: Line): boolean => !isSpaced || line.filled === width || line.filled === width - 1;
  const before = lines.slice(0, dataAt);
  const candidates = before.filter((line) => among(line, numeric, isText) > 0 && !isTitle(line) && fits(line));
  const firstData = before.find((line) => among(line, numeric, isText) === 0 && !isTitle(line)) ?? lines[dataAt];
  if (candidates.length > 0) {
    const merit = (line: Line): number =>
      Math.min(line.filled, used.length) -
      (looksLikeUnits(line) ? 0.5 : 0) -
      (looksLikeData(line, lines.slice(dataAt)) ? 0.25 : 0);
    return { header: bestBy(candidates.toReversed(), merit), firstData };
  }
  const [first, ...rest] = lines.slice(dataAt);
  const isNamed =
    among(first, numeric, isText) > 0 || (isSeries(first, numeric) && !rest.some((line) => isSeries(line, numeric)));
  return { header: isNamed && rest.length > 0 ? first : undefined, firstData };
}

/** R writes no name above its row names. */
function lacksFirstHeading(header: Line, data: Line[]): boolean {
  const isRowName = ({ cells, forms }: Line, i: number): boolean =>
    forms[0] === Form.Text || Number(cells[0]) === i + 1;
  return (
    data.length > 0 &&
    data.every((line, i) => filledLength(line.cells) === header.cells.length + 1 && isRowName(line, i))
  );
}

export function firstEditionHead(grid: Grid, headerRow: number | 'auto'): Head {
  const lines = firstLines(grid, headerRow === 'auto' ? 0 : headerRow);
  const found = findHeader(lines, grid.separator === 'spaces');
  const header = headerRow === 'auto' ? found.header : lines.find(({ number }) => number === headerRow);
  if (!header) {
    const firstDataLine = headerRow === 0 ? lines[0].number : (found.firstData?.number ?? 1);
    const width = commonest(lines.filter(({ number }) => number >= firstDataLine).map(({ cells }) => cells.length));
    return {
      headerLine: 0,
      topLine: firstDataLine,
      firstLine: firstDataLine,
      headings: range(width).map(() => ({ name: '' })),
    };
  }
  const headings = header.cells.map((cell) => ({ name: cleanName(cell) }));
  const data = lines.filter(({ number }) => number > header.number);
  return {
    headerLine: header.number,
    topLine: header.number,
    firstLine: header.number + 1,
    headings: grid.separator && lacksFirstHeading(header, data) ? [{ name: '' }, ...headings] : headings,
  };
}

const TOTAL = /^\s*((grand )?totals?|sum|summe|gesamt\w*|totale|totaal|somme|suma)\b/i;

/** A row near the end that is labelled as a total, and is one. */
export function firstEditionTotals(columns: Float64Array[], source: SourceRows, rows: number): number[] {
  const addsUp = (row: number): boolean =>
    columns.some((values) => {
      const above = values.subarray(0, row).reduce((total, value) => total + (value || 0), 0);
      return above && Math.abs(values[row] / above - 1) < 0.01;
    });
  const isLabelled = (row: number): boolean =>
    source.at(row).cells.some((cell) => TOTAL.test(String(cell)) && readCell(cell).form === Form.Text);
  return range(Math.min(5, rows - 2))
    .map((back) => rows - 1 - back)
    .filter((row) => isLabelled(row) && addsUp(row));
}
