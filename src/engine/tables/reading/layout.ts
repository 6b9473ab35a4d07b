// Finds the header among titles, notes and data.
import { bestBy, range } from '@core/arrays';
import { InputError } from '@core/input-error';
import { commonest, filledLength, isBlank, type Cell, type Grid } from './grid';
import { Form, isNumber, readCell } from './numbers';

export interface Layout {
  /** From 1, or 0 for none. */
  headerLine: number;
  firstDataLine: number;
  /** One for each column, blank where it has no name. */
  headings: string[];
}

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

/** Names that are numbers: years, or an even series such as wavelengths or a data frame's 0, 1, 2. */
function isSeries({ cells }: Line, numeric: number[]): boolean {
  const values = numeric.filter((k) => !isBlank(cells[k] ?? '')).map((k) => readCell(cells[k]).value);
  const steps = values.slice(1).map((value, i) => value - values[i]);
  const areYears =
    values.every((value) => Number.isInteger(value) && value >= 1900 && value <= 2100) &&
    steps.every((step) => step > 0 && step <= 10);
  const isEven = values.every(Number.isInteger) && steps.every((step) => step > 0 && step === steps[0]);
  return (areYears && values.length >= 2) || (isEven && values.length >= (values[0] === 0 && steps[0] === 1 ? 3 : 5));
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

export function findLayout(grid: Grid, headerRow: number | 'auto'): Layout {
  const lines = firstLines(grid, headerRow === 'auto' ? 0 : headerRow);
  if (lines.length === 0) throw new InputError('no-rows', 'The file is empty.');
  const found = findHeader(lines, grid.separator === 'spaces');
  const header = headerRow === 'auto' ? found.header : lines.find(({ number }) => number === headerRow);
  if (!header && headerRow !== 'auto' && headerRow > 0) {
    throw new InputError(
      'no-header',
      `Line ${headerRow} is empty, so it cannot hold the column names. Choose another header row.`,
    );
  }
  if (!header) {
    const firstDataLine = headerRow === 0 ? lines[0].number : (found.firstData?.number ?? 1);
    const width = commonest(lines.filter(({ number }) => number >= firstDataLine).map(({ cells }) => cells.length));
    return { headerLine: 0, firstDataLine, headings: range(width).map(() => '') };
  }
  const headings = header.cells.map((cell) =>
    String(cell)
      .trim()
      .replace(/^"(.*)"$/, '$1')
      .replace(/\s+/g, ' '),
  );
  const data = lines.filter(({ number }) => number > header.number);
  return {
    headerLine: header.number,
    firstDataLine: header.number + 1,
    headings: grid.separator && lacksFirstHeading(header, data) ? ['', ...headings] : headings,
  };
}
