// Programs write numbers with up to 19 digits, and `Number` takes longer over those than all the rest of reading.

/** The last that a float64 holds exactly. */
const MAX_POWER = 22;
export const POWERS_OF_TEN = Float64Array.from({ length: MAX_POWER + 1 }, (_, power) => Number(`1e${power}`));

/** The upper 26 bits, so that the product of two such halves is exact. */
function upperHalf(value: number): number {
  const spread = value * (2 ** 27 + 1);
  return spread - (spread - value);
}

/** What rounding took from a times b (Dekker, 1971). */
function productError(a: number, b: number): number {
  const highA = upperHalf(a);
  const highB = upperHalf(b);
  return highA * highB - a * b + highA * (b - highB) + (a - highA) * highB + (a - highA) * (b - highB);
}

/**
 * The float64 nearest to the digits of `head` followed by the `tailDigits` of `tail`, with the last `decimals` of them
 * behind the mark. NaN where that cannot be told for certain, as almost half-way between two of them.
 */
export function decimalValue(head: number, tail: number, tailDigits: number, decimals: number): number {
  if (decimals < 0 || decimals > MAX_POWER || tailDigits > 6) return NaN;
  const divisor = POWERS_OF_TEN[decimals];
  // Both numbers are exact, so their quotient is correctly rounded.
  if (tailDigits === 0) return head / divisor;
  const shifted = head * POWERS_OF_TEN[tailDigits];
  const rough = shifted / divisor;
  const rest = productError(head, POWERS_OF_TEN[tailDigits]) + tail;
  const correction = (shifted - rough * divisor - productError(rough, divisor) + rest) / divisor;
  const value = rough + correction * (1 - 1e-9);
  return value === rough + correction * (1 + 1e-9) ? value : NaN;
}
