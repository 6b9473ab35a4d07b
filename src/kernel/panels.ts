// Sums over the columns, for every row of a block and every centre. They go to `distances`.
import { PANEL_COLUMNS, STRIP, clusters, columns, distances, hasGaps, liveBytes, strip } from './pass';
import { fill, storeTile } from './strips';

/** What is summed, for a cell and a centre's value. */
enum Term {
  Square,
  PresentSquare,
  Product,
}

function term(x: v128, v: v128, kind: Term): v128 {
  if (kind == Term.Product) return f64x2.mul(x, v);
  const difference = f64x2.sub(x, v);
  const square = f64x2.mul(difference, difference);
  // `pmax(0, NaN)` is 0, which is how a missing value drops out.
  return kind == Term.PresentSquare ? f64x2.pmax(f64x2.splat(0), square) : square;
}

function addTerm(sum: v128, x: v128, v: v128, kind: Term): v128 {
  return f64x2.add(sum, inline.always(term(x, v, kind)));
}

/**
 * Sums the panel that starts at column `from`, on top of the earlier ones. Two centres share each load, and their eight
 * sums and four rows just fit the registers. They may be the same one.
 */
function sumPanel(block: usize, from: usize, centers: usize, stride: usize, kind: Term): void {
  const end = min(from + PANEL_COLUMNS, columns) * 8;
  for (let j: usize = 0; j < clusters; j += 2) {
    const next = min(j + 1, clusters - 1);
    const first = centers + j * stride;
    const second = centers + next * stride;
    for (let tile: usize = 0; tile < liveBytes; tile += 64) {
      const out = strip(distances, j) + tile;
      const secondOut = strip(distances, next) + tile;
      let x = strip(block, from) + tile;
      let v = v128.load64_splat(first + from * 8);
      let w = v128.load64_splat(second + from * 8);
      let row = v128.load(x);
      let s0 = inline.always(term(row, v, kind));
      let t0 = inline.always(term(row, w, kind));
      row = v128.load(x, 16);
      let s1 = inline.always(term(row, v, kind));
      let t1 = inline.always(term(row, w, kind));
      row = v128.load(x, 32);
      let s2 = inline.always(term(row, v, kind));
      let t2 = inline.always(term(row, w, kind));
      row = v128.load(x, 48);
      let s3 = inline.always(term(row, v, kind));
      let t3 = inline.always(term(row, w, kind));
      if (from > 0) {
        s0 = f64x2.add(s0, v128.load(out));
        t0 = f64x2.add(t0, v128.load(secondOut));
        s1 = f64x2.add(s1, v128.load(out, 16));
        t1 = f64x2.add(t1, v128.load(secondOut, 16));
        s2 = f64x2.add(s2, v128.load(out, 32));
        t2 = f64x2.add(t2, v128.load(secondOut, 32));
        s3 = f64x2.add(s3, v128.load(out, 48));
        t3 = f64x2.add(t3, v128.load(secondOut, 48));
      }
      for (let at = from * 8 + 8; at < end; at += 8) {
        x += STRIP;
        v = v128.load64_splat(first + at);
        w = v128.load64_splat(second + at);
        row = v128.load(x);
        s0 = inline.always(addTerm(s0, row, v, kind));
        t0 = inline.always(addTerm(t0, row, w, kind));
        row = v128.load(x, 16);
        s1 = inline.always(addTerm(s1, row, v, kind));
        t1 = inline.always(addTerm(t1, row, w, kind));
        row = v128.load(x, 32);
        s2 = inline.always(addTerm(s2, row, v, kind));
        t2 = inline.always(addTerm(t2, row, w, kind));
        row = v128.load(x, 48);
        s3 = inline.always(addTerm(s3, row, v, kind));
        t3 = inline.always(addTerm(t3, row, w, kind));
      }
      storeTile(out, s0, s1, s2, s3);
      storeTile(secondOut, t0, t1, t2, t3);
    }
  }
}

function sumSquares(block: usize, from: usize, centers: usize, stride: usize): void {
  inline.always(sumPanel(block, from, centers, stride, Term.Square));
}

function sumPresentSquares(block: usize, from: usize, centers: usize, stride: usize): void {
  inline.always(sumPanel(block, from, centers, stride, Term.PresentSquare));
}

function sumProducts(block: usize, from: usize, centers: usize, stride: usize): void {
  inline.always(sumPanel(block, from, centers, stride, Term.Product));
}

function fillPadding(value: f64): void {
  for (let j: usize = 0; liveBytes < STRIP && j < clusters; j++)
    fill(strip(distances, j) + liveBytes, STRIP - liveBytes, value);
}

/** The squared differences from centres that lie `stride` bytes apart. */
export function findEuclidean(block: usize, centers: usize, stride: usize): void {
  // A mixture may have nothing but levels.
  if (columns == 0) return fill(distances, clusters * STRIP, 0);
  fillPadding(1);
  for (let from: usize = 0; from < columns; from += PANEL_COLUMNS) {
    if (hasGaps) sumPresentSquares(block, from, centers, stride);
    else sumSquares(block, from, centers, stride);
  }
}

/** The dot products with directions, for cells that have no gaps. */
export function findDots(cells: usize, directions: usize): void {
  fillPadding(0);
  for (let from: usize = 0; from < columns; from += PANEL_COLUMNS) sumProducts(cells, from, directions, columns * 8);
}
