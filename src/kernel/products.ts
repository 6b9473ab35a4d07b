// Dot products of rows with directions, for principal components. The directions take the place of the centres.
import { findDots } from './panels';
import { PANEL_COLUMNS, STRIP, clusters, columns, columnsA, distances, hasGaps, strip } from './pass';
import { SLOT_BYTES } from './protocol';
import { addDotGrid, multiply } from './strips';
import { splitGaps } from './sums';

/** Fills `distances`, and returns where the block's cells are with 0 for each gap. */
export function findProducts(block: usize, directions: usize): usize {
  if (hasGaps) splitGaps(block);
  const cells = hasGaps ? columnsA : block;
  findDots(cells, directions);
  return cells;
}

export function addScatter(block: usize, directions: usize, slots: usize, stride: usize): void {
  const cells = findProducts(block, directions);
  for (let j: usize = 0; j < clusters; j++)
    multiply(strip(distances, j), strip(block, columns), strip(distances, j), STRIP);
  for (let k: usize = 0; k < columns; k += PANEL_COLUMNS)
    addDotGrid(distances, clusters, strip(cells, k), min(PANEL_COLUMNS, columns - k), slots + k * SLOT_BYTES, stride);
}
