// The quick path for text: kernel/cells reads regular lines from their bytes, with no string for each cell. It gives just
// what splitting them would. Anything unusual sends the whole chunk the usual way.
import * as Cells from '@kernel/cells/protocol';
import { formBits, simpleBits } from './block';
import { kernelBytes } from './cell-kernel.generated';
import { UNLISTED, type ColumnBuilder, type Lexicon } from './column-builder';
import { Form, isNumber, readCell, readSimple } from './numbers';

/** Their files in src/kernel/cells say what each does. */
interface CellKernel {
  prepare(): void;
  split(length: number, delimiter: number, width: number): number;
  newLexicon(): number;
  readColumn(k: number, width: number, lines: number, lexicon: number): number;
  describe(record: number, form: number, value: number, code: number, entry: number): void;
}

const { Met, Record, MAX_LINES, TEXT } = Cells;
const PAGE_BYTES = 65536;

const simple = new Float64Array(1);
let compiled: WebAssembly.Module | undefined;

/** The kernel's memory, as the host reads it. Growing the memory leaves these short. */
const viewsOf = ({ buffer }: WebAssembly.Memory) => ({
  bytes: Buffer.from(buffer),
  values: new Float64Array(buffer, Cells.VALUES, MAX_LINES),
  entries: new Uint32Array(buffer, Cells.ENTRIES, MAX_LINES),
  codes: new Uint16Array(buffer, Cells.CODES, MAX_LINES),
  forms: new Uint8Array(buffer, Cells.FORMS, MAX_LINES),
});

/** It is shared only so that growing it detaches no buffer, after which V8 would slow every typed array. */
class KernelMemory {
  readonly memory = new WebAssembly.Memory({
    initial: Math.ceil(Cells.HEAP / PAGE_BYTES),
    maximum: 32_768,
    shared: true,
  });
  private latest = viewsOf(this.memory);

  get views(): ReturnType<typeof viewsOf> {
    return this.latest.bytes.buffer === this.memory.buffer ? this.latest : (this.latest = viewsOf(this.memory));
  }
}

class KernelLexicon implements Lexicon {
  /** The record of each entry. Entries count from 1. */
  readonly records = [0];

  constructor(
    readonly address: number,
    private readonly store: KernelMemory,
  ) {}

  get size(): number {
    return this.records.length - 1;
  }

  textOf(entry: number): string {
    const [{ bytes }, record] = [this.store.views, this.records[entry]];
    return bytes.toString(
      'utf8',
      record + Record.Bytes,
      record + Record.Bytes + bytes.readUInt32LE(record + Record.Length),
    );
  }
}

export class PlainLines {
  /** Whether the lines that were last taken held plain numbers alone, with none missing from their ends. */
  areSimple = false;
  private readonly store = new KernelMemory();
  private readonly kernel = new WebAssembly.Instance((compiled ??= new WebAssembly.Module(kernelBytes)), {
    env: { memory: this.store.memory },
    lexicon: { readNew: this.readNew.bind(this) },
  }).exports as CellKernel;
  private readonly lexicons: KernelLexicon[] = [];
  /** The lines that are being read, if they are ASCII, and the place of the column. */
  private ascii: string | null = null;
  private columns: (ColumnBuilder | null)[] = [];
  private place = 0;

  constructor(
    private readonly delimiter: number,
    private readonly isAscii: boolean,
  ) {
    this.kernel.prepare();
  }

  /**
   * The number of lines, or 0 if the text has more than `most`, or any that is blank, ragged or oddly quoted. `columns`
   * has a null for a place that has held nothing so far.
   */
  take(text: string, columns: (ColumnBuilder | null)[], firstRow: number, most: number): number {
    const { kernel, store } = this;
    if (text.length > Cells.MAX_CHARACTERS || text.startsWith('\ufeff')) return 0;
    const length = store.views.bytes.write(text, TEXT, this.isAscii ? 'latin1' : 'utf8');
    const lines = kernel.split(length, this.delimiter, columns.length);
    if (lines === 0 || lines > most) return 0;
    [this.ascii, this.columns, this.areSimple] = [length === text.length ? text : null, columns, true];
    const filled = (): Uint8Array => store.views.bytes.subarray(Cells.FILLED, Cells.FILLED + lines);
    filled().fill(0);
    if (columns.every((_, k) => this.takeColumn(k, firstRow, lines)) && !filled().includes(0)) return lines;
    for (const column of columns) column?.clear(firstRow, firstRow + lines);
    return 0;
  }

  /** False if it has no builder yet, and now needs one. */
  private takeColumn(k: number, firstRow: number, lines: number): boolean {
    const { kernel, store, lexicons, columns } = this;
    if (k === lexicons.length) lexicons.push(this.newLexicon());
    this.place = k;
    const met = kernel.readColumn(k, columns.length, lines, lexicons[k].address);
    if (met & Met.Spelled || (met & Met.Empty && k === columns.length - 1)) this.areSimple = false;
    const column = columns[k];
    if (!column) {
      if (!(met & (Met.Number | Met.Word))) return true;
      // Its words could not be numbered, so they are forgotten.
      lexicons[k] = this.newLexicon();
      return false;
    }
    const { forms, values, codes, entries } = store.views;
    column.putForms(firstRow, forms, lines);
    if (met & Met.Number) column.putNumbers(firstRow, values, lines);
    if (met & Met.Word) column.putCodes(firstRow, codes, lines);
    if (met & Met.Word && lexicons[k].size > 0) column.putEntries(firstRow, entries, lines, lexicons[k]);
    return true;
  }

  private newLexicon(): KernelLexicon {
    return new KernelLexicon(this.kernel.newLexicon(), this.store);
  }

  /** The kernel asks this of a cell that is no plain number, the first time that its column holds it. */
  private readNew(from: number, to: number, record: number, isKept: number): void {
    const { kernel, place } = this;
    const cell = this.ascii?.slice(from - TEXT, to - TEXT) ?? this.store.views.bytes.toString('utf8', from, to);
    const plain = readSimple(cell, simple, 0);
    if (plain !== Form.Text) return kernel.describe(record, simpleBits(plain, cell), simple[0], 0, 0);
    const [{ form, value, sign }, word] = [readCell(cell), cell.trim()];
    const code = isNumber(form) || word === '' ? 0 : (this.columns[place]?.codeOf(word) ?? UNLISTED);
    const entry = code === UNLISTED && isKept ? this.lexicons[place].records.push(record) - 1 : 0;
    kernel.describe(record, formBits(form, sign), value, code, entry);
  }
}
