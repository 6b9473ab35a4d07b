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

/**
 * Numbers from 0 to 1, each of which gets a separator before it. Or texts, which bring their own: one for each row, or
 * else the one at each row's place.
 */
export type CsvColumn = { shares: Float64Array } | { texts: Texts[]; places?: ArrayLike<number> };

interface RowKernel {
  prepare(): void;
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
  if (!column.places) return sum(column.texts.map(({ bytes }) => bytes.length));
  return rows * Math.max(...column.texts.flatMap(({ starts, ends }) => [...ends].map((end, i) => end - starts[i])));
}

class RowWriter {
  private readonly memory = new WebAssembly.Memory({ initial: 1, maximum: 32_768, shared: false });
  private readonly kernel = new WebAssembly.Instance(new WebAssembly.Module(kernelBytes), {
    env: { memory: this.memory },
  }).exports as RowKernel;
  private end = 0;

  constructor() {
    this.kernel.prepare();
  }

  write(columns: CsvColumn[], rows: number, { separator, decimal }: Dialect): Uint8Array<ArrayBuffer> {
    this.end = PAGE_BYTES;
    const list = this.put(Uint32Array.from(columns.flatMap((column) => this.addressesOf(column, rows))));
    const out = this.reserve(rows + sum(columns.map((column) => mostBytes(column, rows))) + OVERRUN);
    const head = Buffer.from(`${separator}0${decimal}0`).readUInt32LE();
    const length = this.kernel.writeRows(list, columns.length, rows, head, out) - out;
    const written = borrow(length);
    written.set(new Uint8Array(this.memory.buffer, out, length));
    return written;
  }

  private addressesOf(column: CsvColumn, rows: number): [values: number, table: number] {
    if ('shares' in column) return [this.put(column.shares), 0];
    const bounds = new Uint32Array(2 * sum(column.texts.map(({ starts }) => starts.length)));
    let at = 0;
    for (const { bytes, starts, ends } of column.texts) {
      const address = this.put(bytes);
      for (let i = 0; i < starts.length; i++) {
        bounds[at++] = address + starts[i];
        bounds[at++] = address + ends[i];
      }
    }
    const places = new Uint32Array(rows);
    if (column.places) places.set(column.places);
    else for (let row = 0; row < rows; row++) places[row] = row;
    return [this.put(places), this.put(bounds)];
  }

  private put({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
    const address = this.reserve(byteLength);
    new Uint8Array(this.memory.buffer).set(new Uint8Array(buffer, byteOffset, byteLength), address);
    return address;
  }

  private reserve(bytes: number): number {
    const address = this.end;
    this.end += 8 * Math.ceil(bytes / 8);
    const lacking = this.end - this.memory.buffer.byteLength;
    if (lacking > 0) this.memory.grow(Math.ceil(lacking / PAGE_BYTES));
    return address;
  }
}

let writer: RowWriter | undefined;

export const writeRows = (columns: CsvColumn[], rows: number, dialect: Dialect): Uint8Array<ArrayBuffer> =>
  (writer ??= new RowWriter()).write(columns, rows, dialect);
