// Finds where the data begins, and the header above it, among titles and notes.
import { range } from '@core/arrays';
import type { Reading } from '@shared/settings/reading';
import type { Heading } from '@shared/tables/layout';
import { commonest, type Grid } from '../grid';
import { countOf, shapeOf, sortAt, type Body, type Line } from './lines';
import { headingsOf, isComplete, isUnitsLine } from './names';
import { isLowerHeader, isNumericHeader } from './numeric-header';

export interface Head {
  topLine: number;
  /** From 1, or 0 for none. */
  headerLine: number;
  firstLine: number;
  /** One for each place, with a blank name where it has none. */
  headings: Heading[];
}

const MAX_HEADER_LINES = 6;

const isTitle = ({ filled, length }: Line, { used }: Body): boolean =>
  2 * filled < used.length || (used.length > 1 && length <= used[0] + 1);

/** How many of a line's cells are words, and how many numbers, in the columns of numbers. */
function tally(lines: Line[], at: number, { numeric }: Body): { words: number; numbers: number } {
  const line = lines[at];
  // "24h" is a number only above others of its kind.
  const measures = numeric.filter((k) => sortAt(line, k) === 'measure');
  const likeBelow = measures.filter((k) =>
    lines.slice(at + 1, at + 20).some((other) => sortAt(other, k) === 'measure'),
  ).length;
  return {
    words: countOf(line, numeric, 'text') + measures.length - likeBelow,
    numbers: countOf(line, numeric, 'number') + likeBelow,
  };
}

function isData(lines: Line[], at: number, body: Body): boolean {
  const { words, numbers } = tally(lines, at, body);
  return numbers > words && 2 * lines[at].length > body.width && !lines[at].isComment;
}

/** Whether a line's words come again in their columns, as a header's do not. */
function recurs(line: Line, below: Line[], { used }: Body): boolean {
  const words = used.filter((k) => sortAt(line, k) === 'text');
  return 2 * words.filter((k) => below.some(({ cells }) => cells[k] === line.cells[k])).length > words.length;
}

/** A first row with a slip in it has words among its numbers, as a header has, but keeps other marks of data. */
function looksLikeData(line: Line, below: Line[], body: Body): boolean {
  const isLikeBelow = (k: number): boolean =>
    below.some(
      ({ cells }) =>
        cells[k] === line.cells[k] || (/\d/.test(String(cells[k])) && shapeOf(cells[k]) === shapeOf(line.cells[k])),
    );
  const isSlip = (k: number): boolean =>
    /(^|[\s~<>$-])\d|^\W?(inf(inity)?|unknown|absent|error|b?[dl]l|<?lo[dq])$/i.test(String(line.cells[k]));
  const isNumeric = new Set(body.numeric);
  return body.used.some((k) => sortAt(line, k) !== 'blank' && (isNumeric.has(k) ? isSlip(k) : isLikeBelow(k)));
}

/** The first line of data. An instrument's settings or a small table of results may stand above the real header. */
function startOfData(lines: Line[], body: Body): number {
  const data = range(lines.length).filter((at) => isData(lines, at, body));
  if (data.length === 0) return lines.length;
  const isSpacedOut = data.every((at) => at === 0 || lines[at].number > lines[at - 1].number + 1);
  const restart = data.findLastIndex((at, before) => {
    if (before === 0 || 2 * before >= data.length || data[before - 1] === at - 1) return false;
    const between = range(at - data[before - 1] - 1).map((i) => data[before - 1] + 1 + i);
    const header = between.find(
      (i) => !isTitle(lines[i], body) && tally(lines, i, body).words >= Math.max(1, body.numeric.length - 1),
    );
    if (
      header === undefined ||
      lines.slice(0, data[0]).some(({ cells }) => cells.join() === lines[header].cells.join())
    )
      return false;
    const isApart = !isSpacedOut && lines[header].number - lines[data[before - 1]].number > header - data[before - 1];
    return (
      isApart || data.slice(0, before).every((i) => lines[i].length < body.width || tally(lines, i, body).words > 0)
    );
  });
  return data[Math.max(restart, 0)];
}

/** The header is the lines from `from` up to `to`, where the data begins. */
function headerRange(lines: Line[], body: Body, firstRow: number | 'auto'): [from: number, to: number] {
  const below = (at: number): Line[] => lines.slice(at + 1).filter((line) => !isTitle(line, body));
  const isNames = (at: number): boolean =>
    !isTitle(lines[at], body) && (body.numeric.length === 0 || tally(lines, at, body).words > 0);
  let to = firstRow === 'auto' ? startOfData(lines, body) : lines.filter(({ number }) => number < firstRow).length;
  if (firstRow === 'auto' && to === lines.length) {
    // With no numbers to go by, the first full line is the header, unless it is like those below.
    const first = Math.max(
      0,
      lines.findIndex((line) => !isTitle(line, body) && !line.isComment),
    );
    if (recurs(lines[first], below(first), body)) return [first, first];
    const isSurvey = String(lines.at(first + 2)?.cells[0]).startsWith('{"ImportId"');
    return [
      first,
      first +
        (isSurvey
          ? 3
          : lines.length > first + 2 &&
              isUnitsLine(lines[first + 1], body) &&
              !recurs(lines[first + 1], below(first + 1), body)
            ? 2
            : 1),
    ];
  }

  let last = range(to).findLast((at) => isNames(at) && (!lines[at].isComment || lines[at].length === body.width));
  // Rows whose numbers are all missing or spoilt are data, and the header lies above them.
  while (last !== undefined && firstRow === 'auto') {
    const above = range(last).findLast(isNames);
    if (above === undefined || isUnitsLine(lines[last], body) || !looksLikeData(lines[last], below(last), body)) break;
    if (lines[last].number - lines[above].number > last - above || lines[above].filled < lines[last].filled) break;
    last = above;
  }
  if (
    last !== undefined &&
    (to === lines.length ||
      lines[last].filled >= 0.75 * body.used.length ||
      last === to - 1 ||
      !isNumericHeader(lines[to], below(to), body))
  ) {
    let from = last;
    while (
      from > 0 &&
      last - from < MAX_HEADER_LINES &&
      lines[from - 1].number === lines[from].number - 1 &&
      isNames(from - 1) &&
      (!lines[from - 1].isComment || isUnitsLine(lines[from], body))
    )
      from--;
    to = last + 1;
    while (
      firstRow === 'auto' &&
      to < lines.length &&
      !isComplete(lines[to - 1], body) &&
      isLowerHeader(lines[to], below(to), body)
    )
      to++;
    return [from, to];
  }
  if (firstRow !== 'auto') return to > 0 && !isTitle(lines[to - 1], body) ? [to - 1, to] : [to, to];
  const from = to;
  if (isNumericHeader(lines[to], below(to), body)) to++;
  while (
    to > from &&
    to < lines.length &&
    !isComplete(lines[to - 1], body) &&
    isLowerHeader(lines[to], below(to), body)
  )
    to++;
  if (to > from) return [from, to];
  const first = lines.findIndex(
    (line, at) =>
      at >= to ||
      (!isTitle(line, body) &&
        !line.isComment &&
        lines[to].number - line.number === to - at &&
        countOf(line, body.numeric, 'gap') > 0),
  );
  return [first, first];
}

/** R writes no name above its row names. */
function lacksFirstHeading(names: Line, data: Line[]): boolean {
  const isRowName = (line: Line): boolean => sortAt(line, 0) === 'text' || Number.isInteger(line.values[0]);
  const full = data.filter((line) => line.length === names.cells.length + 1 && isRowName(line));
  return full.length > 0.8 * data.length && new Set(full.map(({ cells }) => cells[0])).size === full.length;
}

/** A rule of dashes, or the line on which a data frame names its index. */
const isFiller = (line: Line, header: Line[]): boolean =>
  line.cells.every((cell) => /^[\s:+|]*([-=_]{3,}[\s:+|]*)*$/.test(String(cell))) ||
  (header.length > 1 &&
    line.length === 1 &&
    line.cells.length > 1 &&
    line.number === header[header.length - 1].number + 1);

function chosenHeader(lines: Line[], body: Body, headerRow: number): Line[] {
  const at = lines.findIndex(({ number }) => number === headerRow);
  const next = lines.at(at + 1);
  if (at < 0) return [];
  return next && isUnitsLine(next, body) && tally(lines, at + 1, body).numbers === 0 && body.numeric.length > 0
    ? [lines[at], next]
    : [lines[at]];
}

export function findHead(grid: Grid, lines: Line[], body: Body, reading: Reading): Head {
  const { firstRow } = reading;
  const headerRow = reading.headerRow === 'auto' ? (grid.declared?.headerLine ?? 'auto') : reading.headerRow;
  const [from, to] = headerRow === 'auto' ? headerRange(lines, body, firstRow) : [0, 0];
  const found = headerRow === 'auto' ? lines.slice(from, to) : chosenHeader(lines, body, headerRow);
  const header = found.filter(
    ({ number }, i) => i === 0 || (!grid.declared && (firstRow === 'auto' || number < firstRow)),
  );
  if (header.length === 0) {
    const first = headerRow === 0 ? lines.find((line) => !isTitle(line, body) && !line.isComment) : lines.at(to);
    const firstLine = firstRow === 'auto' ? (first ?? lines[0]).number : firstRow;
    const width = commonest(lines.filter(({ number }) => number >= firstLine).map(({ cells }) => cells.length));
    return { topLine: firstLine, headerLine: 0, firstLine, headings: range(width).map(() => ({ name: '' })) };
  }

  const groups: Line[] = [];
  for (
    let at = from - 1;
    at >= 0 &&
    lines[at].number === lines[at + 1].number - 1 &&
    lines[at].length > body.used[0] + 1 &&
    !lines[at].isComment &&
    groups.length < 2;
    at--
  )
    groups.unshift(lines[at]);
  const { lines: naming, main, headings } = headingsOf(header, groups, body);
  const end = header[header.length - 1].number;
  const data = lines.filter(({ number }) => number > end);
  if (main.isComment) headings[0] = { ...headings[0], name: headings[0].name.replace(/^# /, '') };
  return {
    topLine: naming[0].number,
    headerLine: main.number,
    firstLine:
      firstRow !== 'auto'
        ? Math.max(firstRow, end + 1)
        : data.length > 1 && isFiller(data[0], header)
          ? data[0].number + 1
          : end + 1,
    headings: grid.separator && lacksFirstHeading(main, data) ? [{ name: '' }, ...headings] : headings,
  };
}
