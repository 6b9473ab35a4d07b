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

class KernelLexicon implements Lexicon {
  /** The record of each entry. Entries count from 1. */
  readonly records = [0];
  private heap: Buffer | undefined;

  constructor(
    readonly address: number,
    private readonly memory: WebAssembly.Memory,
  ) {}

  get size(): number {
    return this.records.length - 1;
  }

  /** Only for when the reading is over, and the memory has stopped growing. */
  textOf(entry: number): string {
    const heap = (this.heap ??= Buffer.from(this.memory.buffer));
    const start = this.records[entry] + Record.Bytes;
    return heap.toString('utf8', start, start + heap.readUInt32LE(this.records[entry] + Record.Length));
  }
}

export class PlainLines {
  /** Whether the lines that were last taken held plain numbers alone, with none missing from their ends. */
  areSimple = false;
  /** It is shared only so that growing it detaches no buffer, after which V8 would slow every typed array. */
  private readonly memory = new WebAssembly.Memory({
    initial: Math.ceil(Cells.HEAP / PAGE_BYTES),
    maximum: 32_768,
    shared: true,
  });
  private readonly bytes = Buffer.from(this.memory.buffer);
  private readonly values = new Float64Array(this.memory.buffer, Cells.VALUES, MAX_LINES);
  private readonly entries = new Uint32Array(this.memory.buffer, Cells.ENTRIES, MAX_LINES);
  private readonly codes = new Uint16Array(this.memory.buffer, Cells.CODES, MAX_LINES);
  private readonly forms = new Uint8Array(this.memory.buffer, Cells.FORMS, MAX_LINES);
  private readonly kernel = new WebAssembly.Instance((compiled ??= new WebAssembly.Module(kernelBytes)), {
    env: { memory: this.memory },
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
    const { kernel, bytes } = this;
    if (text.length > Cells.MAX_CHARACTERS || text.startsWith('\ufeff')) return 0;
    const length = bytes.write(text, TEXT, this.isAscii ? 'latin1' : 'utf8');
    const lines = kernel.split(length, this.delimiter, columns.length);
    if (lines === 0 || lines > most) return 0;
    [this.ascii, this.columns, this.areSimple] = [length === text.length ? text : null, columns, true];
    const filled = bytes.subarray(Cells.FILLED, Cells.FILLED + lines).fill(0);
    if (columns.every((_, k) => this.takeColumn(k, firstRow, lines)) && !filled.includes(0)) return lines;
    for (const column of columns) column?.clear(firstRow, firstRow + lines);
    return 0;
  }

  /** False if it has no builder yet, and now needs one. */
  private takeColumn(k: number, firstRow: number, lines: number): boolean {
    const { kernel, lexicons, columns, forms, values, codes, entries } = this;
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
    column.putForms(firstRow, forms, lines);
    if (met & Met.Number) column.putNumbers(firstRow, values, lines);
    if (met & Met.Word) column.putCodes(firstRow, codes, lines);
    if (met & Met.Word && lexicons[k].size > 0) column.putEntries(firstRow, entries, lines, lexicons[k]);
    return true;
  }

  private newLexicon(): KernelLexicon {
    return new KernelLexicon(this.kernel.newLexicon(), this.memory);
  }

  /** The kernel asks this of a cell that is no plain number, the first time that its column holds it. */
  private readNew(from: number, to: number, record: number, isKept: number): void {
    const { kernel, place } = this;
    const cell = this.ascii?.slice(from - TEXT, to - TEXT) ?? this.bytes.toString('utf8', from, to);
    const plain = readSimple(cell, simple, 0);
    if (plain !== Form.Text) return kernel.describe(record, simpleBits(plain, cell), simple[0], 0, 0);
    const { form, value, sign } = readCell(cell);
    const word = cell.trim();
    const code = isNumber(form) || word === '' ? 0 : (this.columns[place]?.codeOf(word) ?? UNLISTED);
    const entry = code === UNLISTED && isKept ? this.lexicons[place].records.push(record) - 1 : 0;
    kernel.describe(record, formBits(form, sign), value, code, entry);
  }
}
