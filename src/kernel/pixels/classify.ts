// A taught classifier on planes of features. core/classifier/learn.ts says what its numbers mean.
const VECTOR_BYTES: usize = 16;
/** Sixteen pixels go together, so that each weight is loaded once for four vectors. */
const GROUP_BYTES: usize = 64;

/** Writes a vector to a plane, at the four offsets that `list` has. */
function scatter(values: v128, plane: usize, list: usize): void {
  v128.store32_lane(plane + load<u32>(list), values, 0);
  v128.store32_lane(plane + load<u32>(list, 4), values, 1);
  v128.store32_lane(plane + load<u32>(list, 8), values, 2);
  v128.store32_lane(plane + load<u32>(list, 12), values, 3);
}

/** Scatters the sum of `count` groups, each times its weight, and of the constant that follows the weights. */
function weightedSum(weights: usize, groups: usize, count: i32, plane: usize, list: usize): void {
  const end = weights + 4 * <usize>count;
  let a = v128.load32_splat(end);
  let b = a;
  let c = a;
  let d = a;
  for (; weights < end; weights += 4, groups += GROUP_BYTES) {
    const weight = v128.load32_splat(weights);
    a = f32x4.add(a, f32x4.mul(weight, v128.load(groups)));
    b = f32x4.add(b, f32x4.mul(weight, v128.load(groups, 16)));
    c = f32x4.add(c, f32x4.mul(weight, v128.load(groups, 32)));
    d = f32x4.add(d, f32x4.mul(weight, v128.load(groups, 48)));
  }
  scatter(a, plane, list);
  scatter(b, plane, list + 16);
  scatter(c, plane, list + 32);
  scatter(d, plane, list + 48);
}

/** Writes the dot products with a landmark, whose `count` pairs of 16-bit numbers are multiplied two at a time. */
function products(landmark: usize, pairs: usize, count: i32, target: usize): void {
  let a = i32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  const end = landmark + 4 * <usize>count;
  for (; landmark < end; landmark += 4, pairs += GROUP_BYTES) {
    const own = v128.load32_splat(landmark);
    a = i32x4.add(a, i32x4.dot_i16x8_s(own, v128.load(pairs)));
    b = i32x4.add(b, i32x4.dot_i16x8_s(own, v128.load(pairs, 16)));
    c = i32x4.add(c, i32x4.dot_i16x8_s(own, v128.load(pairs, 32)));
    d = i32x4.add(d, i32x4.dot_i16x8_s(own, v128.load(pairs, 48)));
  }
  v128.store(target, f32x4.convert_i32x4_s(a));
  v128.store(target, f32x4.convert_i32x4_s(b), 16);
  v128.store(target, f32x4.convert_i32x4_s(c), 32);
  v128.store(target, f32x4.convert_i32x4_s(d), 48);
}

/** A float that this is added to has its nearest whole number in its lowest bits. */
const ROUNDER: f32 = 12582912;

/**
 * Scores the `listed` pixels whose offsets are in `list`, into a plane for each class. The list is padded to whole groups.
 * Points are in whole steps, which fit in 16 bits, as are the `landmarks`.
 * `numbers` holds each feature's factor, shift and bound; then for each landmark the reach plus its squared length; then
 * each class's weights, of the point and of its likenesses. `scratch` has two groups for each of those terms.
 */
export function score(
  planes: usize,
  planeBytes: usize,
  features: i32,
  count: i32,
  classes: i32,
  reach: f32,
  landmarks: usize,
  numbers: usize,
  scratch: usize,
  scores: usize,
  list: usize,
  listed: i32,
): void {
  const one = f32x4.splat(1);
  const terms = features + count;
  const pairCount = (features + 1) >> 1;
  const lengths = scratch + <usize>terms * GROUP_BYTES;
  const pairs = lengths + GROUP_BYTES;
  const end = list + 4 * <usize>listed;
  for (let at = end; at < end + GROUP_BYTES; at += 4) store<u32>(at, load<u32>(list));
  for (let at = list; at < end; at += GROUP_BYTES) {
    for (let lane: usize = 0; lane < GROUP_BYTES; lane += VECTOR_BYTES) {
      const first = planes + load<u32>(at + lane);
      const second = planes + load<u32>(at + lane, 4);
      const third = planes + load<u32>(at + lane, 8);
      const fourth = planes + load<u32>(at + lane, 12);
      let square = f32x4.splat(0);
      let pair = i32x4.splat(0);
      for (let k: usize = 0; k < <usize>features; k++) {
        const own = numbers + 12 * k;
        let raw = v128.load32_lane(second + k * planeBytes, v128.load32_zero(first + k * planeBytes), 1);
        raw = v128.load32_lane(fourth + k * planeBytes, v128.load32_lane(third + k * planeBytes, raw, 2), 3);
        const plain = f32x4.add(f32x4.mul(raw, v128.load32_splat(own)), v128.load32_splat(own, 4));
        const root = f32x4.sqrt(f32x4.add(one, f32x4.mul(plain, plain)));
        const bits = f32x4.add(f32x4.div(f32x4.mul(plain, v128.load32_splat(own, 8)), root), f32x4.splat(ROUNDER));
        const value = f32x4.sub(bits, f32x4.splat(ROUNDER));
        v128.store(scratch + k * GROUP_BYTES + lane, value);
        square = f32x4.add(square, f32x4.mul(value, value));
        pair = k & 1 ? v128.or(pair, i32x4.shl(bits, 16)) : v128.and(bits, i32x4.splat(0xffff));
        v128.store(pairs + (k >> 1) * GROUP_BYTES + lane, pair);
      }
      v128.store(lengths + lane, square);
    }
    let weights = numbers + 12 * <usize>features;
    for (let m = 0; m < count; m++, weights += 4) {
      const likeness = scratch + <usize>(features + m) * GROUP_BYTES;
      products(landmarks + 4 * <usize>(m * pairCount), pairs, pairCount, likeness);
      for (let lane: usize = 0; lane < GROUP_BYTES; lane += VECTOR_BYTES) {
        const product = v128.load(likeness + lane);
        const squares = f32x4.add(v128.load32_splat(weights), v128.load(lengths + lane));
        const near = f32x4.div(f32x4.splat(reach), f32x4.sub(squares, f32x4.add(product, product)));
        v128.store(likeness + lane, f32x4.mul(near, near));
      }
    }
    for (let j: usize = 0; j < <usize>classes; j++, weights += 4 * <usize>(terms + 1))
      weightedSum(weights, scratch, terms, scores + j * planeBytes, at);
  }
}

/** e to the power of x, for x up to 0, as (1 + x / 1024) to the power of 1024. */
function exponential(x: v128): v128 {
  let power = f32x4.add(f32x4.splat(1), f32x4.mul(f32x4.pmax(x, f32x4.splat(-20)), f32x4.splat(1.0 / 1024)));
  for (let i = 0; i < 10; i++) power = f32x4.mul(power, power);
  return power;
}

/** Turns the scores into memberships out of 255, in planes of bytes that start as far apart as the scores'. */
export function softmax(scores: usize, planeBytes: usize, classes: i32, target: usize, from: usize, to: usize): void {
  const end = <usize>classes * planeBytes;
  for (let at = from; at < to; at += VECTOR_BYTES) {
    const first = scores + at;
    let highest = v128.load(first);
    for (let j = planeBytes; j < end; j += planeBytes) highest = f32x4.pmax(highest, v128.load(first + j));
    let total = f32x4.splat(0);
    for (let j: usize = 0; j < end; j += planeBytes) {
      const power = exponential(f32x4.sub(v128.load(first + j), highest));
      v128.store(first + j, power);
      total = f32x4.add(total, power);
    }
    const factor = f32x4.div(f32x4.splat(255), total);
    for (let j: usize = 0; j < end; j += planeBytes) {
      const whole = i32x4.trunc_sat_f32x4_s(f32x4.nearest(f32x4.mul(v128.load(first + j), factor)));
      const halves = i16x8.narrow_i32x4_u(whole, whole);
      v128.store32_lane(target + j + at / 4, i8x16.narrow_i16x8_u(halves, halves), 0);
    }
  }
}
