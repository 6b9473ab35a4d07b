// Finds where the data ends: above footnotes or a source line.
import type { SourceRows } from '../source-rows';
import { countOf, lineOf, type Body, type Line } from './lines';

const MAX_NOTE_LINES = 200;
const NOTE =
  /^\s*([*†‡#¹²³©]|\(?[\da-z]\)|\/\/|-{3}|(sources?|notes?|quelle|fuente|footnotes?|end of)\b)|: |\S+ \S+ \S+ \S+ \S/i;

const TALLY =
  /^(n|rows?|records?|count|number of .*|page|year|version|(generated|exported|printed|created|updated|extracted)\b.*)\W*$|:$/i;

export const lineAt = (source: SourceRows, row: number): Line => {
  const { cells, line } = source.typedAt(row);
  return lineOf(cells, line);
};

/** How many rows stand above the notes at the foot. A last row that has a name and no values is data. */
export function rowsAboveNotes(source: SourceRows, rows: number, body: Body, isDelimited: boolean): number {
  const { used, numeric } = body;
  const isSparse = (line: Line): boolean => 2 * line.filled <= used.length;
  const hasNumbers = (line: Line): boolean => countOf(line, numeric, 'number', 'measure') > 0;
  const isTally = (line: Line): boolean =>
    line.filled <= 2 && line.filled < used.length && TALLY.test(String(line.cells[used[0]]));
  const tail: Line[] = [];
  while (tail.length < Math.min(rows, MAX_NOTE_LINES)) {
    const line = lineAt(source, rows - 1 - tail.length);
    tail.unshift(line);
    const isWorded = countOf(line, numeric, 'text') > countOf(line, numeric, 'number');
    if (
      !isSparse(line) &&
      !line.isComment &&
      !isTally(line) &&
      (numeric.length === 0 || (hasNumbers(line) && !isWorded))
    )
      break;
  }
  const isSpacedOut = rows > tail.length + 1 && lineAt(source, rows - tail.length - 1).number < tail[0].number - 1;
  let first = tail.findIndex((line, i) => {
    if (i === 0) return false;
    const rest = tail.slice(i);
    if (line.number > tail[i - 1].number + 1 && !isSpacedOut)
      return rest.every(
        (other) =>
          !hasNumbers(other) ||
          isTally(other) ||
          other.isComment ||
          NOTE.test(other.cells.join(' ')) ||
          countOf(other, numeric, 'text') > 0,
      );
    if (rest.every((other) => other.isComment)) return true;
    if (rest.some((other) => hasNumbers(other) && !other.isComment && countOf(other, numeric, 'text') === 0))
      return false;
    const isShort = isDelimited && line.cells.length < tail[0].cells.length && !hasNumbers(line);
    const isInNumbers =
      numeric.includes(used[0]) && used.length > 1 && isSparse(line) && line.sorts[used[0]] === 'text';
    return (
      isShort ||
      isInNumbers ||
      (NOTE.test(line.cells.join(' ').trim()) &&
        countOf(line, numeric, 'gap') === 0 &&
        (isSparse(line) || line.filled === 1 || line.isComment || countOf(line, numeric, 'text') > 0))
    );
  });
  if (first < 0) return rows;
  // Where notes are scattered over the columns, odd words just above them belong to them.
  const isOdd = (line: Line): boolean =>
    numeric.length > 0 && isSparse(line) && !hasNumbers(line) && countOf(line, numeric, 'gap') === 0;
  const isScattered = tail.slice(first).some((line) => line.sorts[used[0]] === 'blank');
  while (isScattered && first > 1 && isOdd(tail[first - 1]) && tail[first - 1].number === tail[first].number - 1)
    first--;
  return rows - tail.length + first;
}
