/** Pearson's, over the rows that have both values. 0 if either is constant there. */
export function correlation(a: Float64Array, b: Float64Array): number {
  let [rows, meanA, meanB, aa, bb, ab] = [0, 0, 0, 0, 0, 0];
  for (let i = 0; i < a.length; i++) {
    if (Number.isNaN(a[i] + b[i])) continue;
    const awayA = a[i] - meanA;
    const awayB = b[i] - meanB;
    meanA += awayA / ++rows;
    meanB += awayB / rows;
    aa += awayA * (a[i] - meanA);
    bb += awayB * (b[i] - meanB);
    ab += awayA * (b[i] - meanB);
  }
  return ab / Math.sqrt(aa * bb) || 0;
}
