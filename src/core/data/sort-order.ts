// Sorting by distribution: the values fall into about as many bins, and few are then out of place. It takes a third of
// the time of comparing them.

interface Room {
  keys: Float64Array;
  order: Uint32Array;
  bins: Uint16Array;
}

type Keyed = Omit<Room, 'bins'>;

/** A bin with more than this is spread out again. */
const CROWDED = 24;
/** More bins would fall out of the cache. */
const MAX_BINS = 2 ** 14;

const roomFor = (length: number): Room => ({
  keys: new Float64Array(length),
  order: new Uint32Array(length),
  bins: new Uint16Array(length),
});

// Most sorts are short, and would spend longer on getting memory than on sorting.
const [shortOwn, shortSpare] = [roomFor(MAX_BINS), roomFor(MAX_BINS)];
const starts = new Uint32Array(MAX_BINS);

const float = new Float64Array(1);
const words = new Int32Array(float.buffer);

/** A whole number that rises with the logarithm of the value's size, and has its sign. */
function magnitude(value: number): number {
  float[0] = value + 0;
  return words[1] ^ ((words[1] >> 31) >>> 1);
}

/** Copies a stretch to the spare room, with each value's bin. False if they are all equal. */
function binned({ keys, order }: Keyed, spare: Room, from: number, to: number, last: number, byRatio: boolean) {
  let min = Infinity;
  let max = -Infinity;
  for (let i = from; i < to; i++) {
    const key = (spare.keys[i] = keys[i]);
    spare.order[i] = order[i];
    if (key < min) min = key;
    if (key > max) max = key;
  }
  if (min === max) return false;
  const { bins } = spare;
  const least = magnitude(min);
  const steps = magnitude(max) - least;
  if (steps > 0 && (byRatio || max - min === Infinity))
    for (let i = from; i < to; i++) bins[i] = ((magnitude(keys[i]) - least) / steps) * last;
  else for (let i = from; i < to; i++) bins[i] = ((keys[i] - min) / (max - min)) * last;
  return true;
}

/** Bins are of equal width and of equal ratio by turns, so that no long tail can keep one crowded. */
function spread(own: Keyed, spare: Room, from: number, to: number, byRatio: boolean): void {
  const count = Math.min(to - from, MAX_BINS);
  if (!binned(own, spare, from, to, count - 1, byRatio)) return;
  const { keys, order, bins } = spare;
  starts.fill(0, 0, count);
  for (let i = from; i < to; i++) starts[bins[i]]++;
  const crowded: number[] = [];
  for (let bin = 0, start = from; bin < count; bin++) {
    const size = starts[bin];
    if (size > CROWDED) crowded.push(start, start + size);
    starts[bin] = start;
    start += size;
  }
  for (let i = from; i < to; i++) {
    const place = starts[bins[i]]++;
    own.keys[place] = keys[i];
    own.order[place] = order[i];
  }
  for (let at = 0; at < crowded.length; at += 2) spread(own, spare, crowded[at], crowded[at + 1], !byRatio);
}

function byInsertion({ keys, order }: Keyed, count: number): void {
  for (let i = 1; i < count; i++) {
    const key = keys[i];
    if (keys[i - 1] <= key) continue;
    const index = order[i];
    let place = i;
    for (; place > 0 && keys[place - 1] > key; place--) {
      keys[place] = keys[place - 1];
      order[place] = order[place - 1];
    }
    keys[place] = key;
    order[place] = index;
  }
}

function takePresent(values: Float64Array, { keys, order }: Keyed): number {
  let count = 0;
  for (let i = 0; i < values.length; i++) {
    if (values[i] !== values[i]) continue;
    keys[count] = values[i];
    order[count++] = i;
  }
  return count;
}

function sorted<Part extends keyof Keyed>(values: Float64Array, part: Part): Keyed[Part] {
  const isShort = values.length <= MAX_BINS;
  const own = isShort ? shortOwn : roomFor(values.length);
  const count = takePresent(values, own);
  if (count > CROWDED) spread(own, isShort ? shortSpare : roomFor(count), 0, count, false);
  byInsertion(own, count);
  return (isShort ? own[part].slice(0, count) : own[part].subarray(0, count)) as Keyed[Part];
}

/** The indices of the values that are not NaN, ascending and stable. */
export const sortOrder = (values: Float64Array): Uint32Array => sorted(values, 'order');

/** Without the gaps. */
export const ascending = (values: Float64Array): Float64Array => sorted(values, 'keys');

/** The first distinct values of a sorted column, up to `most` of them. */
export function firstDistinct(rising: Float64Array, most: number): number[] {
  const distinct: number[] = [];
  for (let i = 0; i < rising.length && distinct.length < most; i++)
    if (i === 0 || rising[i] !== rising[i - 1]) distinct.push(rising[i]);
  return distinct;
}
