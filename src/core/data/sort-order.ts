/** Indices, with the part of each one's value that is being sorted by. */
interface Keyed {
  order: Uint32Array;
  keys: Uint32Array;
}

function present(values: Float64Array): Uint32Array {
  const order = new Uint32Array(values.length);
  let count = 0;
  for (let i = 0; i < values.length; i++) if (values[i] === values[i]) order[count++] = i;
  return count === values.length ? order : order.slice(0, count);
}

/** Takes one half of each value's bits, altered so that unsigned order is numeric order. */
function takeHalf(words: Uint32Array, { order, keys }: Keyed, half: number): void {
  for (let i = 0; i < order.length; i++) {
    const negative = words[2 * order[i] + 1] >> 31;
    keys[i] = words[2 * order[i] + half] ^ (negative | (half << 31));
  }
}

function countDigits(keys: Uint32Array, shift: number, counts: Uint32Array): void {
  const mask = counts.length - 1;
  for (let i = 0; i < keys.length; i++) counts[(keys[i] >>> shift) & mask]++;
}

function toStarts(counts: Uint32Array): void {
  for (let digit = 0, start = 0; digit < counts.length; digit++)
    counts[digit] = (start += counts[digit]) - counts[digit];
}

function scatter({ order, keys }: Keyed, next: Keyed, shift: number, starts: Uint32Array): void {
  const mask = starts.length - 1;
  for (let i = 0; i < keys.length; i++) {
    const to = starts[(keys[i] >>> shift) & mask]++;
    next.keys[to] = keys[i];
    next.order[to] = order[i];
  }
}

/** The indices of the values that are not NaN, ascending and stable. A radix sort: comparing is ten times slower. */
export function sortOrder(values: Float64Array): Uint32Array {
  const words = new Uint32Array(values.buffer, values.byteOffset, 2 * values.length);
  const order = present(values);
  let own: Keyed = { order, keys: new Uint32Array(order.length) };
  let next: Keyed = { order: new Uint32Array(order.length), keys: new Uint32Array(order.length) };
  // There are never many more digits than values.
  const bits = order.length < 2000 ? 8 : 11;
  const starts = new Uint32Array(1 << bits);
  for (const half of [0, 1]) {
    takeHalf(words, own, half);
    for (let shift = 0; shift < 32; shift += bits) {
      countDigits(own.keys, shift, starts.fill(0));
      toStarts(starts);
      scatter(own, next, shift, starts);
      [own, next] = [next, own];
    }
  }
  return own.order;
}
