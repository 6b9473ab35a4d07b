// The source cells of a batch's rows, as the bytes of CSV lines.
import type { Analysis } from '../../tables/analysis';
import { csvCell, type Dialect } from '../csv';
import type { RowBatch } from './row-output';

export interface Lines {
  bytes: Uint8Array;
  /** Where each row's cells start and end in the bytes. */
  starts: Uint32Array;
  ends: Uint32Array;
}

const [LF, CR, MINUS] = [10, 13, 45];

function linesOfCells(batch: RowBatch, dialect: Dialect): Lines {
  const lines = batch.cells().map((cells) => cells.map((cell) => csvCell(cell, dialect)).join(dialect.separator));
  const [starts, ends] = [new Uint32Array(lines.length), new Uint32Array(lines.length)];
  let at = 0;
  lines.forEach((line, i) => {
    starts[i] = at;
    ends[i] = at += Buffer.byteLength(line);
  });
  return { bytes: Buffer.from(lines.join('')), starts, ends };
}

const [IS_TEXT, NEEDS_QUOTES, ENDS_CELL, RISKY_START] = [1, 2, 4, 8];

/** What each byte means for a cell. */
function byteKinds({ separator }: Dialect): Uint8Array {
  const kinds = new Uint8Array(256).fill(IS_TEXT);
  const mark = (characters: string, kind: number): void =>
    Buffer.from(characters, 'latin1').forEach((byte) => (kinds[byte] = kind));
  mark('0123456789.,', 0);
  mark('";\t', NEEDS_QUOTES);
  // The last five can begin a space outside ASCII, behind which a formula could hide.
  mark('=+@ \v\f\xc2\xe1\xe2\xe3\xef', IS_TEXT | RISKY_START);
  mark(`${separator}\r\n`, ENDS_CELL);
  return kinds;
}

/** Null unless the text has just these rows, each with this many cells, none of which needs quotes or a guard. */
function linesOfText(text: string, rows: number, cells: number, kinds: Uint8Array): Lines | null {
  const bytes = Buffer.from(`${text}\n`);
  const [starts, ends] = [new Uint32Array(rows), new Uint32Array(rows)];
  let at = 0;
  for (let row = 0; row < rows; row++) {
    starts[row] = at;
    for (let cell = 1; cell <= cells; cell++) {
      if (at === bytes.length || kinds[bytes[at]] & RISKY_START) return null;
      let barred = NEEDS_QUOTES;
      if (bytes[at] === MINUS) {
        barred |= IS_TEXT;
        at++;
      }
      let seen = 0;
      while (!(seen & ENDS_CELL)) seen |= kinds[bytes[at++]];
      const end = bytes[at - 1];
      if (seen & barred || (end === LF || end === CR) !== (cell === cells)) return null;
    }
    ends[row] = at - 1;
    if (bytes[at - 1] === CR && bytes[at++] !== LF) return null;
  }
  return at === bytes.length ? { bytes, starts, ends } : null;
}

/** Lines whose cells need no quoting or guarding are copied, not split and joined. */
export function sourceLines(
  { table: { grid, columns, source } }: Analysis,
  dialect: Dialect,
): (batch: RowBatch) => Lines {
  const canCopy = source.isAsTyped && grid.separator === (dialect.separator === ',' ? 'comma' : 'semicolon');
  const kinds = byteKinds(dialect);
  return (batch) =>
    (canCopy && batch.text !== null ? linesOfText(batch.text, batch.rows.length, columns.length, kinds) : null) ??
    linesOfCells(batch, dialect);
}
