// A run of lines, read into flat arrays that one thread can hand to another.
import { FORM_BITS, ZERO_LED } from '@kernel/cells/protocol';
import { checkLimit } from '@shared/limits';
import { filledLength, type Cell } from './grid';
import { Form, isNumber, readCell, readSimple } from './numbers';

export { FORM_BITS, ZERO_LED };

// A cell's byte holds its form, ZERO_LED, and these.
/** A dollar or pound sign, whose amounts have a decimal point. */
export const POINT_CURRENCY = 32;
/** Any mark of an accounting amount. */
export const ACCOUNTING = 64;
/** Brackets with no currency, which may be a minus or the step of a scale. */
export const BRACKETS = 128;

export interface Block {
  /** All of its lines, blank or not. */
  lineCount: number;
  /** For each line that holds something: its place among them, and its cells up to the last that is filled. */
  lines: Uint32Array<ArrayBuffer>;
  lengths: Uint32Array<ArrayBuffer>;
  /** Those cells, line after line. The value of a cell that is no number is its place in `words`, or -1 if it is blank. */
  forms: Uint8Array<ArrayBuffer>;
  values: Float64Array<ArrayBuffer>;
  words: string[];
  /** The cells of a line, if every line has as many and each is empty or a number as `readSimple` takes it. Else 0. */
  simpleWidth: number;
}

const signBits = (sign: string): number =>
  !sign
    ? 0
    : sign === '$' || sign === '£'
      ? ACCOUNTING | POINT_CURRENCY
      : sign === '('
        ? ACCOUNTING | BRACKETS
        : ACCOUNTING;

/** The byte of a cell that took a full reading. */
export const formBits = (form: Form, sign: string): number => form | signBits(sign);

/** The byte of a cell that `readSimple` took. */
export const simpleBits = (form: Form, cell: string): number =>
  form === Form.Plain && cell.length > 2 && cell.charCodeAt(0) === 48 ? ZERO_LED : form;

export function blockOf(cellLines: Cell[][]): Block {
  const [lines, lengths] = [new Uint32Array(cellLines.length), new Uint32Array(cellLines.length)];
  let [filled, size, simpleWidth] = [0, 0, cellLines.at(0)?.length ?? 0];
  for (let i = 0; i < cellLines.length; i++) {
    const length = filledLength(cellLines[i]);
    if (length !== simpleWidth || cellLines[i].length !== length) simpleWidth = 0;
    if (length === 0) continue;
    lines[filled] = i;
    lengths[filled++] = length;
    size += length;
  }
  checkLimit('cells', size);
  const [forms, values] = [new Uint8Array(size), new Float64Array(size)];
  const words: string[] = [];
  /** Where each text was first met, so that it is read once. */
  const seen = new Map<string, number>();

  function readOther(cell: string, at: number): void {
    if (cell !== '') simpleWidth = 0;
    const first = seen.get(cell);
    if (first !== undefined) {
      forms[at] = forms[first];
      values[at] = values[first];
      return;
    }
    seen.set(cell, at);
    const { form, value, sign } = readCell(cell);
    const word = cell.trim();
    forms[at] = formBits(form, sign);
    values[at] = isNumber(form) ? value : word ? words.push(word) - 1 : -1;
  }

  for (let i = 0, at = 0; i < filled; i++) {
    const cells = cellLines[lines[i]];
    for (let k = 0; k < lengths[i]; k++, at++) {
      const cell = cells[k];
      if (typeof cell === 'number') {
        values[at] = cell;
        continue;
      }
      const form = readSimple(cell, values, at);
      if (form === Form.Text) readOther(cell, at);
      else forms[at] = simpleBits(form, cell);
    }
  }
  return {
    lineCount: cellLines.length,
    lines: lines.slice(0, filled),
    lengths: lengths.slice(0, filled),
    forms,
    values,
    words,
    simpleWidth,
  };
}
