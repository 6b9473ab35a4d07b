// One column's cells, as they are gathered.
import { FORM_BITS, type Block } from './block';
import { Form } from './numbers';

export const MAX_WORDS = 1000;
/** The code of a word that came after the first MAX_WORDS different ones. */
export const UNLISTED = 0xffff;

/** Words by their entries, which count from 1. */
export interface Lexicon {
  size: number;
  textOf(entry: number): string;
}

/** The words that are not listed, where the quick path read them: each row's entry, or 0 if it is not known. */
export interface Unlisted {
  entries: Uint32Array;
  lexicon: Lexicon;
}

export interface RawColumn {
  forms: Uint8Array;
  /** Null if it has no number. Only the cells that are numbers have a value. */
  numbers: Float64Array | null;
  /** Null if it has no word. Each cell's place in `words` from 1, or 0 for a number or a blank. */
  codes: Uint16Array | null;
  words: string[];
  unlisted?: Unlisted | null;
}

export const formAt = ({ forms }: RawColumn, row: number): Form => forms[row] & FORM_BITS;

export class ColumnBuilder implements RawColumn {
  readonly forms: Uint8Array;
  numbers: Float64Array | null = null;
  codes: Uint16Array | null = null;
  readonly words: string[] = [];
  unlisted: Unlisted | null = null;
  private readonly known = new Map<string, number>();

  constructor(mostRows: number) {
    this.forms = new Uint8Array(mostRows).fill(Form.Missing);
  }

  /** Takes the `k`th cell of the block's lines from `from` up to `to`, as the rows from `row` on. */
  take(
    { forms, values, lengths, words, simpleWidth }: Block,
    starts: Uint32Array,
    k: number,
    from: number,
    to: number,
    row: number,
  ): void {
    const { forms: own, numbers } = this;
    if (numbers && k < simpleWidth) {
      for (let at = from * simpleWidth + k; at < to * simpleWidth; at += simpleWidth, row++) {
        own[row] = forms[at];
        numbers[row] = values[at];
      }
      return;
    }
    for (let i = from; i < to; i++, row++) {
      if (k >= lengths[i]) continue;
      const at = starts[i] + k;
      const form: Form = (own[row] = forms[at]) & FORM_BITS;
      if (form < Form.Missing) (this.numbers ??= new Float64Array(own.length))[row] = values[at];
      else if (values[at] >= 0) (this.codes ??= new Uint16Array(own.length))[row] = this.codeOf(words[values[at]]);
    }
  }

  putWord(row: number, word: string): void {
    this.forms[row] = Form.Text;
    (this.codes ??= new Uint16Array(this.forms.length))[row] = this.codeOf(word);
  }

  // These four take a run of rows from the quick path. `set` is slower, on short runs and from shared memory.
  putForms(row: number, forms: Uint8Array, count: number): void {
    const own = this.forms;
    for (let i = 0; i < count; i++) own[row + i] = forms[i];
  }

  putNumbers(row: number, values: Float64Array, count: number): void {
    const own = (this.numbers ??= new Float64Array(this.forms.length));
    for (let i = 0; i < count; i++) own[row + i] = values[i];
  }

  putCodes(row: number, codes: Uint16Array, count: number): void {
    const own = (this.codes ??= new Uint16Array(this.forms.length));
    for (let i = 0; i < count; i++) own[row + i] = codes[i];
  }

  putEntries(row: number, entries: Uint32Array, count: number, lexicon: Lexicon): void {
    const own = (this.unlisted ??= { entries: new Uint32Array(this.forms.length), lexicon }).entries;
    for (let i = 0; i < count; i++) own[row + i] = entries[i];
  }

  /** Undoes them, for lines that must go the usual way after all. */
  clear(from: number, to: number): void {
    this.forms.fill(Form.Missing, from, to);
    for (const cells of [this.numbers, this.codes, this.unlisted?.entries]) cells?.fill(0, from, to);
  }

  codeOf(word: string): number {
    let code = this.known.get(word);
    if (code === undefined && this.words.length < MAX_WORDS) this.known.set(word, (code = this.words.push(word)));
    return code ?? UNLISTED;
  }
}
