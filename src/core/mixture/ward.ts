import type { Dataset } from '../wasm/dataset';
import { wardJoins } from '../wasm/ward-joins';

/** Ward's tree of rows that have no gaps. Returns the labels, from 1, at which it has any number of clusters. */
export function wardTree(dataset: Dataset): (clusters: number) => Uint16Array {
  const { rows } = dataset;
  const joins = wardJoins(dataset).sort((x, y) => x.cost - y.cost);
  return (clusters) => {
    const parents = new Int32Array(rows).fill(-1);
    const rootOf = (row: number): number => (parents[row] < 0 ? row : (parents[row] = rootOf(parents[row])));
    for (let at = 0; at < rows - clusters; at++) parents[rootOf(joins[at].absorbed)] = rootOf(joins[at].kept);
    const [numbers, labels] = [new Uint16Array(rows), new Uint16Array(rows)];
    for (let row = 0, count = 0; row < rows; row++) labels[row] = numbers[rootOf(row)] ||= ++count;
    return labels;
  };
}
