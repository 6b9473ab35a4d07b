import { BLOCK_ROWS, Field } from '@kernel/protocol';
import { range } from '../arrays';
import type { Region } from './heap';
import type { Machine } from './machine';

/** Columns of equal length, laid out in the kernel's blocks. The last one holds the rows' weights. */
export class Blocks implements Disposable {
  /** The rows with their padding. */
  readonly planeLength: number;
  private readonly region: Region;

  constructor(
    private readonly machine: Machine,
    readonly rows: number,
    private readonly strips: number,
  ) {
    this.planeLength = Math.ceil(rows / BLOCK_ROWS) * BLOCK_ROWS;
    this.region = machine.reserve(this.planeLength * strips);
  }

  [Symbol.dispose](): void {
    this.region[Symbol.dispose]();
  }

  /** Stores (value - offset) / step, and returns whether there was a gap in a row that is not skipped. */
  load(strip: number, values: Float64Array, offset = 0, step = 1, skipped?: Uint8Array): boolean {
    const cells = this.cells();
    let hasGaps = false;
    for (let first = 0; first < values.length; first += BLOCK_ROWS) {
      const shift = this.cellIndex(first, strip) - first;
      const end = Math.min(first + BLOCK_ROWS, values.length);
      for (let i = first; i < end; i++) {
        const value = skipped?.[i] ? 0 : (values[i] - offset) / step;
        cells[shift + i] = value;
        if (value !== value) hasGaps = true;
      }
    }
    const last = this.cellIndex(values.length - 1, strip);
    cells.fill(0, last + 1, last + 1 + this.planeLength - values.length);
    return hasGaps;
  }

  /** Every row without its weight, one after another. */
  rowMajor(): Float64Array {
    const [cells, columns] = [this.cells(), this.strips - 1];
    const values = new Float64Array(this.rows * columns);
    for (let i = 0; i < this.rows; i++) {
      const first = this.cellIndex(i, 0);
      for (let k = 0; k < columns; k++) values[i * columns + k] = cells[first + k * BLOCK_ROWS];
    }
    return values;
  }

  column(k: number): Float64Array {
    const cells = this.cells();
    const values = new Float64Array(this.rows);
    for (let i = 0; i < values.length; i++) values[i] = cells[this.cellIndex(i, k)];
    return values;
  }

  row(i: number): number[] {
    const cells = this.cells();
    return range(this.strips - 1).map((k) => cells[this.cellIndex(i, k)]);
  }

  /** Makes these the rows of the next pass. */
  aim(): void {
    const { fields } = this.machine;
    fields[Field.Data] = this.region.address;
    fields[Field.Blocks] = this.planeLength / BLOCK_ROWS;
    fields[Field.PlaneBytes] = this.planeLength * 8;
  }

  /** The `count` planes that `write` has the kernel put out. */
  planes(count: number, write: () => void): Float64Array[] {
    const { machine, planeLength } = this;
    using output = machine.reserve(count * planeLength);
    machine.fields[Field.Output] = output.address;
    write();
    return range(count).map((j) => machine.view(output.address + j * planeLength * 8, this.rows).slice());
  }

  private cells(): Float64Array {
    return this.machine.view(this.region.address, this.region.bytes / 8);
  }

  private cellIndex(row: number, strip: number): number {
    const inBlock = row % BLOCK_ROWS;
    return (row - inBlock) * this.strips + strip * BLOCK_ROWS + inBlock;
  }
}
