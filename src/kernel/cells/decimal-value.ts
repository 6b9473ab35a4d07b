// Programs write numbers with up to 19 digits, and `Number` takes longer over those than all the rest of reading.
// This file is both TypeScript and AssemblyScript.

/** The upper 26 bits, so that the product of two such halves is exact. */
function upperHalf(value: number): number {
  const spread = value * 134_217_729;
  return spread - (spread - value);
}

/** What rounding took from a times b (Dekker, 1971). */
function productError(a: number, b: number): number {
  const highA = upperHalf(a);
  const highB = upperHalf(b);
  return highA * highB - a * b + highA * (b - highB) + (a - highA) * highB + (a - highA) * (b - highB);
}

/**
 * The float64 nearest to (head * shift + tail) / divisor, where `shift` and `divisor` are exact powers of ten. NaN where
 * that cannot be told for certain, as almost half-way between two of them.
 */
export function decimalValue(head: number, tail: number, shift: number, divisor: number): number {
  if (shift > 1e6) return NaN;
  // Both numbers are exact, so their quotient is correctly rounded.
  if (shift === 1) return head / divisor;
  const shifted = head * shift;
  const rough = shifted / divisor;
  const rest = productError(head, shift) + tail;
  const correction = (shifted - rough * divisor - productError(rough, divisor) + rest) / divisor;
  const value = rough + correction * (1 - 1e-9);
  return value === rough + correction * (1 + 1e-9) ? value : NaN;
}
