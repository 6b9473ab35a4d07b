import type { Dataset } from '../wasm/dataset';

const ROWS_AT_ONCE = 64;

interface Merge {
  kept: number;
  absorbed: number;
  cost: number;
}

function weighLine(line: Float32Array, squares: Float64Array, weights: Float64Array, own: number): void {
  for (let i = 0; i < line.length; i++) line[i] = (squares[i] * (own * weights[i])) / (own + weights[i]);
}

/** For each pair of rows, the rise in the sum of squares if they were joined. */
function pairCosts(dataset: Dataset): Float32Array {
  const { rows, columns, weights } = dataset;
  const values = dataset.rowMajor();
  const costs = new Float32Array(rows * rows);
  for (let first = 0; first < rows; first += ROWS_AT_ONCE) {
    const centers = values.subarray(first * columns, (first + ROWS_AT_ONCE) * columns);
    dataset
      .distances({ distance: 'euclidean', fuzziness: 2, noiseDistance: 0, centers, shapes: null })
      .forEach((plane, j) =>
        weighLine(costs.subarray((first + j) * rows, (first + j + 1) * rows), plane, weights, weights[first + j]),
      );
  }
  return costs;
}

/** The open cluster that is cheapest to join to `own`. `favourite` keeps a tie. */
function nearestTo(own: number, favourite: number, open: Int32Array, costs: Float32Array, rows: number): number {
  let nearest = favourite;
  let least = costs[own * rows + nearest];
  for (let at = 0; at < open.length; at++) {
    const other = open[at];
    if (costs[own * rows + other] < least && other !== own) least = costs[own * rows + (nearest = other)];
  }
  return nearest;
}

/** The Lance-Williams update. */
function join({ kept, absorbed, cost }: Merge, open: Int32Array, costs: Float32Array, sizes: Float64Array): void {
  const rows = sizes.length;
  const keptSize = sizes[kept];
  const absorbedSize = sizes[absorbed];
  for (let at = 0; at < open.length; at++) {
    const other = open[at];
    const size = sizes[other];
    const both = (keptSize + size) * costs[kept * rows + other] + (absorbedSize + size) * costs[absorbed * rows + other];
    costs[kept * rows + other] = costs[other * rows + kept] = (both - size * cost) / (keptSize + absorbedSize + size);
  }
  sizes[kept] += absorbedSize;
}

/** By chains of nearest neighbours. */
function mergesOf(dataset: Dataset): Merge[] {
  const { rows } = dataset;
  const costs = pairCosts(dataset);
  const sizes = dataset.weights.slice();
  let open = Int32Array.from(sizes, (_, i) => i);
  const merges: Merge[] = [];
  const chain: number[] = [];
  while (open.length > 1) {
    if (chain.length === 0) chain.push(open[0]);
    const kept = chain[chain.length - 1];
    const previous = chain.length > 1 ? chain[chain.length - 2] : -1;
    const absorbed = nearestTo(kept, previous < 0 ? open[open[0] === kept ? 1 : 0] : previous, open, costs, rows);
    if (absorbed !== previous) {
      chain.push(absorbed);
      continue;
    }
    chain.length -= 2;
    const place = open.indexOf(absorbed);
    open = open.copyWithin(place, place + 1).subarray(0, -1);
    const merge = { kept, absorbed, cost: costs[kept * rows + absorbed] };
    join(merge, open, costs, sizes);
    merges.push(merge);
  }
  return merges.sort((x, y) => x.cost - y.cost);
}

/** Ward's tree of rows that have no gaps. Returns the labels, from 1, at which it has any number of clusters. */
export function wardTree(dataset: Dataset): (clusters: number) => Uint16Array {
  const { rows } = dataset;
  const merges = mergesOf(dataset);
  return (clusters) => {
    const parents = Int32Array.from({ length: rows }, (_, i) => i);
    const rootOf = (row: number): number => {
      while (parents[row] !== row) row = parents[row] = parents[parents[row]];
      return row;
    };
    for (const { kept, absorbed } of merges.slice(0, Math.max(0, rows - clusters)))
      parents[rootOf(absorbed)] = rootOf(kept);
    const numbers = new Map<number, number>();
    return Uint16Array.from(parents, (_, row) => {
      const root = rootOf(row);
      if (!numbers.has(root)) numbers.set(root, numbers.size + 1);
      return numbers.get(root) ?? 0;
    });
  };
}
