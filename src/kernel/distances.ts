// D from every row of a block to every centre. Each routine keeps a tile of rows in registers while it
// walks the columns. `pmax(a, NaN)` is `a`, which is how missing values drop out.
import { STRIP, clusters, columns, columnsA, distances, factors, hasGaps, metric, noise, strip } from './pass';
import { findEuclidean } from './panels';
import { Metric } from './protocol';
import { addProduct, addToSlot, fill, gap, multiply, storeTile } from './strips';

function addPresentGap(sum: v128, x: v128, v: v128): v128 {
  return f64x2.pmax(sum, f64x2.add(sum, gap(x, v)));
}

/** Manhattan and Chebyshev. */
function otherMetric(block: usize, center: usize, out: usize): void {
  const end = center + columns * 8;
  const kind = metric;
  for (let tile: usize = 0; tile < STRIP; tile += 64) {
    let s0 = f64x2.splat(0);
    let s1 = s0;
    let s2 = s0;
    let s3 = s0;
    for (let at = center, x = block + tile; at < end; at += 8, x += STRIP) {
      const v = v128.load64_splat(at);
      if (kind == Metric.Chebyshev) {
        s0 = f64x2.pmax(s0, gap(v128.load(x), v));
        s1 = f64x2.pmax(s1, gap(v128.load(x, 16), v));
        s2 = f64x2.pmax(s2, gap(v128.load(x, 32), v));
        s3 = f64x2.pmax(s3, gap(v128.load(x, 48), v));
      } else {
        s0 = addPresentGap(s0, v128.load(x), v);
        s1 = addPresentGap(s1, v128.load(x, 16), v);
        s2 = addPresentGap(s2, v128.load(x, 32), v);
        s3 = addPresentGap(s3, v128.load(x, 48), v);
      }
    }
    storeTile(out + tile, s0, s1, s2, s3);
  }
}

/**
 * Solves L y = x - v by forward substitution and sums y squared, leaving y in `columnsA`.
 * `shape` holds -L, with 1 / L on its diagonal.
 */
export function shaped(block: usize, center: usize, shape: usize, out: usize): void {
  const solved = columnsA;
  fill(out, STRIP, 0);
  for (let k: usize = 0; k < columns; k++) {
    const v = v128.load64_splat(center + k * 8);
    const row = shape + k * columns * 8;
    const diagonal = row + k * 8;
    const inverse = v128.load64_splat(diagonal);
    for (let tile: usize = 0; tile < STRIP; tile += 64) {
      const x = strip(block, k) + tile;
      let y0 = f64x2.sub(v128.load(x), v);
      let y1 = f64x2.sub(v128.load(x, 16), v);
      let y2 = f64x2.sub(v128.load(x, 32), v);
      let y3 = f64x2.sub(v128.load(x, 48), v);
      let y = solved + tile;
      for (let at = row; at < diagonal; at += 8, y += STRIP) {
        const entry = v128.load64_splat(at);
        y0 = addProduct(y0, entry, v128.load(y));
        y1 = addProduct(y1, entry, v128.load(y, 16));
        y2 = addProduct(y2, entry, v128.load(y, 32));
        y3 = addProduct(y3, entry, v128.load(y, 48));
      }
      y0 = f64x2.mul(y0, inverse);
      y1 = f64x2.mul(y1, inverse);
      y2 = f64x2.mul(y2, inverse);
      y3 = f64x2.mul(y3, inverse);
      storeTile(y, y0, y1, y2, y3);
      const sum = out + tile;
      v128.store(sum, addProduct(v128.load(sum), y0, y0));
      v128.store(sum, addProduct(v128.load(sum, 16), y1, y1), 16);
      v128.store(sum, addProduct(v128.load(sum, 32), y2, y2), 32);
      v128.store(sum, addProduct(v128.load(sum, 48), y3, y3), 48);
    }
  }
}

export function usesFactors(): bool {
  return hasGaps && metric != Metric.Chebyshev;
}

/** Writes columns / present to `factors`, counting the columns that both the row and `center` have. */
function findFactors(block: usize, center: usize): void {
  const one = f64x2.splat(1);
  fill(factors, STRIP, 0);
  for (let k: usize = 0; k < columns; k++) {
    if (isNaN(load<f64>(center + k * 8))) continue;
    for (let pair: usize = 0; pair < STRIP; pair += 16) {
      const x = v128.load(strip(block, k) + pair);
      addToSlot(factors + pair, v128.and(one, f64x2.eq(x, x)));
    }
  }
  for (let pair = factors; pair < factors + STRIP; pair += 16)
    v128.store(pair, f64x2.div(f64x2.splat(<f64>columns), f64x2.pmax(v128.load(pair), one)));
}

function hasGap(center: usize): bool {
  for (let k: usize = 0; k < columns; k++) if (isNaN(load<f64>(center + k * 8))) return true;
  return false;
}

/** Fills `distances`. Centres have gaps only where they are rows themselves, as in the silhouette. */
export function findDistances(block: usize, centers: usize, shapes: usize, centersHaveGaps: bool): void {
  if (metric == Metric.Euclidean) findEuclidean(block, centers, columns * 8);
  let wasWhole = false;
  for (let j: usize = 0; j < clusters; j++) {
    const center = centers + j * columns * 8;
    const out = strip(distances, j);
    if (metric == Metric.Shaped) shaped(block, center, shapes + j * columns * columns * 8, out);
    else if (metric != Metric.Euclidean) otherMetric(block, center, out);

    if (!usesFactors()) continue;
    const isWhole = !centersHaveGaps || !hasGap(center);
    if (!isWhole || !wasWhole) findFactors(block, center);
    wasWhole = isWhole;
    multiply(out, factors, out, STRIP);
  }
  if (noise > 0) fill(strip(distances, clusters), STRIP, noise);
}
