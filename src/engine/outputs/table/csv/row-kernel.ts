// Millions of numbers are written, and a string for each would take most of the time. kernel/rows writes their bytes.
import { sum } from '@core/arrays';
import { borrow } from '../../../files/spare-buffers';
import type { Dialect } from '../../csv';
import { kernelBytes } from './row-kernel.generated';

/** Pieces of UTF-8 text. */
export interface Texts {
  bytes: Uint8Array;
  /** Where each piece starts and ends in the bytes. */
  starts: Uint32Array;
  ends: Uint32Array;
}

/** ASCII text with a piece on each line. */
export interface Lines {
  text: string;
  count: number;
}

/**
 * Numbers from 0 to 1, each of which gets a separator before it. Or texts, which bring their own: one for each row, or
 * the choice at each row's place.
 */
export type CsvColumn =
  { shares: Float64Array } | { runs: (Texts | Lines)[] } | { choices: Texts; places: Uint16Array };

interface RowKernel {
  prepare(): void;
  findLines(text: number, count: number, bounds: number): void;
  writeRows(columns: number, count: number, rows: number, head: number, out: number): number;
}

const PAGE_BYTES = 65536;
const SHARE_BYTES = 15;
/** The kernel may read and write this far past an end. */
const OVERRUN = 16;

export function textsOf(pieces: string[]): Texts {
  const [starts, ends] = [new Uint32Array(pieces.length), new Uint32Array(pieces.length)];
  let at = 0;
  pieces.forEach((piece, i) => {
    starts[i] = at;
    ends[i] = at += Buffer.byteLength(piece);
  });
  return { bytes: Buffer.from(pieces.join('')), starts, ends };
}

function mostBytes(column: CsvColumn, rows: number): number {
  if ('shares' in column) return rows * SHARE_BYTES;
  if ('runs' in column) return sum(column.runs.map((run) => ('text' in run ? run.text : run.bytes).length));
  const { starts, ends } = column.choices;
  return rows * Math.max(...ends.map((end, i) => end - starts[i]));
}

/** At least what a column takes in the kernel, as it comes and as it is written. */
function roomFor(column: CsvColumn, rows: number): number {
  const runs = 'runs' in column ? column.runs : 'choices' in column ? [column.choices] : [];
  const texts = runs.map((run) => ('text' in run ? run.text.length : run.bytes.length + 8 * run.starts.length));
  return 8 * rows + sum(texts) + 4 * OVERRUN * (runs.length + 1) + mostBytes(column, rows);
}

let module: WebAssembly.Module | undefined;

/** Its memory never grows. That would detach a buffer, after which V8 would slow every typed array. */
class RowWriter {
  private readonly memory: WebAssembly.Memory;
  private readonly kernel: RowKernel;
  private end = 0;

  constructor(readonly room: number) {
    const pages = 1 + Math.ceil(room / PAGE_BYTES);
    const memory = (this.memory = new WebAssembly.Memory({ initial: pages, maximum: pages, shared: false }));
    this.kernel = new WebAssembly.Instance((module ??= new WebAssembly.Module(kernelBytes)), { env: { memory } })
      .exports as RowKernel;
    this.kernel.prepare();
  }

  write(columns: CsvColumn[], rows: number, { separator, decimal }: Dialect): Uint8Array<ArrayBuffer> {
    this.end = PAGE_BYTES;
    const list = this.put(Uint32Array.from(columns.flatMap((column) => this.addressesOf(column))));
    const out = this.reserve(rows + sum(columns.map((column) => mostBytes(column, rows))) + OVERRUN);
    const head = Buffer.from(`${separator}0${decimal}0`).readUInt32LE();
    const length = this.kernel.writeRows(list, columns.length, rows, head, out) - out;
    const written = borrow(length);
    written.set(new Uint8Array(this.memory.buffer, out, length));
    return written;
  }

  private addressesOf(column: CsvColumn): [values: number, table: number] {
    if ('shares' in column) return [this.put(column.shares), 0];
    if ('choices' in column) return [this.put(column.places), this.tableOf([column.choices])];
    return [0, this.tableOf(column.runs)];
  }

  private tableOf(runs: (Texts | Lines)[]): number {
    const counts = runs.map((run) => ('text' in run ? run.count : run.starts.length));
    const table = this.reserve(8 * sum(counts));
    let bounds = table;
    for (const [k, run] of runs.entries()) {
      if ('text' in run) this.putLines(run, bounds);
      else this.putTexts(run, bounds);
      bounds += 8 * counts[k];
    }
    return table;
  }

  private putLines({ text, count }: Lines, bounds: number): void {
    const address = this.reserve(text.length + OVERRUN);
    const room = Buffer.from(this.memory.buffer, address);
    room.write('\n', room.write(text, 'latin1'));
    this.kernel.findLines(address, count, bounds);
  }

  private putTexts({ bytes, starts, ends }: Texts, bounds: number): void {
    const address = this.put(bytes);
    const table = new Uint32Array(this.memory.buffer, bounds, 2 * starts.length);
    for (let i = 0; i < starts.length; i++) {
      table[2 * i] = address + starts[i];
      table[2 * i + 1] = address + ends[i];
    }
  }

  private put({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
    const address = this.reserve(byteLength);
    new Uint8Array(this.memory.buffer).set(new Uint8Array(buffer, byteOffset, byteLength), address);
    return address;
  }

  private reserve(bytes: number): number {
    const address = this.end;
    this.end += 8 * Math.ceil(bytes / 8);
    return address;
  }
}

let writer: RowWriter | undefined;

export function writeRows(columns: CsvColumn[], rows: number, dialect: Dialect): Uint8Array<ArrayBuffer> {
  const room = rows + sum(columns.map((column) => roomFor(column, rows)));
  if (!writer || writer.room < room) writer = new RowWriter(Math.ceil(1.25 * room));
  return writer.write(columns, rows, dialect);
}
