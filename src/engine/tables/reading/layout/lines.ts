// The first lines of a file, and what the body of its table looks like in them.
import { range } from '@core/arrays';
import { commonest, filledLength, isBlank, type Cell, type Grid } from '../grid';
import { isFlag, readMarked } from '../marked';
import { Form, isNumber, readCell } from '../numbers';

/** A measure is a number with a unit or a duration, which may as well be a name, such as "24h". */
export type Sort = 'blank' | 'gap' | 'number' | 'measure' | 'text';

export interface Line {
  number: number;
  cells: Cell[];
  sorts: Sort[];
  values: number[];
  /** How many cells are not blank, and how many there are up to the last of those. */
  filled: number;
  length: number;
  isComment: boolean;
}

export interface Body {
  width: number;
  /** The places that hold anything, and those that mostly hold numbers, or words. */
  used: number[];
  numeric: number[];
  worded: number[];
}

const SAMPLE_LINES = 400;
const LEAST_SAMPLE_LINES = 30;
const SAMPLE_CELLS = 30_000;
/** More than the least sample of the widest table holds. */
const MOST_SAMPLE_CELLS = 600_000;

const COMMENT = /^(#.|%\s|!\w|\/\/)/;
/** Beside numbers, "#12" and "#travel" are names. */
const CLEAR_COMMENT = /^([#%]\s+\S|##|!\w|\/\/)/;

export const cleanName = (cell: Cell): string =>
  String(cell)
    .trim()
    .replace(/^"(.*)"$/, '$1')
    .replace(/\s+/g, ' ');

function sorted(cell: Cell): { sort: Sort; value: number } {
  if (isBlank(cell)) return { sort: 'blank', value: NaN };
  const { form, value } = readCell(cell);
  if (form !== Form.Text) return { sort: isNumber(form) ? 'number' : 'gap', value };
  const marked = readMarked(String(cell));
  if (!marked || marked.mark === 'gap') return { sort: marked ? 'gap' : 'text', value: NaN };
  const isPlain = marked.mark === 'below' || marked.mark === 'above' || isFlag(marked);
  return { sort: isPlain ? 'number' : 'measure', value: marked.value };
}

export function lineOf(cells: Cell[], number: number): Line {
  const [sorts, values]: [Sort[], number[]] = [[], []];
  for (const cell of cells) {
    const { sort, value } = sorted(cell);
    sorts.push(sort);
    values.push(value);
  }
  return {
    number,
    cells,
    sorts,
    values,
    filled: sorts.filter((sort) => sort !== 'blank').length,
    length: filledLength(cells),
    isComment: sorts[0] === 'text' && (sorts.includes('number') ? CLEAR_COMMENT : COMMENT).test(String(cells[0])),
  };
}

/** The lines that hold anything, from the top to well past line `atLeast`. */
export function sampleLines(grid: Grid, atLeast: number): Line[] {
  const found: Line[] = [];
  let [number, counted, cellCount, held] = [0, 0, 0, 0];
  for (const { lines } of grid.scan()) {
    for (const cells of lines) {
      const isDeclaration = ++number === 1 && /^sep=.?$/i.test(cells.join('').trim());
      if (filledLength(cells) === 0 || isDeclaration || number < atLeast - SAMPLE_LINES) continue;
      const line = lineOf(cells, number);
      found.push(line);
      if ((held += cells.length) > MOST_SAMPLE_CELLS && number > atLeast) return found;
      if (number <= atLeast || (line.isComment && found.length < 10 * SAMPLE_LINES)) continue;
      cellCount += cells.length;
      if (++counted >= (cellCount > SAMPLE_CELLS ? LEAST_SAMPLE_LINES : SAMPLE_LINES)) return found;
    }
  }
  return found;
}

export const sortAt = (line: Line, k: number): Sort => line.sorts.at(k) ?? 'blank';

export const countOf = (line: Line, places: number[], ...sorts: Sort[]): number =>
  places.filter((k) => sorts.includes(sortAt(line, k))).length;

/** It fills few of the columns, or the first alone. */
export const isTitle = ({ filled, length }: Line, { used }: Body): boolean =>
  2 * filled < used.length || (used.length > 1 && length <= used[0] + 1);

/** A line of dashes or the like, as is drawn under a header. */
export const isRule = ({ cells }: Line): boolean =>
  /^[-=_#\s:+|]{3,}$/.test(cells.join('')) && /[-=_#]/.test(cells.join(''));

export function bodyOf(sample: Line[]): Body {
  const lines = sample.every((line) => line.isComment) ? sample : sample.filter((line) => !line.isComment);
  const hasNumber = (line: Line): boolean => line.sorts.some((sort) => sort === 'number' || sort === 'measure');
  const withNumbers = lines.filter(hasNumber);
  const likely = 4 * withNumbers.length >= lines.length ? withNumbers : lines;
  // A wide line says more than a narrow one, so that a long preamble of names and values does not decide.
  // One stray cell far to the right does not make a line wide.
  const width = commonest(
    likely.map(({ length }) => length),
    (length, at) => Math.min(length, 4 * likely[at].filled),
  );
  const wide = lines.filter(({ length }) => 2 * length > width);
  const below = wide.slice(Math.max(wide.findIndex(hasNumber), Math.min(1, wide.length - 1)));
  const tallies = range(width).map(() => ({ blank: 0, gap: 0, number: 0, measure: 0, text: 0 }));
  for (const line of below) for (let k = 0; k < width; k++) tallies[k][sortAt(line, k)]++;
  const where = (test: (tally: Record<Sort, number>) => boolean): number[] =>
    range(width).filter((k) => test(tallies[k]));
  return {
    width,
    used: where(({ blank }) => blank < below.length),
    numeric: where(({ number, measure, text }) => number + measure >= Math.max(1, text)),
    worded: where(({ number, measure, gap, text }) => text > number + measure + gap),
  };
}

/** Names that are numbers: years, or an even series such as wavelengths or a data frame's 0, 1, 2. */
export function isSeries({ cells }: { cells: Cell[] }, numeric: number[]): boolean {
  const values = numeric.filter((k) => !isBlank(cells[k] ?? '')).map((k) => readCell(cells[k]).value);
  const steps = values.slice(1).map((value, i) => value - values[i]);
  const areYears =
    values.every((value) => Number.isInteger(value) && value >= 1900 && value <= 2100) &&
    steps.every((step) => step > 0 && step <= 10);
  const isEven = values.every(Number.isInteger) && steps.every((step) => step > 0 && step === steps[0]);
  return (areYears && values.length >= 2) || (isEven && values.length >= (values[0] === 0 && steps[0] === 1 ? 3 : 5));
}

/** "s12" and "s7" have one shape, and "sample" another. */
export const shapeOf = (cell: Cell | undefined): string =>
  String(cell ?? '')
    .trim()
    .replace(/\p{L}[\p{L} .'-]*/gu, 'a')
    .replace(/\d+/g, '0');
