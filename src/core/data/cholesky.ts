/** The Cholesky factor. Flooring the pivots keeps collinear columns finite and leaves all others exact. It may replace the covariance. */
export function flooredFactor(
  covariance: Float64Array,
  floors: number[],
  factor: Float64Array = new Float64Array(covariance.length),
): Float64Array {
  const n = floors.length;
  for (let a = 0; a < n; a++) {
    for (let b = 0; b <= a; b++) {
      let rest = covariance[a * n + b];
      for (let k = 0; k < b; k++) rest -= factor[a * n + k] * factor[b * n + k];
      factor[a * n + b] = a === b ? Math.sqrt(Math.max(rest, floors[a])) : rest / factor[b * n + b];
    }
  }
  return factor;
}

/** Replaces `values` by the y that solves L y = values. Those before `first` must be 0. */
export function solveLower(factor: Float64Array, values: Float64Array, first = 0): void {
  const n = values.length;
  for (let a = first; a < n; a++) {
    let rest = values[a];
    for (let k = first; k < a; k++) rest -= factor[a * n + k] * values[k];
    values[a] = rest / factor[a * n + a];
  }
}

/** The inverse of L L^T. */
export function inverseFromFactor(factor: Float64Array, n: number): Float64Array {
  const solved = new Float64Array(n * n);
  for (let a = 0; a < n; a++) {
    solved[a * n + a] = 1;
    solveLower(factor, solved.subarray(a * n, (a + 1) * n), a);
  }
  const inverse = new Float64Array(n * n);
  for (let a = 0; a < n; a++) {
    for (let b = 0; b <= a; b++) {
      let total = 0;
      for (let k = a; k < n; k++) total += solved[a * n + k] * solved[b * n + k];
      inverse[a * n + b] = inverse[b * n + a] = total;
    }
  }
  return inverse;
}
