// Ward's tree by chains of nearest neighbours. It works on a square of float32 costs: for each pair of clusters, the
// rise in the sum of squares if they were joined. At first each row is a cluster, and has its number.
//
// A join rewrites only its own line. Writing its column too would miss the cache at every cell, so another line
// fetches what it lacks from the joins' lines when it is next read.
import { BLOCK_ROWS } from './protocol';

/** The rows with their padding, which is the length of a line and of each list. */
let length: usize = 0;
let costs: usize = 0;
/** As float64, the clusters' weights. */
let sizes: usize = 0;
/** As float32, Infinity for the clusters that have been absorbed and for the padding, and 0 for the others. */
let closed: usize = 0;
/** As u32, for each line, how many joins it knows of. */
let known: usize = 0;
/** As u32, for each cluster, the number of its latest join from 1, or 0 once it is absorbed. */
let latest: usize = 0;
/** For each join, two u32 that name the kept and the absorbed cluster, and the float64 cost. */
let joins: usize = 0;
let joined: usize = 0;

const JOIN_BYTES: usize = 16;

/** Turns the squared distances of row `own` into its line. */
export function weighPairs(line: usize, squares: usize, weights: usize, rows: usize, own: usize): void {
  const weight = v128.load64_splat(weights + 8 * own);
  for (let i: usize = 0; i < rows; i += 2) {
    const other = v128.load(weights + 8 * i);
    const cost = f64x2.div(f64x2.mul(v128.load(squares + 8 * i), f64x2.mul(weight, other)), f64x2.add(weight, other));
    v128.store64_lane(line + 4 * i, f32x4.demote_f64x2_zero(cost), 0);
  }
}

function freshLine(own: usize): usize {
  const line = costs + 4 * own * length;
  for (let join = <usize>load<u32>(known + 4 * own); join < joined; join++) {
    const kept = <usize>load<u32>(joins + join * JOIN_BYTES);
    if (<usize>load<u32>(latest + 4 * kept) == join + 1)
      store<f32>(line + 4 * kept, load<f32>(costs + 4 * (kept * length + own)));
  }
  store<u32>(known + 4 * own, <u32>joined);
  return line;
}

function openCosts(line: usize, at: usize): v128 {
  return f32x4.add(v128.load(line + at), v128.load(closed + at));
}

/** The open cluster that is cheapest to join to `own`. `favourite` keeps a tie, and otherwise the first does. */
function cheapest(own: usize, favourite: usize): usize {
  const line = freshLine(own);
  store<f32>(line + 4 * own, Infinity);
  let even = v128.load32_splat(line + 4 * favourite);
  let odd = even;
  for (let at: usize = 0; at < 4 * length; at += 32) {
    even = f32x4.pmin(even, openCosts(line, at));
    odd = f32x4.pmin(odd, openCosts(line, at + 16));
  }
  let least = f32x4.pmin(even, odd);
  least = f32x4.pmin(least, v128.shuffle<u32>(least, least, 2, 3, 0, 1));
  least = f32x4.pmin(least, v128.shuffle<u32>(least, least, 1, 0, 3, 2));
  if (!(f32x4.extract_lane(least, 0) < load<f32>(line + 4 * favourite))) return favourite;
  let at: usize = 0;
  while (!v128.any_true(f32x4.eq(openCosts(line, at), least))) at += 16;
  return at / 4 + ctz(i32x4.bitmask(f32x4.eq(openCosts(line, at), least)));
}

/** The Lance-Williams update. */
function join(kept: usize, absorbed: usize): void {
  const keptLine = freshLine(kept);
  const absorbedLine = freshLine(absorbed);
  const keptSize = v128.load64_splat(sizes + 8 * kept);
  const absorbedSize = v128.load64_splat(sizes + 8 * absorbed);
  const bothSizes = f64x2.add(keptSize, absorbedSize);
  const cost = f64x2.splat(load<f32>(keptLine + 4 * absorbed));
  for (let i: usize = 0; i < length; i += 2) {
    const size = v128.load(sizes + 8 * i);
    const both = f64x2.add(
      f64x2.mul(f64x2.add(keptSize, size), f64x2.promote_low_f32x4(v128.load64_zero(keptLine + 4 * i))),
      f64x2.mul(f64x2.add(absorbedSize, size), f64x2.promote_low_f32x4(v128.load64_zero(absorbedLine + 4 * i))),
    );
    const updated = f64x2.div(f64x2.sub(both, f64x2.mul(size, cost)), f64x2.add(bothSizes, size));
    v128.store64_lane(keptLine + 4 * i, f32x4.demote_f64x2_zero(updated), 0);
  }
  v128.store64_lane(sizes + 8 * kept, bothSizes, 0);
  store<f32>(closed + 4 * absorbed, Infinity);
  store<u32>(joins + joined * JOIN_BYTES, <u32>kept);
  store<u32>(joins + joined * JOIN_BYTES, <u32>absorbed, 4);
  v128.store64_lane(joins + joined * JOIN_BYTES + 8, cost, 0);
  joined++;
  store<u32>(latest + 4 * absorbed, 0);
  store<u32>(latest + 4 * kept, <u32>joined);
  store<u32>(known + 4 * kept, <u32>joined);
}

function firstOpenBut(skipped: usize): usize {
  let cluster: usize = 0;
  while (cluster == skipped || load<f32>(closed + 4 * cluster) != 0) cluster++;
  return cluster;
}

/** `room` holds the rows' weights, and has four times as much again, of which the joins take the first half. */
export function joinAll(square: usize, room: usize, rows: usize): void {
  length = ((rows + BLOCK_ROWS - 1) / BLOCK_ROWS) * BLOCK_ROWS;
  costs = square;
  sizes = room;
  joins = sizes + 8 * length;
  closed = joins + JOIN_BYTES * length;
  known = closed + 4 * length;
  latest = known + 4 * length;
  const chain = latest + 4 * length;
  for (let i: usize = 0; i < length; i++) {
    store<f32>(closed + 4 * i, i < rows ? 0 : Infinity);
    store<u32>(known + 4 * i, 0);
  }
  let end = chain;
  for (joined = 0; joined + 1 < rows;) {
    if (end == chain) store<u32>((end += 4) - 4, <u32>firstOpenBut(rows));
    const own = <usize>load<u32>(end - 4);
    const isFirst = end - 4 == chain;
    const favourite = isFirst ? firstOpenBut(own) : <usize>load<u32>(end - 8);
    const other = cheapest(own, favourite);
    if (!isFirst && other == favourite) {
      end -= 8;
      join(own, other);
    } else store<u32>((end += 4) - 4, <u32>other);
  }
}
