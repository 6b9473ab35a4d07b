import { BLOCK_ROWS } from '@kernel/protocol';
import { bestBy, indexAt, multiplied, range, sum } from '../arrays';
import type { Geometry } from '../geometry';
import type { Dataset } from './dataset';
import type { Region } from './heap';

/** Each row's D from the nearest of the centres that a start has picked so far. */
export class Seeding implements Disposable {
  private readonly blocks: number;
  private readonly region: Region;
  private readonly addresses: { nearest: number; weights: number; blockCosts: number };

  constructor(private readonly dataset: Dataset) {
    const { machine, weights, rows } = dataset;
    this.blocks = Math.ceil(rows / BLOCK_ROWS);
    const length = this.blocks * BLOCK_ROWS;
    this.region = machine.reserve(2 * length + this.blocks);
    const { address } = this.region;
    this.addresses = { nearest: address, weights: address + 8 * length, blockCosts: address + 16 * length };
    machine.view(address, length).fill(Infinity);
    machine.view(this.addresses.weights, length).fill(0).set(weights);
  }

  [Symbol.dispose](): void {
    this.region[Symbol.dispose]();
  }

  /** It lasts until the kernel's memory is next reserved. */
  get nearest(): Float64Array {
    return this.dataset.machine.view(this.addresses.nearest, this.dataset.rows);
  }

  /** Adds the offered centre that lowers the weighted sum of D most, and returns its number. */
  takeBest(offered: Geometry): number {
    const [{ routines }, { nearest, weights, blockCosts }] = [this.dataset.machine, this.addresses];
    const bytes = 8 * BLOCK_ROWS * this.blocks;
    return this.dataset.withDistances(offered, (planes) => {
      const costs = planes.map(({ byteOffset }) => routines.costWith(byteOffset, nearest, weights, bytes));
      const best = bestBy(range(costs.length), (j) => -costs[j]);
      routines.addCenter(planes[best].byteOffset, nearest, weights, bytes, blockCosts);
      return best;
    });
  }

  /** The row at which the running sum of weight times D passes this share of its total. */
  rowAt(share: number): number {
    const costs = this.dataset.machine.view(this.addresses.blockCosts, this.blocks);
    const reach = share * sum(costs);
    const block = indexAt(costs, reach);
    const [first, end] = [block * BLOCK_ROWS, (block + 1) * BLOCK_ROWS];
    const own = multiplied(this.nearest.subarray(first, end), this.dataset.weights.subarray(first, end));
    return first + indexAt(own, reach - sum(costs.subarray(0, block)));
  }
}
