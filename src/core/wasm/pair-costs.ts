import { plainGeometry } from '../geometry';
import type { Dataset } from './dataset';
import type { Region } from './heap';
import type { Machine } from './machine';

const ROWS_AT_ONCE = 64;

/** What it costs to join any two clusters by Ward's rule. At first each row is a cluster, and has its number. */
export class PairCosts implements Disposable {
  /** The clusters that have not been absorbed, in order. */
  open: Uint32Array;
  private readonly machine: Machine;
  private readonly rows: number;
  private readonly region: Region;
  private readonly sizes: number;
  private readonly costs: number;

  constructor(dataset: Dataset) {
    const { machine, rows, columns, weights } = dataset;
    this.machine = machine;
    this.rows = rows;
    this.region = machine.reserve(rows + Math.ceil((rows + rows * rows) / 2));
    this.sizes = this.region.address;
    this.costs = this.sizes + 12 * rows;
    const sizes = machine.view(this.sizes, rows);
    sizes.set(weights);
    this.open = new Uint32Array(sizes.buffer, this.sizes + 8 * rows, rows);
    for (let i = 0; i < rows; i++) this.open[i] = i;

    const values = dataset.rowMajor();
    for (let first = 0; first < rows; first += ROWS_AT_ONCE) {
      const centers = values.subarray(first * columns, (first + ROWS_AT_ONCE) * columns);
      dataset.withDistances(plainGeometry(centers), (squares, j) =>
        machine.routines.weighPairs(this.lineOf(first + j), squares, this.sizes, rows, first + j),
      );
    }
  }

  [Symbol.dispose](): void {
    this.region[Symbol.dispose]();
  }

  /** The cluster that is cheapest to join to `own`. `favourite` keeps a tie. */
  cheapestFor(own: number, favourite: number): number {
    const { byteOffset, length } = this.open;
    return this.machine.routines.cheapest(this.lineOf(own), byteOffset, length, own, favourite);
  }

  /** Returns what it cost. */
  join(kept: number, absorbed: number): number {
    const place = this.open.indexOf(absorbed);
    this.open = this.open.copyWithin(place, place + 1).subarray(0, -1);
    const { byteOffset, length } = this.open;
    return this.machine.routines.join(this.costs, this.sizes, this.rows, byteOffset, length, kept, absorbed);
  }

  private lineOf(cluster: number): number {
    return this.costs + 4 * cluster * this.rows;
  }
}
