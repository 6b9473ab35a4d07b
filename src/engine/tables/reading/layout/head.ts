// Finds where the data begins, and the header above it, among titles and notes.
import { range } from '@core/arrays';
import type { Reading } from '@shared/settings/reading';
import type { Heading } from '@shared/tables/layout';
import { commonest, type Grid } from '../grid';
import { headerAbove, headerRange, tally } from './header-search';
import { isRule, isTitle, sortAt, type Body, type Line } from './lines';
import { headingsOf, isUnitsLine } from './names';

export interface Head {
  topLine: number;
  /** From 1, or 0 for none. */
  headerLine: number;
  firstLine: number;
  /** One for each place, with a blank name where it has none. */
  headings: Heading[];
}

/** R writes no name above its row names. */
function lacksFirstHeading(names: Line, data: Line[]): boolean {
  const isRowName = (line: Line): boolean => sortAt(line, 0) === 'text' || Number.isInteger(line.values[0]);
  const full = data.filter((line) => line.length === names.cells.length + 1 && isRowName(line));
  return full.length > 0.8 * data.length && new Set(full.map(({ cells }) => cells[0])).size === full.length;
}

/** A rule of dashes, or the line on which a data frame names its index. */
const isFiller = (line: Line, header: Line[]): boolean =>
  isRule(line) ||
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

/** Up to two lines right above the header, which may name groups of its columns. */
function groupsAbove(lines: Line[], top: number, { used }: Body): Line[] {
  const above = lines.slice(Math.max(0, top - 2), top);
  const isGroups = (line: Line, i: number): boolean =>
    line.number === lines[top].number - (above.length - i) && line.length > used[0] + 1 && !line.isComment;
  return above.slice(above.findLastIndex((line, i) => !isGroups(line, i)) + 1);
}

export function findHead(grid: Grid, lines: Line[], body: Body, reading: Reading): Head {
  const { firstRow } = reading;
  const headerRow = reading.headerRow === 'auto' ? (grid.declared?.headerLine ?? 'auto') : reading.headerRow;
  const [from, to] =
    headerRow !== 'auto' ? [0, 0] : firstRow === 'auto' ? headerRange(lines, body) : headerAbove(lines, body, firstRow);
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

  const { lines: naming, main, headings } = headingsOf(header, groupsAbove(lines, from, body), body);
  const end = header[header.length - 1].number;
  const data = lines.filter(({ number }) => number > end);
  const nextLine = data.length > 1 && isFiller(data[0], header) ? data[0].number + 1 : end + 1;
  if (main.isComment) headings[0] = { ...headings[0], name: headings[0].name.replace(/^# /, '') };
  return {
    topLine: naming[0].number,
    headerLine: main.number,
    firstLine: firstRow === 'auto' ? nextLine : Math.max(firstRow, end + 1),
    headings: grid.separator && lacksFirstHeading(main, data) ? [{ name: '' }, ...headings] : headings,
  };
}
