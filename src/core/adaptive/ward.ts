import type { Dataset } from '../wasm/dataset';

const ROWS_AT_ONCE = 64;

interface Merge {
  kept: number;
  absorbed: number;
  cost: number;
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
      .forEach((plane, j) => {
        const [own, line] = [weights[first + j], (first + j) * rows];
        for (let i = 0; i < rows; i++) costs[line + i] = (plane[i] * (own * weights[i])) / (own + weights[i]);
      });
  }
  return costs;
}

/** By chains of nearest neighbours, with the Lance-Williams update. */
function mergesOf(dataset: Dataset): Merge[] {
  const { rows } = dataset;
  const costs = pairCosts(dataset);
  const sizes = dataset.weights.slice();
  const open = Int32Array.from(sizes, (_, i) => i);
  const merges: Merge[] = [];
  const chain: number[] = [];
  for (let left = rows; left > 1;) {
    if (chain.length === 0) chain.push(open[0]);
    const a = chain[chain.length - 1];
    const previous = chain.length > 1 ? chain[chain.length - 2] : -1;
    let b = previous < 0 ? open[open[0] === a ? 1 : 0] : previous;
    let cost = costs[a * rows + b];
    for (let at = 0; at < left; at++) {
      const other = open[at];
      if (costs[a * rows + other] < cost && other !== a) cost = costs[a * rows + (b = other)];
    }
    if (b !== previous) {
      chain.push(b);
      continue;
    }
    chain.length -= 2;
    open.copyWithin(open.indexOf(b), open.indexOf(b) + 1, left--);
    for (let at = 0; at < left; at++) {
      const other = open[at];
      const size = sizes[other];
      const both = (sizes[a] + size) * costs[a * rows + other] + (sizes[b] + size) * costs[b * rows + other];
      costs[a * rows + other] = costs[other * rows + a] = (both - size * cost) / (sizes[a] + sizes[b] + size);
    }
    sizes[a] += sizes[b];
    merges.push({ kept: a, absorbed: b, cost });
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
