/** Compressed sparse rows: row i has the entries from `starts[i]` up to `starts[i + 1]`, by ascending column. */
export interface Sparse {
  width: number;
  starts: Int32Array;
  columns: Int32Array;
  values: Float64Array;
}

export function transposed({ width, starts, columns, values }: Sparse): Sparse {
  const rows = starts.length - 1;
  const count = starts[rows];
  const firsts = new Int32Array(width + 1);
  for (let at = 0; at < count; at++) firsts[columns[at] + 1]++;
  for (let k = 0; k < width; k++) firsts[k + 1] += firsts[k];
  const turned = { width: rows, starts: firsts, columns: new Int32Array(count), values: new Float64Array(count) };
  const next = firsts.slice();
  for (let row = 0; row < rows; row++)
    for (let at = starts[row]; at < starts[row + 1]; at++) {
      const to = next[columns[at]]++;
      turned.columns[to] = row;
      turned.values[to] = values[at];
    }
  return turned;
}

/** The product with a dense matrix of `count` columns, which like the answer lies a row after another. */
export function product({ starts, columns, values }: Sparse, dense: Float64Array, count: number): Float64Array {
  const rows = starts.length - 1;
  const answer = new Float64Array(rows * count);
  // Four sums at a time stay in registers. Where fewer are left, the last is worked out several times.
  for (let first = 0; first < count; first += 4) {
    const second = Math.min(first + 1, count - 1);
    const third = Math.min(first + 2, count - 1);
    const fourth = Math.min(first + 3, count - 1);
    for (let row = 0; row < rows; row++) {
      let a = 0;
      let b = 0;
      let c = 0;
      let d = 0;
      for (let at = starts[row], end = starts[row + 1]; at < end; at++) {
        const from = columns[at] * count;
        const value = values[at];
        a += value * dense[from + first];
        b += value * dense[from + second];
        c += value * dense[from + third];
        d += value * dense[from + fourth];
      }
      answer[row * count + first] = a;
      answer[row * count + second] = b;
      answer[row * count + third] = c;
      answer[row * count + fourth] = d;
    }
  }
  return answer;
}
