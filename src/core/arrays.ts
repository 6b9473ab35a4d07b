export function range(length: number): number[] {
  const numbers: number[] = [];
  for (let i = 0; i < length; i++) numbers.push(i);
  return numbers;
}

// The long arrays are Float64Arrays. A loop that has met many kinds of array is ten times slower, so they get their own.
function sumOfFloats(values: Float64Array): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

export function sum(values: ArrayLike<number>): number {
  if (values instanceof Float64Array) return sumOfFloats(values);
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

function dotOfFloats(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  if (a instanceof Float64Array && b instanceof Float64Array) return dotOfFloats(a, b);
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

export function multiplied(a: Float64Array, b: Float64Array): Float64Array {
  const out = new Float64Array(a.length);
  for (let i = 0; i < a.length; i++) out[i] = a[i] * b[i];
  return out;
}

/** Adds `factor` times `values` to `target`. */
export function addScaled(target: Float64Array, factor: number, values: Float64Array): void {
  for (let i = 0; i < target.length; i++) target[i] += factor * values[i];
}

export function gather(values: ArrayLike<number>, indices: ArrayLike<number>): Float64Array {
  const picked = new Float64Array(indices.length);
  for (let i = 0; i < indices.length; i++) picked[i] = values[indices[i]];
  return picked;
}

export function indicesWhere(length: number, test: (index: number) => boolean): Uint32Array {
  const found = new Uint32Array(length);
  let count = 0;
  for (let i = 0; i < length; i++) if (test(i)) found[count++] = i;
  return found.slice(0, count);
}

/** The index at which the running total of `masses` passes `reach`, or else the last with any mass. */
export function indexAt(masses: Float64Array, reach: number): number {
  let last = 0;
  for (let i = 0; i < masses.length && !(reach < 0); i++) {
    if (masses[i] !== 0) last = i;
    reach -= masses[i];
  }
  return last;
}

/** The first item with the highest score. */
export const bestBy = <T>(items: readonly T[], score: (item: T) => number): T =>
  items.reduce((best, item) => (score(item) > score(best) ? item : best));

/** Views of a flat matrix's rows. */
export const rowsOf = (flat: Float64Array, width: number): Float64Array[] =>
  range(flat.length / width).map((i) => flat.subarray(i * width, (i + 1) * width));

export function joined(parts: ArrayLike<number>[]): Float64Array {
  const whole = new Float64Array(sum(parts.map((part) => part.length)));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

/** Works out each key's value once. */
export function cached<Key, Value>(known: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!known.has(key)) known.set(key, make());
  return known.get(key) as Value;
}

function addFour(total: Float64Array, vectors: Float64Array[], factors: ArrayLike<number>, first: number): void {
  const [a, b, c, d] = vectors.slice(first, first + 4);
  const [ofA, ofB, ofC, ofD] = [factors[first], factors[first + 1], factors[first + 2], factors[first + 3]];
  for (let i = 0; i < total.length; i++) total[i] = total[i] + ofA * a[i] + ofB * b[i] + ofC * c[i] + ofD * d[i];
}

/** The sum of the vectors, each times its factor. */
export function combined(vectors: Float64Array[], factors: ArrayLike<number>): Float64Array {
  const total = new Float64Array(vectors[0].length);
  let k = 0;
  for (; k + 4 <= vectors.length; k += 4) addFour(total, vectors, factors, k);
  for (; k < vectors.length; k++) addScaled(total, factors[k], vectors[k]);
  return total;
}

/** Each sum waits for its own last term, so four of them take no longer than one. */
function writeFourDots(vector: Float64Array, others: Float64Array[], out: Float64Array, first: number): void {
  const [a, b, c, d] = others.slice(first, first + 4);
  let withA = 0;
  let withB = 0;
  let withC = 0;
  let withD = 0;
  for (let i = 0; i < vector.length; i++) {
    const value = vector[i];
    withA += value * a[i];
    withB += value * b[i];
    withC += value * c[i];
    withD += value * d[i];
  }
  out.set([withA, withB, withC, withD], first);
}

/** The vector's dot product with each of the others. */
export function dots(vector: Float64Array, others: Float64Array[]): Float64Array {
  const products = new Float64Array(others.length);
  let k = 0;
  for (; k + 4 <= others.length; k += 4) writeFourDots(vector, others, products, k);
  for (; k < others.length; k++) products[k] = dotOfFloats(vector, others[k]);
  return products;
}
