// The columns and frames that steps make.
import { gather, range } from '@core/arrays';
import type { Job } from '@core/job';
import { checkLimit } from '@shared/limits';
import { fact, type Note } from '@shared/note';
import { AUTO_READING } from '@shared/settings/reading';
import { rulesOf } from '@shared/tables/reading-rules';
import { count } from '@shared/wording/format';
import { inTerms, USUAL_TERMS } from '@shared/wording/terms';
import type { Frame } from '../frame';
import { columnOf, countForms, type Column, type Purpose } from '../reading/column';
import { noMarks } from '../reading/column-marks';
import { isAscii, type Cell } from '../reading/grid';
import { Form, POWERS_OF_TEN } from '../reading/numbers';
import { MAX_WORDS, UNLISTED, type RawColumn } from '../reading/column-builder';
import type { RowRun } from '../reading/source-rows';
import { keyedBy, keysOf, type Keys } from './keys';

/** A column, with its cells as they are shown and exported. */
export interface Made {
  column: Column;
  cellAt: (row: number) => Cell;
}

const RECORDS = { ...USUAL_TERMS, row: { one: 'record', many: 'records' } };
const RUN_CELLS = 8192;
/** Sums of prices end in noise beyond this many digits. */
const SHOWN_DIGITS = 13;

function shown(value: number): Cell {
  if (Number.isNaN(value)) return '';
  if (Number.isInteger(value)) return value;
  // Arithmetic is ten times as quick as text, and gives the same unless the value lies about half-way.
  const scale = POWERS_OF_TEN[SHOWN_DIGITS - 1 - Math.floor(Math.log10(Math.abs(value)))];
  const digits = Math.round(value * scale);
  return Math.abs(value * scale - digits) < 0.49 ? digits / scale : Number(value.toPrecision(SHOWN_DIGITS));
}

/** `like` is the column that the cells came from, which says what they cannot: a unit, or leading zeros. */
function columnFrom(raw: RawColumn, name: string, like?: Column): Column {
  const { length: rows } = raw.forms;
  const column = columnOf(raw, rows, countForms(raw, rows), {
    name,
    code: like?.code ?? undefined,
    unit: like?.unit ?? undefined,
    declared: like?.declared ?? undefined,
    decimal: 'point',
    marks: like?.marks ?? noMarks(),
    asides: 0,
    rules: rulesOf(AUTO_READING),
  });
  return { ...column, hasLeadingZeros: like?.hasLeadingZeros ?? false, hasBrackets: like?.hasBrackets ?? false };
}

/** It takes `values` as its own. Without a purpose, it is judged as a file's column is. */
export function amountColumn(name: string, values: Float64Array, purpose?: Purpose, like?: Column): Made {
  const forms = new Uint8Array(values.length);
  for (let row = 0; row < values.length; row++)
    if (!Number.isFinite(values[row])) {
      forms[row] = Form.Missing;
      values[row] = NaN;
    }
  const column = columnFrom({ forms, numbers: values, codes: null, words: [] }, name);
  const known = { code: like?.code ?? null, unit: like?.unit ?? null };
  return { column: { ...column, ...known, purpose }, cellAt: (row) => shown(values[row]) };
}

export function keyColumn(name: string, keys: Keys, like?: Column, purpose?: Purpose): Made {
  const { list, codes: own } = keys;
  const [rows, words] = [own.length, [] as string[]];
  const [forms, numbers, codes] = [new Uint8Array(rows), new Float64Array(rows), new Uint16Array(rows)];
  const wordOf = new Uint16Array(list.length);
  for (let row = 0; row < rows; row++) {
    const { cell, value, isGap } = list[own[row]];
    numbers[row] = value;
    if (!Number.isNaN(value)) continue;
    forms[row] = isGap ? Form.Missing : Form.Text;
    if (cell !== '') codes[row] = wordOf[own[row]] ||= words.length < MAX_WORDS ? words.push(String(cell)) : UNLISTED;
  }
  const column = columnFrom({ forms, numbers, codes: words.length > 0 ? codes : null, words }, name, like);
  return { column: keyedBy({ ...column, purpose }, () => keys), cellAt: (row) => list[own[row]].cell };
}

export const keysAt = ({ list, codes }: Keys, rows: Uint32Array): Keys => ({
  list,
  codes: rows.map((row) => codes[row]),
});

/** Null where the listed words are too few of those that are left to tell what the column holds. */
function columnAt(column: Column, rows: Uint32Array): Column | null {
  const { kind, words, texts, purpose } = column;
  const numbers = column.numbers && gather(column.numbers, rows);
  const [forms, codes] = [new Uint8Array(rows.length), column.codes && new Uint16Array(rows.length)];
  const isText = words.map((word) => texts.has(word));
  let hasUnlisted = false;
  for (let i = 0; i < rows.length; i++) {
    const code = column.codes?.[rows[i]] ?? 0;
    if (codes) codes[i] = code;
    if (numbers && !Number.isNaN(numbers[i])) continue;
    hasUnlisted ||= code === UNLISTED;
    forms[i] = code === UNLISTED || (code > 0 && isText[code - 1]) ? Form.Text : Form.Missing;
  }
  const own = columnFrom({ forms, numbers, codes, words }, column.name, column);
  if (kind === 'unclear')
    return { ...own, kind, values: null, unclearRow: Math.max(0, rows.indexOf(column.unclearRow)) };
  return hasUnlisted && own.texts.size < MAX_WORDS / 2 ? null : { ...own, purpose };
}

/** What a step did, for the notes and for the window's list. */
export const effect = (message: string): Note => fact('step', message);

/** Only these rows, in rising order. They keep their identities, and their cells as typed. */
export async function withRows(job: Job, frame: Frame, rows: Uint32Array, notes: Note[]): Promise<Frame> {
  const rowOf = new Int32Array(frame.rows).fill(-1);
  rows.forEach((row, i) => (rowOf[row] = i));
  const columns: Column[] = [];
  for (const [place, column] of frame.columns.entries()) {
    await job.pause();
    const keys = async (own: Job): Promise<Keys> => keysAt(await keysOf(own, frame, place), rows);
    const own = columnAt(column, rows) ?? keyColumn(column.name, await keys(job), column, column.purpose).column;
    columns.push(keyedBy(own, keys));
  }
  let end = 0;
  const runs = frame.runs.flatMap((run, i): RowRun[] => {
    const [firstRow, next] = [end, frame.runs.at(i + 1)?.firstRow ?? frame.rows];
    while (end < rows.length && rows[end] < next) end++;
    if (end - firstRow === next - run.firstRow) return [{ ...run, firstRow }];
    return end > firstRow
      ? [{ firstRow, cells: () => run.cells().filter((_, at) => rowOf[run.firstRow + at] >= 0) }]
      : [];
  });
  const present = (own: number[]): number[] => own.map((row) => rowOf[row]).filter((row) => row >= 0);
  return {
    ...traitsOf(frame, notes),
    rows: rows.length,
    columns,
    runs,
    idOf: (row) => frame.idOf(rows[row]),
    source: { at: (row) => frame.source.at(rows[row]), place: (row) => frame.source.place(rows[row]) },
    asides: present(frame.asides),
    leftOut: present(frame.leftOut),
    parent: { frame, rowOf },
  };
}

const traitsOf = (frame: Frame, notes: Note[]) => ({
  notes: [...frame.notes, ...notes],
  hasHeader: frame.hasHeader,
  hasHiddenColumns: frame.hasHiddenColumns,
  separator: frame.separator,
  decimal: frame.decimal,
  isAscii: () => frame.isAscii(),
  isReshaped: frame.isReshaped,
});

const areAscii = (made: Made[]): boolean =>
  made.every(({ column }) => isAscii(column.name) && column.words.every(isAscii));

/** The same rows with other columns. A number stands for the frame's own column at that place. */
export function withFields(frame: Frame, fields: (Made | number)[], notes: Note[]): Frame {
  checkLimit('columns', fields.length);
  const cellsOf = (cells: Cell[], row: number): Cell[] =>
    fields.map((field) => (typeof field === 'number' ? cells[field] : field.cellAt(row)));
  return {
    ...traitsOf(frame, notes),
    rows: frame.rows,
    columns: fields.map((field) => (typeof field === 'number' ? frame.columns[field] : field.column)),
    runs: frame.runs.map((run) => ({
      firstRow: run.firstRow,
      cells: () => run.cells().map((cells, i) => cellsOf(cells, run.firstRow + i)),
    })),
    idOf: frame.idOf,
    source: {
      at(row) {
        const { cells, line } = frame.source.at(row);
        return { cells: cellsOf(cells, row), line };
      },
      place: (row) => frame.source.place(row),
    },
    asides: frame.asides,
    leftOut: frame.leftOut,
    isAscii: () => frame.isAscii() && areAscii(fields.filter((field) => typeof field !== 'number')),
    parent: { frame, rowOf: null },
  };
}

/** The frame with new columns at some of its places. */
export const replacing = (frame: Frame, made: Map<number, Made>, notes: Note[]): Frame =>
  withFields(
    frame,
    range(frame.columns.length).map((place) => made.get(place) ?? place),
    notes,
  );

/** Rows of another kind. `rowOf` gives the new row that each old one went into. */
export function reshaped(
  frame: Frame,
  fields: Made[],
  ids: ArrayLike<number>,
  rowOf: Int32Array | 'none',
  notes: Note[],
): Frame {
  const [rows, taken] = [ids.length, new Set<string>()];
  for (const { column } of fields) {
    const { name } = column;
    for (let copy = 2; taken.has(column.name); copy++) column.name = `${name} (${copy})`;
    taken.add(column.name);
  }
  const cellsAt = (row: number): Cell[] => fields.map(({ cellAt }) => cellAt(row));
  const size = Math.ceil(RUN_CELLS / fields.length);
  return {
    ...traitsOf(frame, notes),
    // From here on "row" means one of these, and a report may say "customer" for it.
    notes: [...frame.notes, ...notes].map((note) => ({ ...note, message: inTerms(note.message, RECORDS) })),
    rows,
    columns: fields.map(({ column }) => column),
    runs: range(Math.ceil(rows / size)).map((i) => ({
      firstRow: i * size,
      cells: () => range(Math.min(size, rows - i * size)).map((at) => cellsAt(i * size + at)),
    })),
    idOf: (row) => ids[row],
    source: { at: (row) => ({ cells: cellsAt(row) }), place: (row) => `prepared row ${count(row + 1)}` },
    asides: [],
    leftOut: [],
    hasHeader: true,
    hasHiddenColumns: false,
    isReshaped: true,
    isAscii: () => frame.isAscii() && areAscii(fields),
    parent: rowOf === 'none' ? undefined : { frame, rowOf },
  };
}

/** A 1 for each row that is no data, or was left out by choice. */
export function skippedRows({ rows, asides, leftOut }: Frame): Uint8Array {
  const skipped = new Uint8Array(rows);
  for (const row of [...asides, ...leftOut]) skipped[row] = 1;
  return skipped;
}
