import { indicesWhere } from '../arrays';

/** One half of each value's bits, altered so that unsigned order is numeric order. */
function sortableHalf(words: Uint32Array, order: Uint32Array, high: boolean): Uint32Array {
  const keys = new Uint32Array(order.length);
  for (let i = 0; i < order.length; i++) {
    const top = words[2 * order[i] + 1];
    const negative = top >> 31;
    keys[i] = high ? top ^ (negative | 0x80000000) : words[2 * order[i]] ^ negative;
  }
  return keys;
}

/** The indices of the values that are not NaN, ascending and stable. A radix sort: comparing is ten times slower. */
export function sortOrder(values: Float64Array): Uint32Array {
  const words = new Uint32Array(values.buffer, values.byteOffset, 2 * values.length);
  let order = indicesWhere(values.length, (i) => !Number.isNaN(values[i]));
  let nextOrder: Uint32Array = new Uint32Array(order.length);
  let nextKeys: Uint32Array = new Uint32Array(order.length);
  // There are never many more digits than values.
  const bits = order.length < 2000 ? 8 : 11;
  const mask = (1 << bits) - 1;
  const starts = new Uint32Array(mask + 2);
  for (const high of [false, true]) {
    let keys = sortableHalf(words, order, high);
    for (let shift = 0; shift < 32; shift += bits) {
      starts.fill(0);
      for (let i = 0; i < keys.length; i++) starts[((keys[i] >>> shift) & mask) + 1]++;
      for (let digit = 1; digit <= mask; digit++) starts[digit] += starts[digit - 1];
      for (let i = 0; i < keys.length; i++) {
        const to = starts[(keys[i] >>> shift) & mask]++;
        nextKeys[to] = keys[i];
        nextOrder[to] = order[i];
      }
      [order, nextOrder, keys, nextKeys] = [nextOrder, order, nextKeys, keys];
    }
  }
  return order;
}
