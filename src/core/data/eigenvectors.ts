const SWEEPS = 8;

function turn(a: Float64Array, b: Float64Array, cosine: number, sine: number): void {
  for (let k = 0; k < a.length; k++) {
    const first = a[k];
    a[k] = cosine * first - sine * b[k];
    b[k] = sine * first + cosine * b[k];
  }
}

function turnColumns(matrix: Float64Array[], a: number, b: number, cosine: number, sine: number): void {
  for (let k = 0; k < matrix.length; k++) {
    const row = matrix[k];
    const first = row[a];
    row[a] = cosine * first - sine * row[b];
    row[b] = sine * first + cosine * row[b];
  }
}

/** The eigenvectors of a small symmetric matrix, the largest value first, by Jacobi's rotations. */
export function eigenvectors(symmetric: Float64Array[]): { value: number; vector: Float64Array }[] {
  const matrix = symmetric.map((row) => row.slice());
  const vectors = matrix.map((row, a) => row.map((_, b) => Number(a === b)));
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (let a = 0; a < matrix.length; a++) {
      for (let b = a + 1; b < matrix.length; b++) {
        // Anything smaller is only the rounding of the diagonal.
        if (Math.abs(matrix[a][b]) <= Number.EPSILON * Math.sqrt(Math.abs(matrix[a][a] * matrix[b][b]))) continue;
        const angle = Math.atan((2 * matrix[a][b]) / (matrix[b][b] - matrix[a][a])) / 2;
        const cosine = Math.cos(angle);
        const sine = Math.sin(angle);
        turn(matrix[a], matrix[b], cosine, sine);
        turn(vectors[a], vectors[b], cosine, sine);
        turnColumns(matrix, a, b, cosine, sine);
      }
    }
  }
  return vectors.map((vector, a) => ({ value: matrix[a][a], vector })).sort((a, b) => b.value - a.value);
}
