import { BLOCK_ROWS, Field, STRIP_BYTES } from '@kernel/protocol';
import { indicesWhere, range } from '../arrays';
import type { Assignment } from '../assignment';
import { loggedColumn, type Log } from '../data/logs';
import type { Region } from './heap';
import type { Machine } from './machine';

/** A column, to be stored as (value - offset) / step, after any logarithm. */
interface Strip {
  values: Float64Array;
  log?: Log | null;
  offset?: number;
  step?: number;
}

/** A column passes into the kernel this many rows at a time, which stay in the cache. */
const STAGED_ROWS = 4096;

const TILE_COLUMNS = 32;

/** An assignment takes the room of this many planes. */
const RANK_PLANES = 1.5;

const padded = (rows: number): number => Math.ceil(rows / BLOCK_ROWS) * BLOCK_ROWS;

/** As kernel/ranking.ts lays it out. */
function assignmentAt(machine: Machine, address: number, rows: number): Assignment {
  const [{ buffer }, length] = [machine.numbers, padded(rows)];
  return {
    labels: new Uint16Array(buffer, address, rows).slice(),
    runnersUp: new Uint16Array(buffer, address + 2 * length, rows).slice(),
    certainty: new Float32Array(buffer, address + 4 * length, rows).slice(),
    margins: new Float32Array(buffer, address + 8 * length, rows).slice(),
  };
}

/** The two highest of memberships that are outside the kernel. */
export function rankPlanes(machine: Machine, planes: Float64Array[]): Assignment {
  const [rows, length] = [planes[0].length, padded(planes[0].length)];
  using region = machine.reserve((planes.length + RANK_PLANES) * length);
  const at = (plane: number): number => region.address + plane * length * 8;
  planes.forEach((plane, j) => machine.view(at(j), rows).set(plane));
  machine.routines.rank(at(0), planes.length, length, at(planes.length), length, 0);
  return assignmentAt(machine, at(planes.length), rows);
}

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
    this.planeLength = padded(rows);
    this.region = machine.reserve(this.planeLength * strips);
  }

  [Symbol.dispose](): void {
    this.region[Symbol.dispose]();
  }

  /** Fills the strips in order, with 0 for the skipped rows. Returns whether any other row has a gap. */
  load(columns: Strip[], skipped?: Uint8Array): boolean {
    const { machine, rows } = this;
    const length = Math.min(STAGED_ROWS, this.planeLength);
    using stage = machine.reserve(length);
    const staged = machine.view(stage.address, length);
    let hasGaps = false;
    for (let first = 0; first < rows; first += length) {
      const count = Math.min(length, rows - first);
      const blanks = skipped?.subarray(first, first + count).includes(1)
        ? indicesWhere(count, (i) => skipped[first + i] === 1)
        : [];
      const [blocks, blockBytes] = [Math.ceil(count / BLOCK_ROWS), this.strips * STRIP_BYTES];
      for (let k = 0; k < columns.length; k++) {
        const { values, log, offset = 0, step = 1 } = columns[k];
        staged.set(loggedColumn(count === rows ? values : values.subarray(first, first + count), log));
        staged.fill(offset, count);
        for (const i of blanks) staged[i] = offset;
        if (machine.routines.loadColumn(stage.address, blocks, 8 * this.placeOf(first, k), blockBytes, offset, step))
          hasGaps = true;
      }
    }
    return hasGaps;
  }

  /** The rows from `first` to `end` without their weights, one after another. */
  rowMajor(first = 0, end = this.rows): Float64Array {
    const { numbers } = this.machine;
    const columns = this.strips - 1;
    const values = new Float64Array((end - first) * columns);
    // A few columns at a time stay in the cache from one row to the next.
    for (let left = 0; left < columns; left += TILE_COLUMNS) {
      const right = Math.min(left + TILE_COLUMNS, columns);
      for (let i = first; i < end; i++) {
        const from = this.placeOf(i, 0);
        const to = (i - first) * columns;
        for (let k = left; k < right; k++) values[to + k] = numbers[from + k * BLOCK_ROWS];
      }
    }
    return values;
  }

  column(k: number, values: Float64Array = new Float64Array(this.rows)): Float64Array {
    const { numbers } = this.machine;
    for (let first = 0; first < values.length; first += BLOCK_ROWS) {
      const from = this.placeOf(first, k) - first;
      const end = Math.min(first + BLOCK_ROWS, values.length);
      for (let i = first; i < end; i++) values[i] = numbers[from + i];
    }
    return values;
  }

  /** Makes these the rows of the next pass. */
  aim(): void {
    const { fields } = this.machine;
    fields[Field.Data] = this.region.address;
    fields[Field.Rows] = this.rows;
    fields[Field.Blocks] = this.planeLength / BLOCK_ROWS;
    fields[Field.PlaneBytes] = this.planeLength * 8;
  }

  /** Has `write` put out `count` planes, which last only while they are read. */
  output<Found>(count: number, write: () => void, read: (planes: Float64Array[]) => Found): Found {
    const { machine, planeLength, rows } = this;
    using output = machine.reserve(count * planeLength);
    machine.fields[Field.Output] = output.address;
    write();
    return read(range(count).map((j) => machine.view(output.address + j * planeLength * 8, rows)));
  }

  planes(count: number, write: () => void): Float64Array[] {
    return this.output(count, write, (planes) => planes.map((plane) => plane.slice()));
  }

  /** Runs a pass that puts out each row's two highest memberships. */
  ranking<Found>(pass: () => Found): [Assignment, Found] {
    const { machine } = this;
    using output = machine.reserve(RANK_PLANES * this.planeLength);
    machine.fields[Field.Output] = output.address;
    const found = pass();
    return [assignmentAt(machine, output.address, this.rows), found];
  }

  /** Among the machine's numbers. */
  private placeOf(row: number, strip: number): number {
    const inBlock = row % BLOCK_ROWS;
    return this.region.address / 8 + (row - inBlock) * this.strips + strip * BLOCK_ROWS + inBlock;
  }
}
