// Runs the pass's task on one chunk, a block at a time, while the block is in the cache.
import { addChebyshevCost } from './chebyshev';
import { findDistances } from './distances';
import { filterPanel } from './graph';
import {
  STRIP,
  clusters,
  coded,
  columns,
  distances,
  groups,
  limitRows,
  lookForGaps,
  metric,
  number,
  membershipWeights,
  readPass,
  shares,
  strip,
  stripA,
  whole,
} from './pass';
import { findMemberships, findMembershipWeights } from './memberships';
import { findChances, weighByLabels } from './mixture/chances';
import { findCosts, openBlock } from './mixture/costs';
import { addMixtureSums } from './mixture/moments';
import { keepNearest } from './nearest';
import { addScatter, findProducts } from './products';
import { BLOCK_ROWS, Field, FIELDS_ADDRESS, Metric, SLOT_BYTES, Task } from './protocol';
import { rank } from './ranking';
import { copy, fill, gap } from './strips';
import { addMeans, addMoments, addMembershipWeights, addSides, addTally, addTotalDistances } from './sums';

/** Where distances are most of the work, a comparison first looks at a few rows of each chunk. */
const MANY_COLUMNS: usize = 32;
const FIRST_ROWS: usize = 8;

function rowsOf(b: usize): usize {
  return whole(Field.Rows) - b * BLOCK_ROWS;
}

function writePlanes(from: usize, output: usize): void {
  for (let j: usize = 0; j < clusters; j++) copy(strip(from, j), output + j * whole(Field.PlaneBytes), STRIP);
}

function rankBlock(memberships: usize, b: usize): void {
  rank(memberships, groups, BLOCK_ROWS, whole(Field.Output), whole(Field.PlaneBytes) / 8, b * BLOCK_ROWS);
}

function membershipsMoved(block: usize, weights: usize, rows: usize): bool {
  limitRows(rows);
  findDistances(block, whole(Field.Centers), whole(Field.Shapes), false);
  findMemberships(membershipWeights, STRIP);
  findDistances(block, whole(Field.OtherCenters), whole(Field.OtherShapes), false);
  findMemberships(shares, STRIP);
  return differ(weights);
}

/** Whether a row with weight differs between `membershipWeights` and `shares`. */
function differ(weights: usize): bool {
  const threshold = f64x2.splat(number(Field.Threshold));
  for (let at: usize = 0; at < groups * STRIP; at += 16) {
    const moved = f64x2.ge(gap(v128.load(membershipWeights + at), v128.load(shares + at)), threshold);
    if (v128.any_true(v128.and(moved, f64x2.gt(v128.load(weights + (at % STRIP)), f64x2.splat(0))))) return true;
  }
  return false;
}

function runBlock(task: Task, b: usize, block: usize, objective: usize): void {
  const output = strip(whole(Field.Output), b);
  const centers = whole(Field.Centers);
  const weights = strip(block, columns);
  const slots = objective + SLOT_BYTES;
  const stride = whole(Field.Width) * SLOT_BYTES;
  if (task == Task.ChebyshevCost) return addChebyshevCost(block, centers, output, number(Field.Threshold), slots);
  if (task == Task.Scatter) return addScatter(block, centers, slots, stride);
  if (task == Task.WriteProducts) {
    findProducts(block, centers);
    return writePlanes(distances, output);
  }
  if (task == Task.TotalDistances) return addTotalDistances(block, centers, slots, output);

  lookForGaps(block);
  if (task == Task.Compare) {
    const looksFirst = b % whole(Field.ChunkBlocks) == 0 && metric == Metric.Euclidean && columns >= MANY_COLUMNS;
    if ((looksFirst && membershipsMoved(block, weights, FIRST_ROWS)) || membershipsMoved(block, weights, rowsOf(b)))
      store<f64>(FIELDS_ADDRESS + Field.Moved * 8, 1);
    return;
  }
  findDistances(block, centers, whole(Field.Shapes), false);
  if (task == Task.Nearest) return keepNearest(b);
  if (task == Task.WriteDistances) return writePlanes(distances, output);
  if (task == Task.WriteMemberships) return findMemberships(output, whole(Field.PlaneBytes));
  if (task == Task.Rank) {
    findMemberships(shares, STRIP);
    return rankBlock(shares, b);
  }

  findMembershipWeights(weights, objective);
  if (task == Task.Means) addMeans(block, slots, stride);
  if (task == Task.Moments) addMoments(block, centers, slots, stride);
  if (task == Task.Tally) {
    addTally(weights, slots, stride);
    rankBlock(shares, b);
  }
  if (task == Task.MembershipWeights) addMembershipWeights(clusters, slots, stride);
  if (task == Task.Sides) addSides(block, centers, slots, stride);
  if (task == Task.Sides || task == Task.MembershipWeights) writePlanes(membershipWeights, output);
}

function runMixtureBlock(task: Task, b: usize, block: usize, slots: usize): void {
  const records = whole(Field.Centers);
  const weights = strip(block, columns + coded);
  const output = strip(whole(Field.Output), b);
  openBlock(block);
  if (whole(Field.Labels) != 0) {
    weighByLabels(whole(Field.Labels) + b * 2 * BLOCK_ROWS, weights);
    return addMixtureSums(block, records, slots);
  }
  findCosts(block, records);
  if (task == Task.MixtureCosts) return writePlanes(distances, output);
  findChances(weights, task == Task.MixtureSums, slots);
  if (task == Task.MixtureSums) return addMixtureSums(block, records, slots);
  if (task == Task.MixtureMemberships) return writePlanes(membershipWeights, output);
  if (task == Task.MixtureRank) return rankBlock(membershipWeights, b);

  copy(membershipWeights, shares, groups * STRIP);
  findCosts(block, whole(Field.OtherCenters));
  findChances(weights, false, slots);
  if (differ(weights)) store<f64>(FIELDS_ADDRESS + Field.Moved * 8, 1);
}

/** WebAssembly has no prefetch. Touching a block in order brings it in sooner than the strides of the distances would. */
function fetch(block: usize, bytes: usize): void {
  let seen: u32 = 0;
  for (const end = block + bytes; block < end; block += 256)
    seen |= load<u32>(block) | load<u32>(block, 64) | load<u32>(block, 128) | load<u32>(block, 192);
  store<u32>(stripA, seen);
}

/** Leaves the slots' sums side by side where the slots began. */
function addUpLanes(slots: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 32) {
    const first = v128.load(slots + at);
    const second = v128.load(slots + at, 16);
    v128.store(slots + at / 2, f64x2.add(f64x2.shuffle(first, second, 0, 2), f64x2.shuffle(first, second, 1, 3)));
  }
}

export function runChunk(chunk: usize, thread: usize): void {
  const task = <Task>number(Field.Task);
  if (task == Task.Filter) return filterPanel(chunk);
  readPass(thread);
  const slots = whole(Field.Slots) + chunk * whole(Field.SlotsBytes);
  const first = chunk * whole(Field.ChunkBlocks);
  const end = min(first + whole(Field.ChunkBlocks), whole(Field.Blocks));
  fill(slots, whole(Field.SlotsBytes), 0);
  // One moved membership settles a comparison, so the usual one ends in its first block.
  for (let b = first; b < end && number(Field.Moved) == 0; b++) {
    const block = strip(whole(Field.Data), b * (columns + coded + 1));
    limitRows(rowsOf(b));
    fetch(block, (columns + coded + 1) * STRIP);
    if (task >= Task.MixtureSums) runMixtureBlock(task, b, block, slots);
    else runBlock(task, b, block, slots);
  }
  addUpLanes(slots, whole(Field.SlotsBytes));
}
