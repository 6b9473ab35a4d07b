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

const [LF, CR] = [10, 13];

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

/** Null unless the text has just these rows, each with this many cells. It holds no quotes. */
function linesOfText(text: string, rows: number, cells: number, separator: number): Lines | null {
  const bytes = Buffer.from(`${text}\n`);
  const [starts, ends] = [new Uint32Array(rows), new Uint32Array(rows)];
  let [row, start, separators] = [0, 0, 0];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === separator) separators++;
    else if (byte === LF) {
      if (separators !== cells - 1 || row === rows) return null;
      starts[row] = start;
      ends[row++] = bytes[at - 1] === CR ? at - 1 : at;
      start = at + 1;
      separators = 0;
    }
  }
  return row === rows ? { bytes, starts, ends } : null;
}

/** Lines whose cells need no quoting or guarding are copied, not split and joined. */
export function sourceLines(
  { table: { grid, columns, source } }: Analysis,
  dialect: Dialect,
): (batch: RowBatch) => Lines {
  const { separator } = dialect;
  const canCopy = source.isAsTyped && grid.separator === (separator === ',' ? 'comma' : 'semicolon');
  const number = String.raw`\d+(?:[.${separator === ';' ? ',' : ''}]\d+)?(?:[eE][-+]?\d+)?(?:[${separator}\r\n]|$)`;
  const needsCare = new RegExp(
    String.raw`["${separator === ',' ? ';' : ''}]|\r(?!\n|$)|(?:^|[${separator}\n])(?:[=+@]|[^\S\r\n]|-(?!${number}))`,
  );
  return (batch) => {
    const { text, rows } = batch;
    const copied =
      canCopy &&
      text !== null &&
      !needsCare.test(text) &&
      linesOfText(text, rows.length, columns.length, separator.charCodeAt(0));
    return copied || linesOfCells(batch, dialect);
  };
}
