// The sums, weighted by membership, from which a mixture's next clusters are fitted.
import { fillGapsAndAddSpread } from '../gaps';
import { STRIP, clusters, coded, columns, columnsA, columnsB, hasGaps, membershipWeights, strip, whole } from '../pass';
import { Field, Head, Order, SLOT_BYTES } from '../protocol';
import { addDotGrid, addDots, addTotal, copy, multiply } from '../strips';
import { addProducts, findResiduals, splitGaps } from '../sums';
import { precisionOf } from './costs';
import { addLevels } from './levels';

function addSquares(block: usize, slots: usize, stride: usize): void {
  const width = columns * SLOT_BYTES;
  if (hasGaps) splitGaps(block);
  else copy(block, columnsA, columns * STRIP);
  for (let j: usize = 0; j < clusters; j++) {
    addDots(strip(membershipWeights, j), columnsA, columns, slots + j * stride);
    if (hasGaps) addDots(strip(membershipWeights, j), columnsB, columns, slots + j * stride + 2 * width);
  }
  multiply(columnsA, columnsA, columnsA, columns * STRIP);
  for (let j: usize = 0; j < clusters; j++)
    addDots(strip(membershipWeights, j), columnsA, columns, slots + j * stride + width);
}

/** Without gaps, moments are taken about the origin, so that each product of two columns serves every cluster. */
function addSharedProducts(block: usize, slots: usize, stride: usize): void {
  addDotGrid(membershipWeights, clusters, block, columns, slots, stride);
  slots += columns * SLOT_BYTES;
  let waiting: usize = 0;
  for (let a: usize = 0; a < columns; a++) {
    for (let b: usize = 0; b <= a; b++) {
      multiply(strip(block, a), strip(block, b), strip(columnsA, waiting++), STRIP);
      // `columnsB` follows `columnsA`, so there is room for four strips wherever there are four products.
      if (waiting < 4 && b + 1 < columns) continue;
      addDotGrid(membershipWeights, clusters, columnsA, waiting, slots, stride);
      slots += waiting * SLOT_BYTES;
      waiting = 0;
    }
  }
}

export function addMixtureSums(block: usize, records: usize, head: usize): void {
  const order = <Order>whole(Field.Order);
  const stride = whole(Field.Width) * SLOT_BYTES;
  const first = head + Head.Count * SLOT_BYTES;
  if (order == Order.Squares) addSquares(block, first + SLOT_BYTES, stride);
  if (order == Order.First) addDotGrid(membershipWeights, clusters, block, columns, first + SLOT_BYTES, stride);
  if (order == Order.Products && !hasGaps) addSharedProducts(block, first + SLOT_BYTES, stride);
  for (let j: usize = 0, slots = first; j < clusters; j++, slots += stride) {
    const membershipWeight = strip(membershipWeights, j);
    addTotal(membershipWeight, slots);
    if (coded > 0) addLevels(membershipWeight, slots + whole(Field.LevelSlotsAt) * SLOT_BYTES);
    if (order != Order.Products || !hasGaps) continue;
    const center = records + j * whole(Field.RecordBytes) + 8;
    findResiduals(block, center, columnsA);
    fillGapsAndAddSpread(columnsA, precisionOf(center), membershipWeight, slots + (1 + columns) * SLOT_BYTES);
    addProducts(membershipWeight, slots + SLOT_BYTES);
  }
}
