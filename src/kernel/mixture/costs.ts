// The adaptive method's pass begins with each row's cost under each cluster.
import { shaped } from '../distances';
import { findEuclidean } from '../panels';
import { fillGaps, listGaps } from '../gaps';
import {
  STRIP,
  clusters,
  coded,
  columns,
  columnsA,
  columnsB,
  distances,
  hasGaps,
  metric,
  strip,
  stripA,
  stripB,
  whole,
} from '../pass';
import { scaledLog2 } from '../power';
import { Field, LEVEL_CLUSTERS, Metric, Order } from '../protocol';
import { addProduct, addToSlot, storeTile } from '../strips';
import { findResiduals } from '../sums';
import { addLevelCosts, placeLevels } from './levels';

/** Enough zeros to stand for a centre. Nothing writes to this part of the first page. */
const ORIGIN: usize = 32768;

/** Work that serves every cluster. */
export function openBlock(block: usize): void {
  placeLevels(block);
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

export function precisionOf(center: usize): usize {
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
