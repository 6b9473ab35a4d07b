// Tells a header of numbers, such as years, wavelengths or hours, from a first row of data.
import { countOf, isSeries, shapeOf, sortAt, type Body, type Line } from './lines';

const NAMES_A_COLUMN =
  /^(sample|compound|drug|strain|treatment|condition|protein|symbol|plot|city|gene|probe|name|id|label|class|species|site|station|country|region|state|subject|patient|well|time|date|year|wave ?(length|number)|nm|index|item|product|variable)s?([ _]?(id|name))?$/i;

const numbersIn = (line: Line, { numeric }: Body): number[] =>
  numeric.filter((k) => sortAt(line, k) === 'number').map((k) => line.values[k]);

const isYear = (value: number): boolean => Number.isInteger(value) && value >= 1800 && value <= 2100;

function isOrdered(values: number[]): boolean {
  const direction = Math.sign(values[1] - values[0]);
  return (
    values.length >= 2 &&
    direction !== 0 &&
    values.slice(1).every((value, i) => Math.sign(value - values[i]) === direction)
  );
}

/** The share of a line's numbers that are far outside their columns, or whole where the column's hardly ever are. */
function unlikeShare(line: Line, below: Line[], { numeric }: Body): number {
  const places = numeric.filter((k) => sortAt(line, k) === 'number');
  const unlike = places.filter((k) => {
    const value = line.values[k];
    const others = below.filter((other) => sortAt(other, k) === 'number').map((other) => other.values[k]);
    if (others.length < 2) return false;
    const [low, high] = [Math.min(...others), Math.max(...others)];
    const isWhole = (other: Line): boolean =>
      Number.isInteger(other.values[k]) && !/[.,]0+\s*$/.test(String(other.cells[k]));
    const isFar = value > high + (high - low) || value < low - (high - low);
    return isFar || (others.length >= 4 && isWhole(line) && below.filter(isWhole).length <= 0.25 * others.length);
  });
  return unlike.length / (places.length || 1);
}

/** Whether a cell above a column of labels is no such label: blank, of another shape, or a word that names columns. */
function hasOddCorner(line: Line, below: Line[], { used, numeric }: Body): boolean {
  const isNumeric = new Set(numeric);
  return used.some((k) => {
    const sort = sortAt(line, k);
    if (sort === 'blank') return k === used[0] && below.every((other) => sortAt(other, k) !== 'blank');
    if (isNumeric.has(k)) return sort === 'text';
    const [cell, shape] = [String(line.cells[k]).trim(), shapeOf(line.cells[k])];
    if (below.some((other) => String(other.cells[k]).trim() === cell)) return false;
    return (
      NAMES_A_COLUMN.test(cell) ||
      (below.length >= 3 &&
        new Set(below.map((other) => shapeOf(other.cells[k]))).size <= 2 &&
        below.every((other) => shapeOf(other.cells[k]) !== shape))
    );
  });
}

/** For the first line that has numbers, where no line of names stands above it. */
export function isNumericHeader(line: Line, below: Line[], body: Body): boolean {
  if (below.length === 0) return false;
  if (countOf(line, body.numeric, 'text') > 0) return true;
  const values = numbersIn(line, body);
  const few = (test: (other: Line) => boolean): boolean => below.filter(test).length <= 0.05 * below.length;
  if (isSeries(line, body.numeric) && few((other) => isSeries(other, body.numeric))) return true;
  if (values.length >= 2 && values.every(isYear) && few((other) => numbersIn(other, body).every(isYear))) return true;
  const [unlike, ordered] = [unlikeShare(line, below, body), isOrdered(values)];
  const isAloneInOrder = ordered && below.length >= 4 && few((other) => isOrdered(numbersIn(other, body)));
  if (hasOddCorner(line, below, body)) {
    const isNamed = NAMES_A_COLUMN.test(String(line.cells[body.used[0]]).trim());
    return unlike >= 0.5 || (ordered && isNamed) || (isAloneInOrder && values.length >= 4);
  }
  if (!ordered || below.length < 4 || values.length < 3) return false;
  return unlike >= 0.75 || (isAloneInOrder && (unlike >= 0.5 || values.length >= 8));
}

/** For a line of numbers under names that repeat or span several columns, such as the years under "Population". */
export function isLowerHeader(line: Line, below: Line[], body: Body): boolean {
  const values = numbersIn(line, body);
  if (below.length < 2 || values.length < 2) return false;
  if (values.every(isYear) && !below.some((other) => numbersIn(other, body).every(isYear))) return true;
  const repeats = new Set(values).size < values.length;
  return repeats && unlikeShare(line, below, body) >= 0.5 && hasOddCorner(line, below, body);
}
