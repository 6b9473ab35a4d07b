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

/** The value that a sort would put in place `k`. It reorders them. */
export function orderStatistic(values: Float64Array, k: number): number {
  select(values, k, 0, values.length - 1);
  return values[k];
}

/**
 * The median of `count` values, of which `skipped` lie below these and the rest above. NaN if it is not among these. It
 * takes linear time, and reorders them.
 */
export function medianAround(values: Float64Array, skipped: number, count: number): number {
  const [lower, upper] = [((count - 1) >> 1) - skipped, (count >> 1) - skipped];
  if (lower < 0 || upper >= values.length) return NaN;
  const above = orderStatistic(values, upper);
  if (lower === upper) return above;
  let below = values[0];
  for (let i = 1; i < upper; i++) if (values[i] > below) below = values[i];
  return below + (above - below) / 2;
}
