// Dot products of rows with directions, for principal components. The directions take the place of the centres.
import { STRIP, clusters, columns, columnsA, distances, hasGaps, strip } from './pass';
import { addDotGrid, addProduct, multiply, storeTile } from './strips';
import { splitGaps } from './sums';

function product(cells: usize, direction: usize, out: usize): void {
  const end = direction + columns * 8;
  for (let tile: usize = 0; tile < STRIP; tile += 64) {
    let s0 = f64x2.splat(0);
    let s1 = s0;
    let s2 = s0;
    let s3 = s0;
    for (let at = direction, x = cells + tile; at < end; at += 8, x += STRIP) {
      const v = v128.load64_splat(at);
      s0 = addProduct(s0, v128.load(x), v);
      s1 = addProduct(s1, v128.load(x, 16), v);
      s2 = addProduct(s2, v128.load(x, 32), v);
      s3 = addProduct(s3, v128.load(x, 48), v);
    }
    storeTile(out + tile, s0, s1, s2, s3);
  }
}

/** Fills `distances`, and returns where the block's cells are with 0 for each gap. */
export function findProducts(block: usize, directions: usize): usize {
  if (hasGaps) splitGaps(block);
  const cells = hasGaps ? columnsA : block;
  for (let j: usize = 0; j < clusters; j++) product(cells, directions + j * columns * 8, strip(distances, j));
  return cells;
}

export function addScatter(block: usize, directions: usize, slots: usize, stride: usize): void {
  const cells = findProducts(block, directions);
  for (let j: usize = 0; j < clusters; j++)
    multiply(strip(distances, j), strip(block, columns), strip(distances, j), STRIP);
  addDotGrid(distances, clusters, cells, columns, slots, stride);
}
