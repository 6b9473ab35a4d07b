// Arithmetic on whole strips. A slot is a vector accumulator in memory.
import { STRIP } from './pass';
import { SLOT_BYTES } from './protocol';

export function addToSlot(slot: usize, value: v128): void {
  v128.store(slot, f64x2.add(v128.load(slot), value));
}

export function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f64x2.add(sum, f64x2.mul(a, b));
}

export function gap(x: v128, v: v128): v128 {
  return f64x2.abs(f64x2.sub(x, v));
}

export function sumOfLanes(lanes: v128): f64 {
  return f64x2.extract_lane(lanes, 0) + f64x2.extract_lane(lanes, 1);
}

export function storeTile(out: usize, s0: v128, s1: v128, s2: v128, s3: v128): void {
  v128.store(out, s0);
  v128.store(out, s1, 16);
  v128.store(out, s2, 32);
  v128.store(out, s3, 48);
}

export function fill(out: usize, bytes: usize, value: f64): void {
  const vector = f64x2.splat(value);
  for (let at: usize = 0; at < bytes; at += 16) v128.store(out + at, vector);
}

export function copy(from: usize, out: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) v128.store(out + at, v128.load(from + at));
}

export function multiply(a: usize, b: usize, out: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 32) {
    v128.store(out + at, f64x2.mul(v128.load(a + at), v128.load(b + at)));
    v128.store(out + at, f64x2.mul(v128.load(a + at, 16), v128.load(b + at, 16)), 16);
  }
}

export function squareRoot(values: usize): void {
  for (let at = values; at < values + STRIP; at += 16) v128.store(at, f64x2.sqrt(v128.load(at)));
}

export function subtractNumber(values: usize, value: f64, out: usize): void {
  const vector = f64x2.splat(value);
  for (let at: usize = 0; at < STRIP; at += 16) {
    v128.store(out + at, f64x2.sub(v128.load(values + at), vector));
  }
}

export function addMultiple(values: usize, factor: f64, sums: usize, bytes: usize): void {
  const vector = f64x2.splat(factor);
  for (const end = values + bytes; values < end; values += 32, sums += 32) {
    v128.store(sums, addProduct(v128.load(sums), vector, v128.load(values)));
    v128.store(sums, addProduct(v128.load(sums, 16), vector, v128.load(values, 16)), 16);
  }
}

export function totalOf(values: usize): v128 {
  let even = f64x2.splat(0);
  let odd = even;
  for (let at = values; at < values + STRIP; at += 64) {
    even = f64x2.add(even, f64x2.add(v128.load(at), v128.load(at, 16)));
    odd = f64x2.add(odd, f64x2.add(v128.load(at, 32), v128.load(at, 48)));
  }
  return f64x2.add(even, odd);
}

export function addTotal(values: usize, slot: usize): void {
  addToSlot(slot, totalOf(values));
}

function dotLanes(a: usize, b: usize, bytes: usize): v128 {
  let s0 = f64x2.splat(0);
  let s1 = s0;
  let s2 = s0;
  let s3 = s0;
  for (const end = a + bytes; a < end; a += 64, b += 64) {
    s0 = addProduct(s0, v128.load(a), v128.load(b));
    s1 = addProduct(s1, v128.load(a, 16), v128.load(b, 16));
    s2 = addProduct(s2, v128.load(a, 32), v128.load(b, 32));
    s3 = addProduct(s3, v128.load(a, 48), v128.load(b, 48));
  }
  return f64x2.add(f64x2.add(s0, s1), f64x2.add(s2, s3));
}

export function dotProduct(a: usize, b: usize, bytes: usize): f64 {
  return sumOfLanes(dotLanes(a, b, bytes));
}

/** The sum of the absolute differences. */
export function totalGap(a: usize, b: usize, bytes: usize): f64 {
  let even = f64x2.splat(0);
  let odd = even;
  for (const end = a + bytes; a < end; a += 32, b += 32) {
    even = f64x2.add(even, gap(v128.load(a), v128.load(b)));
    odd = f64x2.add(odd, gap(v128.load(a, 16), v128.load(b, 16)));
  }
  return sumOfLanes(f64x2.add(even, odd));
}

export function addDot(a: usize, b: usize, slot: usize): void {
  addToSlot(slot, inline.always(dotLanes(a, b, STRIP)));
}

/** Four dot products that share their loads of `a`. */
function addFourDots(a: usize, b: usize, slots: usize): void {
  let s0 = v128.load(slots);
  let s1 = v128.load(slots, 16);
  let s2 = v128.load(slots, 32);
  let s3 = v128.load(slots, 48);
  for (const end = a + STRIP; a < end; a += 32, b += 32) {
    const first = v128.load(a);
    const second = v128.load(a, 16);
    s0 = f64x2.add(s0, addProduct(f64x2.mul(first, v128.load(b)), second, v128.load(b, 16)));
    s1 = f64x2.add(s1, addProduct(f64x2.mul(first, v128.load(b, 512)), second, v128.load(b, 528)));
    s2 = f64x2.add(s2, addProduct(f64x2.mul(first, v128.load(b, 1024)), second, v128.load(b, 1040)));
    s3 = f64x2.add(s3, addProduct(f64x2.mul(first, v128.load(b, 1536)), second, v128.load(b, 1552)));
  }
  v128.store(slots, s0);
  v128.store(slots, s1, 16);
  v128.store(slots, s2, 32);
  v128.store(slots, s3, 48);
}

/** Adds the dot product of `a` with each of `count` strips to as many slots. */
export function addDots(a: usize, strips: usize, count: usize, slots: usize): void {
  let k: usize = 0;
  for (; k + 4 <= count; k += 4) addFourDots(a, strips + k * STRIP, slots + k * SLOT_BYTES);
  for (; k < count; k++) addDot(a, strips + k * STRIP, slots + k * SLOT_BYTES);
}

/** Two strips of `a` against four of `b`: six loads serve eight products. */
function addEightDots(a: usize, b: usize, slots: usize, next: usize): void {
  let s0 = v128.load(slots);
  let s1 = v128.load(slots, 16);
  let s2 = v128.load(slots, 32);
  let s3 = v128.load(slots, 48);
  let t0 = v128.load(next);
  let t1 = v128.load(next, 16);
  let t2 = v128.load(next, 32);
  let t3 = v128.load(next, 48);
  for (const end = a + STRIP; a < end; a += 16, b += 16) {
    const first = v128.load(a);
    const second = v128.load(a, 512);
    let x = v128.load(b);
    s0 = addProduct(s0, first, x);
    t0 = addProduct(t0, second, x);
    x = v128.load(b, 512);
    s1 = addProduct(s1, first, x);
    t1 = addProduct(t1, second, x);
    x = v128.load(b, 1024);
    s2 = addProduct(s2, first, x);
    t2 = addProduct(t2, second, x);
    x = v128.load(b, 1536);
    s3 = addProduct(s3, first, x);
    t3 = addProduct(t3, second, x);
  }
  storeTile(slots, s0, s1, s2, s3);
  storeTile(next, t0, t1, t2, t3);
}

/** `addDots` for each of `rows` strips of `a`, whose slots lie `stride` apart. */
export function addDotGrid(a: usize, rows: usize, strips: usize, count: usize, slots: usize, stride: usize): void {
  const tiled = count & ~3;
  for (let j: usize = 0; j < rows; j++, a += STRIP, slots += stride) {
    const isPaired = (j | 1) < rows;
    for (let k: usize = 0; isPaired && (j & 1) == 0 && k < tiled; k += 4) {
      addEightDots(a, strips + k * STRIP, slots + k * SLOT_BYTES, slots + stride + k * SLOT_BYTES);
    }
    const done = isPaired ? tiled : 0;
    addDots(a, strips + done * STRIP, count - done, slots + done * SLOT_BYTES);
  }
}

/** Adds the weights of the values that lie below `limit`. */
export function addBelow(weights: usize, values: usize, limit: f64, slot: usize): void {
  const bound = f64x2.splat(limit);
  let even = f64x2.splat(0);
  let odd = even;
  for (const end = values + STRIP; values < end; values += 32, weights += 32) {
    even = f64x2.add(even, v128.and(v128.load(weights), f64x2.lt(v128.load(values), bound)));
    odd = f64x2.add(odd, v128.and(v128.load(weights, 16), f64x2.lt(v128.load(values, 16), bound)));
  }
  addToSlot(slot, f64x2.add(even, odd));
}
