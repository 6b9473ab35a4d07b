import { BLOCK_ROWS } from '@kernel/protocol';
import { range } from '../arrays';
import { plainGeometry } from '../geometry';
import type { Dataset } from './dataset';

export interface Join {
  kept: number;
  absorbed: number;
  /** The rise in the sum of squares. */
  cost: number;
}

/** The joins of Ward's tree, in the order that they were found. At first each row is a cluster, and has its number. */
export function wardJoins(dataset: Dataset): Join[] {
  const { machine, rows, columns, weights } = dataset;
  const length = BLOCK_ROWS * Math.ceil(rows / BLOCK_ROWS);
  using costs = machine.reserve((rows * length) / 2);
  using room = machine.reserve(5 * length);
  machine.view(room.address, length).fill(1).set(weights);
  const values = dataset.rowMajor();
  for (let first = 0; first < rows; first += BLOCK_ROWS) {
    const centers = values.subarray(first * columns, (first + BLOCK_ROWS) * columns);
    dataset.withDistances(plainGeometry(centers), (planes) => {
      for (let own = first; own < first + planes.length; own++)
        machine.routines.weighPairs(
          costs.address + 4 * own * length,
          planes[own - first].byteOffset,
          room.address,
          length,
          own,
        );
    });
  }
  machine.routines.joinAll(costs.address, room.address, rows);
  const numbers = machine.view(room.address + 8 * length, 2 * rows);
  const names = new Uint32Array(numbers.buffer, numbers.byteOffset, 4 * rows);
  return range(rows - 1).map((at) => ({ kept: names[4 * at], absorbed: names[4 * at + 1], cost: numbers[2 * at + 1] }));
}
