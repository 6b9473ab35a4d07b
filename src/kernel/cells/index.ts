// Reads regular lines of delimited text, a column at a time. This is a module of its own, with a memory for each table.
import { recordOf } from './lexicon';
import { readNumber } from './numbers';
import { CELL_ENDS, CODES, ENTRIES, FILLED, Form, FORM_BITS, FORMS, Met, Record, VALUES } from './protocol';
import { CR, QUOTE } from './split';

export { describe, newLexicon } from './lexicon';
export { prepare } from './numbers';
export { split } from './split';

/** Reads column `k` of the lines that were last split, and says what it met. Codes and entries are good if it met a word. */
export function readColumn(k: usize, width: usize, lines: usize, lexicon: usize): i32 {
  let met = 0;
  for (let line: usize = 0, cell = <usize>CELL_ENDS + k * 4; line < lines; line++, cell += width * 4) {
    let from = <usize>load<u32>(cell) + 1;
    let to = <usize>load<u32>(cell, 4);
    if (load<u8>(to - 1) == CR) to--;
    const isQuoted = load<u8>(from) == QUOTE;
    if (isQuoted) {
      from++;
      to--;
    }
    let form = inline.always(readNumber(from, to, line * 8 + VALUES));
    if (form != Form.Text) {
      met |= Met.Number;
      store<u8>(line, 1, FILLED);
    } else if (from == to) {
      met |= isQuoted ? Met.Spelled : Met.Empty;
      form = Form.Missing;
      store<f64>(8 * line, 0, VALUES);
    } else {
      const record = inline.always(recordOf(lexicon, from, to));
      const code = load<u16>(record, Record.Code);
      form = load<u8>(record, Record.Form);
      const isNumber = (form & FORM_BITS) < Form.Missing;
      if (code) {
        if (!(met & Met.Word)) {
          memory.fill(CODES, 0, 2 * lines);
          memory.fill(ENTRIES, 0, 4 * lines);
        }
        store<u16>(2 * line, code, CODES);
        store<u32>(4 * line, load<u32>(record, Record.Value), ENTRIES);
      }
      store<f64>(8 * line, isNumber ? load<f64>(record, Record.Value) : 0, VALUES);
      if (code || isNumber) store<u8>(line, 1, FILLED);
      met |= Met.Spelled | (code ? Met.Word : isNumber ? Met.Number : 0);
    }
    store<u8>(line, form, FORMS);
  }
  return met;
}
