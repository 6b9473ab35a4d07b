import { range } from '@core/arrays';
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { checkLimit, pastLimit } from '@shared/limits';
import { oncePer } from '@core/once-per';
import type { Decimal, Reading } from '@shared/settings/reading';
import type { Aside, Heading, TableLayout } from '@shared/tables/layout';
import { counted } from '@shared/wording/format';
import { rulesOf } from '@shared/tables/reading-rules';
import type { Frame } from '../frame';
import {
  areDates,
  blankRow,
  clearDecimal,
  columnOf,
  isNumeric,
  likelyDecimal,
  readNoneAsWord,
  settleNumbers,
  countForms,
  type FormCounts,
} from './column';
import type { RawColumn } from './column-builder';
import { noMarks, readMarks } from './column-marks';
import { holdsWords, readAsWords } from './declared-words';
import { filledLength, type Grid } from './grid';
import { firstEditionHead, firstEditionTotals } from './layout/first-edition';
import { rowsAboveNotes } from './layout/foot';
import { findHead, type Head } from './layout/head';
import { bodyOf, countOf, lineOf, sampleLines, type Body } from './layout/lines';
import { wordedRows } from './layout/worded-rows';
import { Form } from './numbers';
import { readingNotes } from './reading-notes';
import { scanColumns, type Scan } from './scan';
import { SourceRows, type Stretch } from './source-rows';
import { summaryRows } from './summary-rows';
import { MAX_SHEET_COLUMNS } from './workbook/rows';

/** The first frame, with where it lies in its file. */
export interface FileFrame extends Frame {
  grid: Grid;
  layout: TableLayout;
  /** Every run of the file's lines, in the table or not. */
  chunks: Stretch[];
  source: SourceRows;
}

export const unnamed = (place: number): string => `column ${place + 1}`;

/** The first of equal names stays as it is. */
function uniqueNames(headings: string[]): string[] {
  const taken = new Set(headings);
  const copies = new Map<string, number>();
  return headings.map((heading, k) => {
    const base = heading || unnamed(k);
    let [name, copy] = [base, copies.get(base) ?? 1];
    while (copies.has(name) || (name !== heading && taken.has(name))) name = `${base} (${++copy})`;
    copies.set(name, 1).set(base, copy);
    return name;
  });
}

/** Where cells may have slid into the wrong columns, no guess is safe. A remark after the last number does no harm. */
function checkWidths({ uneven, rows }: Scan, source: SourceRows, width: number, { numeric, worded }: Body): void {
  for (const row of uneven) {
    if (row >= rows) return;
    const { cells, line: number } = source.typedAt(row);
    const line = lineOf(cells, number);
    const isRemark =
      !worded.includes(width - 1) &&
      countOf(line, [...numeric, width - 1], 'text') === 0 &&
      !line.sorts.slice(width).includes('number');
    if (line.length > width ? isRemark : cells.length >= width) continue;
    if (!line.sorts.includes('number') || String(cells[0]).startsWith('#')) continue;
    const mend =
      line.length > width
        ? 'Put quotes around any cell that holds the separator, or check the separator.'
        : 'Write NA for a missing value.';
    throw new InputError(
      'ragged',
      `Line ${number} has ${counted(filledLength(cells), 'cell')}, but the table has ${counted(width, 'column')}. ${mend}`,
    );
  }
}

/** Each column's decimal mark: from its own clear cells, else from the other columns', else from weaker clues. */
function decimalsOf(tallies: FormCounts[], { separator }: Grid): { own: (Decimal | null)[]; usual: Decimal } {
  const clear = tallies.map((tally) => (isNumeric(tally) ? clearDecimal(tally) : null));
  const marks = [...new Set(clear)].filter((mark) => mark !== null);
  const shared = marks.length === 1 && marks[0] !== 'both' ? marks[0] : null;
  const pointsAreDecimal = separator === 'comma' || separator === 'spaces' || separator === 'none';
  const own = clear.map((mark, k) =>
    mark === 'both' ? null : (mark ?? shared ?? likelyDecimal(tallies[k], pointsAreDecimal)),
  );
  return {
    own,
    usual: shared ?? (separator === 'semicolon' && marks.length === 0 && !own.includes('point') ? 'comma' : 'point'),
  };
}

function recordedHead({ columns, ...lines }: TableLayout): Head {
  const headings: Heading[] = range(Math.max(0, ...columns.map(({ place }) => place + 1))).map(() => ({ name: '' }));
  for (const column of columns) headings[column.place] = column;
  return { ...lines, headings };
}

function headOf(grid: Grid, reading: Reading): { head: Head; body: Body | null; above: number } {
  const { headerRow, layout } = reading;
  const firstRow: Reading['firstRow'] =
    reading.firstRow === 'auto' ? (grid.declared?.firstLine ?? 'auto') : reading.firstRow;
  if (layout) {
    for (const { place } of layout.columns) if (place >= MAX_SHEET_COLUMNS) throw pastLimit('columns');
    return { head: recordedHead(layout), body: null, above: 0 };
  }
  const { headerLine = 0, headings } = grid.declared ?? {};
  if (headings && headerRow === 'auto') {
    const from = Math.max(firstRow === 'auto' ? 0 : firstRow, headerLine + 1);
    return { head: { topLine: headerLine, headerLine, firstLine: from, headings }, body: null, above: 0 };
  }
  const lines = sampleLines(grid, Math.max(...[headerRow, firstRow].map((line) => (line === 'auto' ? 0 : line))));
  if (lines.length === 0 && grid.hidden?.lines.size)
    throw new InputError('all-hidden', 'Every row of the sheet is hidden.');
  if (lines.length === 0) throw new InputError('no-rows', 'The file is empty.');
  if (headerRow !== 'auto' && headerRow > 0 && !lines.some(({ number }) => number === headerRow))
    throw new InputError(
      'no-header',
      `Line ${headerRow} is empty, so it cannot hold the column names. Choose another header row.`,
    );
  if (!rulesOf(reading).findsLayout) return { head: firstEditionHead(grid, headerRow), body: null, above: 0 };
  const from = Math.max(headerRow === 'auto' ? 0 : headerRow, firstRow === 'auto' ? 0 : firstRow - 1);
  const below = lines.filter(({ number }) => number >= from);
  const body = bodyOf(below.length > 0 ? below : lines);
  const head = findHead(grid, lines, body, { ...reading, firstRow });
  const above = lines.filter(
    (line) =>
      line.number < head.topLine &&
      !line.isComment &&
      line.length >= body.width &&
      2 * countOf(line, body.numeric, 'number') > body.numeric.length,
  );
  return { head, body, above: above.length };
}

/** Format 1 took numbers beyond these bounds for text, and for 0. */
function clampAsFirstEdition({ forms, numbers }: RawColumn): void {
  numbers?.forEach((value, row) => {
    if (Math.abs(value) >= 1e300) forms[row] = Form.Text;
    else if (Math.abs(value) < 1e-300) numbers[row] = 0;
  });
}

/** The body's cells, down to where the data ends, with the marks in them read. */
async function readBody(job: Job, grid: Grid, reading: Reading, head: Head, body: Body | null) {
  const [{ layout, lastRow }, rules] = [reading, rulesOf(reading)];
  const lines = { firstLine: head.firstLine, lastLine: layout?.lastLine ?? (lastRow === 'auto' ? Infinity : lastRow) };
  const scan = await scanColumns(job, grid, lines, head.headings.length);
  if (scan.rows === 0) throw new InputError('no-rows', 'The file has a header but no rows of data.');
  const typed = new SourceRows(scan.stretches, lines);
  const findsEnd = body && lastRow === 'auto' && !grid.declared;
  if (findsEnd) scan.rows = rowsAboveNotes(typed, scan.rows, body, grid.separator !== null);
  const names = head.headings.map(({ name }) => name);
  const about = (k: number) => ({
    name: names.at(k) ?? '',
    followsDates: k > 0 && areDates(scan.columns[k - 1].words.filter((word) => !/^\d+:/.test(word)).slice(0, 20)),
  });
  if (!rules.readsMarks) scan.columns.forEach(clampAsFirstEdition);
  const declared = rules.followsFormat ? (grid.declared?.columns ?? []) : [];
  const literal = new Set(range(scan.columns.length).filter((k) => holdsWords(declared[k])));
  await readAsWords(job, scan.columns, [...literal], scan.rows, typed);
  const markable = scan.columns.map((column: RawColumn, k) => (literal.has(k) ? { ...column, codes: null } : column));
  const marks = rules.readsMarks
    ? await readMarks(job, markable, scan.rows, typed, about, rules)
    : markable.map(noMarks);
  const inner = body && !grid.declared ? wordedRows(typed, scan.columns, scan.rows, body, names) : null;
  const below = inner && findsEnd ? scan.rows - inner.end : 0;
  scan.rows -= below;
  if (body) checkWidths(scan, typed, names.length, body);
  return { scan, typed, marks, below, worded: inner?.asides ?? [] };
}

export async function readTable(job: Job, grid: Grid, reading: Reading): Promise<FileFrame> {
  const [recorded, rules] = [reading.layout, rulesOf(reading)];
  const { head, body, above } = headOf(grid, reading);
  const { scan, typed, marks, below, worded } = await readBody(job, grid, reading, head, body);
  const { rows } = scan;
  for (const { row } of worded) for (const column of scan.columns) blankRow(column, row);

  // The places that hold nothing share one column.
  const allTallies = scan.columns.map(oncePer((column: RawColumn) => countForms(column, rows)));
  const isKept = (k: number): boolean =>
    !rules.findsLayout && grid.separator && k >= head.headings.length
      ? false
      : Boolean(head.headings.at(k)?.name) || allTallies[k].counts[Form.Missing] < rows;
  const kept = recorded?.columns.map(({ place }) => place) ?? range(scan.columns.length).filter(isKept);
  checkLimit('columns', kept.length);
  checkLimit('cells', kept.length * rows);
  const [raws, tallies] = [kept.map((k) => scan.columns[k]), kept.map((k) => allTallies[k])];
  const chosen = reading.decimal === 'auto' ? null : reading.decimal;
  const { own, usual } = decimalsOf(tallies, grid);
  const decimals = own.map((mark, at) => (recorded ? recorded.columns[at].decimal : (chosen ?? mark)));
  raws.forEach((raw, at) => settleNumbers(raw, rows, tallies[at], decimals[at], chosen !== null));

  if (rules.readsMarks) raws.forEach((raw, at) => readNoneAsWord(raw, rows, tallies[at]));

  const lines = { firstLine: head.firstLine, lastLine: typed.typedAt(rows - 1).line };
  const source = new SourceRows(
    scan.stretches.filter(({ firstRow }) => firstRow < rows),
    lines,
    kept,
  );
  await job.pause();
  const numeric = raws.flatMap(({ numbers }, at) =>
    numbers && isNumeric(tallies[at]) ? [numbers.subarray(0, rows)] : [],
  );
  const wordsAt = (row: number): string[] => source.at(row).cells.map(String);
  const summaries = recorded
    ? []
    : !rules.findsLayout
      ? firstEditionTotals(numeric, source, rows)
      : reading.keepSummaries || grid.declared?.hasOnlyCases
        ? []
        : summaryRows(raws, numeric, rows, wordsAt);
  const asides = recorded?.asides.filter(({ row }) => row < rows) ?? [
    ...worded,
    ...summaries
      .filter((row) => !reading.keepLines.includes(source.at(row).line))
      .map((row): Aside => ({ row, kind: 'summary' })),
  ];
  // Format 1 counted its totals among the cells, and took away only their values.
  const blanked = rules.findsLayout ? asides : [];
  for (const { row } of blanked) for (const raw of raws) blankRow(raw, row);

  const names = uniqueNames(kept.map((k) => head.headings.at(k)?.name ?? ''));
  const entries = kept.map((place, at) => ({
    ...head.headings.at(place),
    place,
    name: names[at],
    decimal: decimals[at],
  }));
  const columns = raws.map((raw, at) =>
    columnOf(raw, rows, blanked.length > 0 || chosen ? countForms(raw, rows) : tallies[at], {
      ...entries[at],
      declared: grid.declared?.columns[kept[at]],
      marks: marks[kept[at]],
      asides: blanked.length,
      rules,
    }),
  );
  for (const { row } of asides) for (const { values } of columns) values?.fill(NaN, row, row + 1);
  const { sheet, separator, spacing = null } = grid;
  const passedOver = recorded?.passedOver ?? { above, below };
  const { topLine, headerLine } = head;
  const layout = { passedOver, sheet, separator, spacing, topLine, headerLine, ...lines, asides, columns: entries };
  return {
    grid,
    layout,
    chunks: scan.chunks,
    source,
    rows,
    columns,
    // A function made here would keep the raw columns in memory.
    idOf: Number,
    runs: source.runs(grid),
    asides: asides.map(({ row }) => row),
    leftOut: [],
    isReshaped: false,
    notes: readingNotes(grid, layout, source, reading),
    hasHeader: headerLine > 0,
    hasHiddenColumns: Boolean(grid.hidden?.places.size),
    separator,
    decimal: chosen ?? usual,
    isAscii: grid.isAscii,
  };
}
