/** Moves the value of rank `k` to place `k`, with none greater before it and none less after it (Floyd and Rivest, 1975). */
function select(values: Float64Array, k: number, from: number, to: number): void {
  for (let [left, right] = [from, to]; left < right;) {
    const length = right - left + 1;
    if (length > 600) {
      // Selecting in a small stretch first gives a pivot very near the answer.
      const sampled = 0.5 * length ** (2 / 3);
      const lean = 0.5 * Math.sqrt(Math.log(length) * sampled) * Math.sign(k - left - length / 2);
      const start = k - ((k - left) * sampled) / length + lean;
      select(
        values,
        k,
        Math.max(left, Math.min(k, Math.floor(start))),
        Math.min(right, Math.max(k, Math.floor(start + sampled))),
      );
    }
    const pivot = values[k];
    let [low, high] = [left, right];
    while (low <= high) {
      while (values[low] < pivot) low++;
      while (values[high] > pivot) high--;
      if (low > high) break;
      const kept = values[low];
      values[low++] = values[high];
      values[high--] = kept;
    }
    if (k <= high) right = high;
    else if (k >= low) left = low;
    else return;
  }
}

/** In linear time. It reorders the values, none of which may be NaN. NaN if there are none. */
export function medianInPlace(values: Float64Array): number {
  if (values.length === 0) return NaN;
  const middle = values.length >> 1;
  select(values, middle, 0, values.length - 1);
  if (values.length % 2) return values[middle];
  let below = values[0];
  for (let i = 1; i < middle; i++) if (values[i] > below) below = values[i];
  return below + (values[middle] - below) / 2;
}
