// The adaptive method's pass: each row's cost under each cluster, memberships from the costs, then the sums.
import { findEuclidean, shaped } from './distances';
import { fillGaps, fillGapsAndAddSpread, listGaps, NEGLIGIBLE } from './gaps';
import {
  STRIP,
  clusters,
  coded,
  columns,
  columnsA,
  columnsB,
  distances,
  fuzziness,
  hasGaps,
  least,
  liveBytes,
  metric,
  membershipWeights,
  ratios,
  spare,
  strip,
  stripA,
  stripB,
  totals,
  whole,
} from './pass';
import { exp2, scaledLog2 } from './power';
import { BLOCK_ROWS, Field, Head, LEVEL_CLUSTERS, Metric, Order, SLOT_BYTES } from './protocol';
import {
  addDot,
  addDotGrid,
  addDots,
  addProduct,
  addToSlot,
  addTotal,
  copy,
  fill,
  multiply,
  storeTile,
} from './strips';
import { addProducts, findResiduals, splitGaps } from './sums';

/** Enough zeros to stand for a centre. Nothing writes to this part of the first page. */
const ORIGIN: usize = 32768;

/** Where the places of two rows' levels lie, one column after another. */
function placesOf(row: usize): usize {
  return spare + row * coded * 4;
}

/** Work that serves every cluster. Each level becomes its 32-bit place among slots. */
export function openBlock(block: usize): void {
  for (let k: usize = 0; k < coded; k++) {
    for (let row: usize = 0, at = strip(block, columns + k); row < <usize>BLOCK_ROWS; row += 2, at += 16) {
      // Adding 2^52 leaves a whole number in the low bits.
      const levels = f64x2.add(v128.load(at), f64x2.splat(4503599627370496));
      v128.store64_lane(placesOf(row) + 8 * k, i32x4.shl(v128.shuffle<u32>(levels, levels, 0, 2, 0, 2), 4), 0);
    }
  }
  if (hasGaps && (metric == Metric.Shaped || whole(Field.Order) == Order.Products)) listGaps(block);
}

function addScaledSquare(sum: v128, x: v128, v: v128, scale: v128): v128 {
  const difference = f64x2.sub(x, v);
  return addProduct(sum, f64x2.mul(difference, scale), difference);
}

function diagonal(block: usize, center: usize, out: usize): void {
  const bytes = columns * 8;
  for (let tile: usize = 0; tile < STRIP; tile += 64) {
    let s0 = f64x2.splat(0);
    let s1 = s0;
    let s2 = s0;
    let s3 = s0;
    for (let at = center, x = block + tile; at < center + bytes; at += 8, x += STRIP) {
      const v = v128.load64_splat(at);
      const scale = v128.load64_splat(at + bytes);
      s0 = addScaledSquare(s0, v128.load(x), v, scale);
      s1 = addScaledSquare(s1, v128.load(x, 16), v, scale);
      s2 = addScaledSquare(s2, v128.load(x, 32), v, scale);
      s3 = addScaledSquare(s3, v128.load(x, 48), v, scale);
    }
    storeTile(out + tile, s0, s1, s2, s3);
  }
}

/** Each cell that is present also pays for its column's variance. */
function diagonalWithGaps(block: usize, center: usize, out: usize): void {
  const bytes = columns * 8;
  for (let tile: usize = 0; tile < STRIP; tile += 32) {
    let s0 = f64x2.splat(0);
    let s1 = s0;
    for (let at = center, x = block + tile; at < center + bytes; at += 8, x += STRIP) {
      const v = v128.load64_splat(at);
      const scale = v128.load64_splat(at + bytes);
      const price = v128.load64_splat(at + 2 * bytes);
      const first = addScaledSquare(price, v128.load(x), v, scale);
      const second = addScaledSquare(price, v128.load(x, 16), v, scale);
      s0 = f64x2.add(s0, v128.and(first, f64x2.eq(first, first)));
      s1 = f64x2.add(s1, v128.and(second, f64x2.eq(second, second)));
    }
    v128.store(out + tile, s0);
    v128.store(out + tile, s1, 16);
  }
}

function precisionOf(center: usize): usize {
  return center + columns * (columns + 1) * 8;
}

function shapedWithGaps(block: usize, center: usize, out: usize): void {
  findResiduals(block, center, columnsB);
  fillGaps(columnsB, precisionOf(center), stripA);
  shaped(columnsB, ORIGIN, center + columns * 8, out);
  scaledLog2(stripA, stripB, STRIP, 2 * Math.LN2);
  for (let at: usize = 0; at < STRIP; at += 16) addToSlot(out + at, v128.load(stripB + at));
}

function addConstant(record: usize, out: usize): void {
  const constant = v128.load64_splat(record);
  for (let at = out; at < out + STRIP; at += 16) addToSlot(at, constant);
}

function evens(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 0, 2);
}

function odds(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 1, 3);
}

/** For four clusters, whose costs of a level lie side by side in the table. A vector holds two clusters of one row. */
function addLevelCosts(table: usize, out: usize): void {
  for (let row: usize = 0; row < liveBytes / 8; row += 2, out += 16) {
    let firstLow = evens(v128.load(out), v128.load(out, 512));
    let secondLow = odds(v128.load(out), v128.load(out, 512));
    let firstHigh = evens(v128.load(out, 1024), v128.load(out, 1536));
    let secondHigh = odds(v128.load(out, 1024), v128.load(out, 1536));
    for (let places = placesOf(row), end = placesOf(row + 2); places < end; places += 8) {
      const first = table + 2 * load<u32>(places);
      const second = table + 2 * load<u32>(places, 4);
      firstLow = f64x2.add(firstLow, v128.load(first));
      firstHigh = f64x2.add(firstHigh, v128.load(first, 16));
      secondLow = f64x2.add(secondLow, v128.load(second));
      secondHigh = f64x2.add(secondHigh, v128.load(second, 16));
    }
    v128.store(out, evens(firstLow, secondLow));
    v128.store(out, odds(firstLow, secondLow), 512);
    v128.store(out, evens(firstHigh, secondHigh), 1024);
    v128.store(out, odds(firstHigh, secondHigh), 1536);
  }
}

function findOwnCost(block: usize, center: usize, out: usize): void {
  if (metric == Metric.Shaped && hasGaps) shapedWithGaps(block, center, out);
  else if (metric == Metric.Shaped) shaped(block, center, center + columns * 8, out);
  else if (hasGaps) diagonalWithGaps(block, center, out);
  else diagonal(block, center, out);
}

/** Fills `distances` with costs. */
export function findCosts(block: usize, records: usize): void {
  const stride = whole(Field.RecordBytes);
  if (metric == Metric.SharedShape) {
    shaped(block, ORIGIN, records + (1 + columns) * 8, stripA);
    findEuclidean(columnsA, records + 8, stride);
  }
  for (let j: usize = 0; j < clusters; j++) {
    const record = records + j * stride;
    if (metric != Metric.SharedShape) findOwnCost(block, record + 8, strip(distances, j));
    addConstant(record, strip(distances, j));
  }
  // The last four may reach into the strips beyond, and add 0 to them.
  for (let j: usize = 0; j < clusters && coded > 0; j += LEVEL_CLUSTERS)
    addLevelCosts(records + clusters * stride + j * whole(Field.Levels) * 8, strip(distances, j));
}

/** Leaves the least cost in `least`, and log2 of each density over the highest in `ratios`. */
function findLogRatios(): void {
  const bytes = clusters * STRIP;
  const from = distances;
  const out = ratios;
  const scale = f64x2.splat(0.5 / Math.LN2 / fuzziness);
  // A cost that has overflowed still leaves a ratio of 0.
  const lowest = f64x2.splat(-1000);
  for (let tile: usize = 0; tile < STRIP; tile += 32) {
    let first = v128.load(from + tile);
    let second = v128.load(from + tile, 16);
    for (let at = tile + STRIP; at < bytes; at += STRIP) {
      first = f64x2.pmin(first, v128.load(from + at));
      second = f64x2.pmin(second, v128.load(from + at, 16));
    }
    v128.store(least + tile, first);
    v128.store(least + tile, second, 16);
    for (let at = tile; at < bytes; at += STRIP) {
      v128.store(out + at, f64x2.pmax(lowest, f64x2.mul(f64x2.sub(first, v128.load(from + at)), scale)));
      v128.store(out + at, f64x2.pmax(lowest, f64x2.mul(f64x2.sub(second, v128.load(from + at, 16)), scale)), 16);
    }
  }
}

/** From the costs, fills `membershipWeights` with u, or with w u, and adds to the slots of `Head`. */
export function findChances(weights: usize, isWeighted: bool, slots: usize): void {
  const bytes = clusters * STRIP;
  const logs = ratios;
  const out = membershipWeights;
  findLogRatios();
  exp2(logs, out, bytes);
  for (let pair: usize = 0; pair < STRIP; pair += 16) {
    let total = f64x2.splat(0);
    let information = total;
    for (let at = pair; at < bytes; at += STRIP) {
      total = f64x2.add(total, v128.load(out + at));
      information = addProduct(information, v128.load(out + at), v128.load(logs + at));
    }
    const inverse = f64x2.div(f64x2.splat(1), total);
    v128.store(totals + pair, total);
    v128.store(stripA + pair, isWeighted ? f64x2.mul(inverse, v128.load(weights + pair)) : inverse);
    v128.store(stripB + pair, f64x2.mul(information, f64x2.mul(inverse, f64x2.splat(Math.LN2))));
  }
  for (let j: usize = 0; j < clusters; j++) multiply(strip(out, j), stripA, strip(out, j), STRIP);
  scaledLog2(totals, stripA, STRIP, Math.LN2);
  for (let pair: usize = 0; pair < STRIP; pair += 16) {
    const logTotal = v128.load(stripA + pair);
    v128.store(least + pair, f64x2.sub(f64x2.mul(v128.load(least + pair), f64x2.splat(0.5)), logTotal));
    v128.store(stripB + pair, f64x2.sub(logTotal, v128.load(stripB + pair)));
  }
  addDot(weights, least, slots + Head.Objective * SLOT_BYTES);
  addDot(weights, stripB, slots + Head.Entropy * SLOT_BYTES);
}

export function weighByLabels(labels: usize, weights: usize): void {
  fill(membershipWeights, clusters * STRIP, 0);
  for (let at: usize = 0; at < STRIP; at += 8) {
    const label = <usize>load<u16>(labels + at / 4);
    if (label > 0) store<f64>(strip(membershipWeights, label - 1) + at, load<f64>(weights + at));
  }
}

/** Neighbouring rows add to different lanes of a slot. The columns are the inner loop, as no two of them share a slot. */
function addLevels(membershipWeight: usize, slots: usize): void {
  for (let row: usize = 0; row < <usize>BLOCK_ROWS; row += 2) {
    const first = load<f64>(membershipWeight + row * 8);
    const second = load<f64>(membershipWeight + row * 8, 8);
    if (first + second < NEGLIGIBLE) continue;
    for (let places = placesOf(row), end = placesOf(row + 2); places < end; places += 8) {
      const even = slots + load<u32>(places);
      const odd = slots + load<u32>(places, 4);
      store<f64>(even, load<f64>(even) + first);
      store<f64>(odd, load<f64>(odd, 8) + second, 8);
    }
  }
}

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
