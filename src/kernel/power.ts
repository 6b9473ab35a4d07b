// Powers of numbers between 0 and 1. WebAssembly has no pow, and these series give the same bits on
// every machine, with a relative error near 1e-14.
import { addProduct, storeTile } from './strips';

const ONE_BITS: i64 = 0x3ff0000000000000;
// AssemblyScript reads this as an exact 64-bit integer.
// eslint-disable-next-line no-loss-of-precision
const ROOT_HALF_BITS: i64 = 0x3fe6a09e667f3bcd;
const MANTISSA_BITS: i64 = 0x000fffffffffffff;
/** Adding a small number to this one leaves it, rounded, in the low bits. */
const SHIFTER: f64 = 6755399441055744.0;
const EXPONENT_BIAS: f64 = 1023;
const LARGEST_MULTIPLIED_POWER: f64 = 32;

// V8 rebuilds a constant vector at every use, which costs more than the arithmetic. Loading it does not.
const ATANH_TERMS = memory.data<f64>([1, 1.0 / 3, 1.0 / 5, 1.0 / 7, 1.0 / 9, 1.0 / 11, 1.0 / 13, 1.0 / 15]);
// prettier-ignore
const EXP_TERMS = memory.data<f64>([
  1, 1, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040,
  1.0 / 40320, 1.0 / 362880, 1.0 / 3628800, 1.0 / 39916800,
]);

const LOG_BITS = memory.data<i64>([ONE_BITS - ROOT_HALF_BITS, MANTISSA_BITS, ROOT_HALF_BITS]);
const LOG_NUMBERS = memory.data<f64>([2 / Math.LN2, SHIFTER, SHIFTER + EXPONENT_BIAS]);
const EXP_NUMBERS = memory.data<f64>([SHIFTER, Math.LN2, -900]);

function constant(table: usize, place: usize): v128 {
  return v128.load64_splat(table + place * 8);
}

/** Two neighbouring terms of a series. */
function line(x: v128, terms: usize, first: usize): v128 {
  return addProduct(constant(terms, first), x, constant(terms, first + 1));
}

/** For x = 2^e (1 + s) / (1 - s), writes s. */
function reduceForLog(from: usize, out: usize, bytes: usize): void {
  const one = constant(ATANH_TERMS, 0);
  const lift = constant(LOG_BITS, 0);
  const mask = constant(LOG_BITS, 1);
  const rootHalf = constant(LOG_BITS, 2);
  for (let at: usize = 0; at < bytes; at += 16) {
    const mantissa = i64x2.add(v128.and(i64x2.add(v128.load(from + at), lift), mask), rootHalf);
    v128.store(out + at, f64x2.div(f64x2.sub(mantissa, one), f64x2.add(mantissa, one)));
  }
}

/** Turns each s into log2 of (1 + s) / (1 - s), by the series of atanh s. */
function sumLogSeries(values: usize, bytes: usize): void {
  const factor = constant(LOG_NUMBERS, 0);
  const t0 = constant(ATANH_TERMS, 0);
  const t1 = constant(ATANH_TERMS, 1);
  const t2 = constant(ATANH_TERMS, 2);
  const t3 = constant(ATANH_TERMS, 3);
  const t4 = constant(ATANH_TERMS, 4);
  const t5 = constant(ATANH_TERMS, 5);
  const t6 = constant(ATANH_TERMS, 6);
  const t7 = constant(ATANH_TERMS, 7);
  for (let at = values; at < values + bytes; at += 16) {
    const s = v128.load(at);
    const s2 = f64x2.mul(s, s);
    const s4 = f64x2.mul(s2, s2);
    const low = addProduct(addProduct(t0, s2, t1), s4, addProduct(t2, s2, t3));
    const high = addProduct(addProduct(t4, s2, t5), s4, addProduct(t6, s2, t7));
    v128.store(at, f64x2.mul(f64x2.mul(s, factor), addProduct(low, f64x2.mul(s4, s4), high)));
  }
}

/** Writes `scale` times log2 x, elsewhere than x. Three short loops keep their constants in registers, and one cannot. */
export function scaledLog2(from: usize, out: usize, bytes: usize, scale: f64): void {
  reduceForLog(from, out, bytes);
  sumLogSeries(out, bytes);
  const lift = constant(LOG_BITS, 0);
  const shifter = constant(LOG_NUMBERS, 1);
  const bias = constant(LOG_NUMBERS, 2);
  for (let at: usize = 0; at < bytes; at += 16) {
    const biased = v128.or(i64x2.shr_u(i64x2.add(v128.load(from + at), lift), 52), shifter);
    v128.store(out + at, f64x2.mul(f64x2.add(f64x2.sub(biased, bias), v128.load(out + at)), f64x2.splat(scale)));
  }
}

/** Writes 2^y for each y, and 0 where that would come near to underflow. */
export function exp2(values: usize, out: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const y = v128.load(values + at);
    const shifter = constant(EXP_NUMBERS, 0);
    const shifted = f64x2.add(y, shifter);
    const x = f64x2.mul(f64x2.sub(y, f64x2.sub(shifted, shifter)), constant(EXP_NUMBERS, 1));
    const x2 = f64x2.mul(x, x);
    const x4 = f64x2.mul(x2, x2);
    const low = addProduct(line(x, EXP_TERMS, 0), x2, line(x, EXP_TERMS, 2));
    const middle = addProduct(line(x, EXP_TERMS, 4), x2, line(x, EXP_TERMS, 6));
    const high = addProduct(line(x, EXP_TERMS, 8), x2, line(x, EXP_TERMS, 10));
    const series = addProduct(low, x4, addProduct(middle, x4, high));
    const kept = f64x2.gt(y, constant(EXP_NUMBERS, 2));
    v128.store(out + at, v128.and(i64x2.add(series, i64x2.shl(shifted, 52)), kept));
  }
}

function keepZeros(bases: usize, powers: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    v128.store(powers + at, v128.and(v128.load(powers + at), f64x2.gt(v128.load(bases + at), f64x2.splat(0))));
  }
}

/** By repeated squaring, with four vectors in registers. */
function wholePower(from: usize, out: usize, bytes: usize, exponent: u32): void {
  const top = 30 - <i32>clz(exponent);
  for (const end = from + bytes; from < end; from += 64, out += 64) {
    let a = v128.load(from);
    let b = v128.load(from, 16);
    let c = v128.load(from, 32);
    let d = v128.load(from, 48);
    for (let bit = top; bit >= 0; bit--) {
      a = f64x2.mul(a, a);
      b = f64x2.mul(b, b);
      c = f64x2.mul(c, c);
      d = f64x2.mul(d, d);
      if (((exponent >> bit) & 1) == 0) continue;
      a = f64x2.mul(a, v128.load(from));
      b = f64x2.mul(b, v128.load(from, 16));
      c = f64x2.mul(c, v128.load(from, 32));
      d = f64x2.mul(d, v128.load(from, 48));
    }
    storeTile(out, a, b, c, d);
  }
}

/** x to the power 1 + 1 / 2^roots. */
function timesRoot(from: usize, out: usize, bytes: usize, roots: i32): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    let root = f64x2.sqrt(v128.load(from + at));
    for (let taken = 1; taken < roots; taken++) root = f64x2.sqrt(root);
    v128.store(out + at, f64x2.mul(root, v128.load(from + at)));
  }
}

function squaredAt(bit: u32, soFar: v128, x: v128, exponent: u32): v128 {
  if (exponent >> (bit + 1) == 0) return soFar;
  const square = f64x2.mul(soFar, soFar);
  return (exponent >> bit) & 1 ? f64x2.mul(square, x) : square;
}

/** `wholePower` of one vector, for a constant exponent under 32. */
export function raised(x: v128, exponent: u32): v128 {
  const highest = inline.always(squaredAt(3, x, x, exponent));
  const high = inline.always(squaredAt(2, highest, x, exponent));
  const middle = inline.always(squaredAt(1, high, x, exponent));
  return inline.always(squaredAt(0, middle, x, exponent));
}

/** 0 unless the power is one to multiply out. 1 / (1.1 - 1) misses 10 by rounding alone. */
export function wholeExponent(exponent: f64): u32 {
  const rounded = nearest(exponent);
  return rounded <= LARGEST_MULTIPLIED_POWER && abs(exponent - rounded) < 1e-13 ? <u32>rounded : 0;
}

export function power(from: usize, out: usize, bytes: usize, exponent: f64): void {
  if (wholeExponent(exponent) > 0) {
    wholePower(from, out, bytes, wholeExponent(exponent));
  } else if (exponent == 1.5 || exponent == 1.25 || exponent == 1.125) {
    timesRoot(from, out, bytes, <i32>ctz(<u32>(1 / (exponent - 1))));
  } else {
    scaledLog2(from, out, bytes, exponent);
    exp2(out, out, bytes);
    // The series takes 0 for 2^-1023, of which a small power is far from 0.
    if (exponent < 1) keepZeros(from, out, bytes);
  }
}
