import { range } from '@core/arrays';
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { counted } from '@shared/wording/format';
import { checkLimit } from '@shared/limits';
import type { Decimal, Reading } from '@shared/settings/reading';
import { ColumnBuilder, type Column } from './column';
import { filledLength, type Cell, type Grid } from './grid';
import { findLayout, type Layout } from './layout';
import { Form, isNumber, readCell } from './numbers';
import { SourceRows, type Stretch } from './source-rows';

export interface Table {
  grid: Grid;
  headerLine: number;
  decimal: Decimal;
  rows: number;
  columns: Column[];
  source: SourceRows;
  /** Rows at the foot that add up the others. Their numbers are taken as missing. */
  totalRows: number[];
}

const TOTAL = /^\s*((grand )?totals?|sum|summe|gesamt\w*|totale|totaal|somme|suma)\b/i;

export const unnamed = (place: number): string => `column ${place + 1}`;

/** The first of equal names stays as it is. */
function uniqueNames(headings: string[]): string[] {
  const taken = new Set(headings);
  const given = new Set<string>();
  return headings.map((heading, k) => {
    const base = heading || unnamed(k);
    let name = base;
    for (let copy = 2; given.has(name) || (name !== heading && taken.has(name)); copy++) name = `${base} (${copy})`;
    given.add(name);
    return name;
  });
}

/** Where cells may have slid into the wrong columns, no guess is safe. */
function checkWidth(cells: Cell[], line: number, width: number, grid: Grid): void {
  const filled = filledLength(cells);
  if (filled <= width && grid.separator !== 'spaces') return;
  if (filled === width || !cells.some((cell) => isNumber(readCell(cell).form)) || String(cells[0]).startsWith('#'))
    return;
  const mend =
    filled > width
      ? 'Put quotes around any cell that holds the separator, or check the separator.'
      : 'Write NA for a missing value.';
  throw new InputError(
    'ragged',
    `Line ${line} has ${counted(filled, 'cell')}, but the table has ${counted(width, 'column')}. ${mend}`,
  );
}

async function scanColumns(job: Job, grid: Grid, { headings, firstDataLine }: Layout) {
  const builders: ColumnBuilder[] = [];
  const stretches: Stretch[] = [];
  let [line, rows] = [1, 0];
  const widenTo = (width: number): void => {
    checkLimit('columns', width);
    checkLimit('cells', width * (grid.mostLines - 1));
    while (builders.length < width) builders.push(new ColumnBuilder(grid.mostLines, rows));
  };
  widenTo(headings.length);
  for (const { chunk, lines } of grid.scan()) {
    await job.pause();
    job.report({ stage: 'Reading the table', fraction: line / grid.mostLines });
    stretches.push({ chunk, firstLine: line, firstRow: rows });
    for (const cells of lines) {
      if (line++ < firstDataLine || filledLength(cells) === 0) continue;
      // A sheet's cells cannot slide, so those past the header are simply columns with no name.
      if (grid.separator) checkWidth(cells, line - 1, builders.length, grid);
      else if (cells.length > builders.length) widenTo(cells.length);
      for (let k = 0; k < builders.length; k++) builders[k].add(cells[k] ?? '');
      rows++;
    }
  }
  return { builders, stretches, rows };
}

/** Each column's decimal mark: from its own clear cells, else from the other columns', else from weaker clues. */
function decimalsOf(builders: ColumnBuilder[], { separator }: Grid): { own: (Decimal | null)[]; usual: Decimal } {
  const clear = builders.map((builder) => (builder.isNumeric ? builder.clearDecimal : null));
  const marks = [...new Set(clear)].filter((mark) => mark !== null);
  const shared = marks.length === 1 && marks[0] !== 'both' ? marks[0] : null;
  const pointsAreDecimal = separator === 'comma' || separator === 'spaces' || separator === 'none';
  const own = clear.map((mark, k) =>
    mark === 'both' ? null : (mark ?? shared ?? builders[k].likelyDecimal(pointsAreDecimal)),
  );
  return {
    own,
    usual: shared ?? (separator === 'semicolon' && marks.length === 0 && !own.includes('point') ? 'comma' : 'point'),
  };
}

/** A row near the end that is labelled as a total, and is one. */
function findTotalRows(columns: Column[], source: SourceRows, rows: number): number[] {
  const addsUp = (row: number): boolean =>
    columns.some(({ values }) => {
      const above = values?.subarray(0, row).reduce((total, value) => total + (value || 0), 0);
      return above && Math.abs((values?.[row] ?? 0) / above - 1) < 0.01;
    });
  const isLabelled = (row: number): boolean =>
    source.at(row).cells.some((cell) => TOTAL.test(String(cell)) && readCell(cell).form === Form.Text);
  return range(Math.min(5, rows - 2))
    .map((back) => rows - 1 - back)
    .filter((row) => isLabelled(row) && addsUp(row));
}

export async function readTable(job: Job, grid: Grid, reading: Reading): Promise<Table> {
  checkLimit('rows', grid.mostLines - 1);
  const layout = findLayout(grid, reading.headerRow);

  const { builders, stretches, rows } = await scanColumns(job, grid, layout);
  if (rows === 0) throw new InputError('no-rows', 'The file has a header but no rows of data.');

  const kept = range(builders.length).filter((k) => layout.headings.at(k) || !builders[k].isEmpty);
  const names = uniqueNames(kept.map((k) => layout.headings.at(k) ?? ''));
  const chosen = reading.decimal === 'auto' ? null : reading.decimal;
  const { own, usual } = decimalsOf(builders, grid);
  const columns = kept.map((k, at) => builders[k].finish(names[at], chosen ?? own[k], chosen !== null));
  const source = new SourceRows(stretches, layout.firstDataLine, kept);
  const totalRows = findTotalRows(columns, source, rows);
  for (const { values } of columns) for (const row of totalRows) values?.fill(NaN, row, row + 1);
  return { grid, headerLine: layout.headerLine, decimal: chosen ?? usual, rows, columns, source, totalRows };
}
