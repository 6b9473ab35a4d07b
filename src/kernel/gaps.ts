// Rows with gaps under a tilted shape. Put in each gap the value that the cluster expects there, given the row's
// other cells, and the whole row's D is exactly the D of the cells present.
import { STRIP, coded, columns, spare } from './pass';
import { BLOCK_ROWS, SLOT_BYTES } from './protocol';

/** A shape or a chance of a level starts from a row's worth or more, beside which less weight than this is lost in rounding. */
export const NEGLIGIBLE: f64 = 1e-26;

/** For each row, the number of its gaps and then their columns, as 32-bit numbers. */
function listOf(row: usize): usize {
  return spare + coded * STRIP + row * (columns + 1) * 4;
}

function gapAt(list: usize, index: usize): usize {
  return load<u32>(list + index * 4, 4);
}

export function listGaps(block: usize): void {
  for (let row: usize = 0; row < <usize>BLOCK_ROWS; row++) {
    const list = listOf(row);
    let count: usize = 0;
    for (let k: usize = 0; k < columns; k++) {
      if (isNaN(load<f64>(block + k * STRIP + row * 8))) store<u32>(list + 4 * ++count, k);
    }
    store<u32>(list, count);
  }
}

/** Inverts a positive definite matrix in place, by Gauss-Jordan steps. Returns the root of its determinant. */
function invert(matrix: usize, size: usize): f64 {
  const bytes = size * 8;
  let product = 1.0;
  for (let step: usize = 0; step < size; step++) {
    const pivotRow = matrix + step * bytes;
    const pivot = load<f64>(pivotRow + step * 8);
    const inverse = 1 / pivot;
    product *= sqrt(pivot);
    store<f64>(pivotRow + step * 8, 1);
    for (let at = pivotRow; at < pivotRow + bytes; at += 8) store<f64>(at, load<f64>(at) * inverse);
    for (let row = matrix; row < matrix + size * bytes; row += bytes) {
      if (row == pivotRow) continue;
      const factor = load<f64>(row + step * 8);
      store<f64>(row + step * 8, 0);
      for (let at: usize = 0; at < bytes; at += 8) {
        store<f64>(row + at, load<f64>(row + at) - factor * load<f64>(pivotRow + at));
      }
    }
  }
  return product;
}

/** The list of the gaps whose covariance is at hand, or 0, and the root of its inverse's determinant. */
let solvedList: usize = 0;
let root: f64 = 1;

function areAlike(list: usize, other: usize): bool {
  for (let at: usize = 0; at <= 4 * <usize>load<u32>(list); at += 4)
    if (load<u32>(list + at) != load<u32>(other + at)) return false;
  return true;
}

/** Leaves the covariance of the row's gaps at `matrix`. Rows often lack the same cells as the last one with gaps. */
function solveGaps(list: usize, precision: usize, matrix: usize): void {
  if (solvedList != 0 && areAlike(list, solvedList)) return;
  const count = <usize>load<u32>(list);
  for (let a: usize = 0; a < count; a++) {
    const line = precision + gapAt(list, a) * columns * 8;
    for (let b: usize = 0; b < count; b++)
      store<f64>(matrix + (a * count + b) * 8, load<f64>(line + gapAt(list, b) * 8));
  }
  root = invert(matrix, count);
  solvedList = list;
}

function clearGaps(cells: usize, list: usize): void {
  for (let a: usize = 0; a < <usize>load<u32>(list); a++) store<f64>(cells + gapAt(list, a) * STRIP, 0);
}

/** Returns the root of the determinant of the inverse of the gaps' covariance. */
function fillRow(cells: usize, list: usize, precision: usize, matrix: usize): f64 {
  const count = <usize>load<u32>(list);
  const slopes = matrix + count * count * 8;
  clearGaps(cells, list);
  for (let a: usize = 0; a < count; a++) {
    const line = precision + gapAt(list, a) * columns * 8;
    let slope = 0.0;
    for (let k: usize = 0; k < columns; k++) slope += load<f64>(line + k * 8) * load<f64>(cells + k * STRIP);
    store<f64>(slopes + a * 8, slope);
  }
  solveGaps(list, precision, matrix);
  for (let a: usize = 0; a < count; a++) {
    let expected = 0.0;
    for (let b: usize = 0; b < count; b++)
      expected -= load<f64>(matrix + (a * count + b) * 8) * load<f64>(slopes + b * 8);
    store<f64>(cells + gapAt(list, a) * STRIP, expected);
  }
  return root;
}

/** Fills the gaps of `residuals`. Writes to `roots` the factor by which they change the root of the determinant. */
export function fillGaps(residuals: usize, precision: usize, roots: usize): void {
  const matrix = listOf(BLOCK_ROWS);
  solvedList = 0;
  for (let row: usize = 0; row < <usize>BLOCK_ROWS; row++) {
    const list = listOf(row);
    store<f64>(roots + row * 8, load<u32>(list) == 0 ? 1 : fillRow(residuals + row * 8, list, precision, matrix));
  }
}

/** Fills the gaps of `residuals`, and adds what is still unknown of them to the triangle of second moments. */
export function fillGapsAndAddSpread(
  residuals: usize,
  precision: usize,
  membershipWeights: usize,
  triangle: usize,
): void {
  const matrix = listOf(BLOCK_ROWS);
  solvedList = 0;
  for (let row: usize = 0; row < <usize>BLOCK_ROWS; row++) {
    const list = listOf(row);
    const count = <usize>load<u32>(list);
    const membershipWeight = load<f64>(membershipWeights + row * 8);
    if (count == 0 || membershipWeight < NEGLIGIBLE) {
      clearGaps(residuals + row * 8, list);
      continue;
    }
    fillRow(residuals + row * 8, list, precision, matrix);
    for (let a: usize = 0; a < count; a++) {
      const line = triangle + ((gapAt(list, a) * (gapAt(list, a) + 1)) / 2) * SLOT_BYTES;
      for (let b: usize = 0; b <= a; b++) {
        const slot = line + gapAt(list, b) * SLOT_BYTES;
        store<f64>(slot, load<f64>(slot) + membershipWeight * load<f64>(matrix + (a * count + b) * 8));
      }
    }
  }
}
