/** The Cholesky factor. Flooring the pivots keeps collinear columns finite and leaves all others exact. */
export function flooredFactor(covariance: Float64Array, floors: number[]): Float64Array {
  const n = floors.length;
  const factor = new Float64Array(n * n);
  for (let a = 0; a < n; a++) {
    for (let b = 0; b <= a; b++) {
      let rest = covariance[a * n + b];
      for (let k = 0; k < b; k++) rest -= factor[a * n + k] * factor[b * n + k];
      factor[a * n + b] = a === b ? Math.sqrt(Math.max(rest, floors[a])) : rest / factor[b * n + b];
    }
  }
  return factor;
}
