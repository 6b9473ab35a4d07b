// A dozen steps ask how far a column reaches, or whether it has gaps. One pass answers them all.

export interface ColumnFacts {
  min: number;
  max: number;
  hasGaps: boolean;
  isWhole: boolean;
}

const known = new WeakMap<Float64Array, ColumnFacts>();
/** A column with no gaps, by the buffer that its slices share. */
const gapless = new WeakMap<ArrayBufferLike, Float64Array>();

function scan(values: Float64Array): ColumnFacts {
  let min = Infinity;
  let max = -Infinity;
  let hasGaps = false;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value >= min && value <= max) continue;
    if (value < min) min = value;
    if (value > max) max = value;
    if (value !== value) hasGaps = true;
  }
  return { min, max, hasGaps, isWhole: areWhole(values) };
}

function areWhole(values: Float64Array): boolean {
  for (let i = 0; i < values.length; i++) if (Math.floor(values[i]) < values[i]) return false;
  return true;
}

/** What an earlier `factsOf` found of just these values. */
export const knownFacts = (values: Float64Array): ColumnFacts | undefined => known.get(values);

/** The answer is kept, so the column must not change afterwards. */
export function factsOf(values: Float64Array): ColumnFacts {
  const earlier = known.get(values);
  if (earlier) return earlier;
  const facts = scan(values);
  known.set(values, facts);
  if (!facts.hasGaps) gapless.set(values.buffer, values);
  return facts;
}

/** Of two views of one buffer. */
export const holds = (whole: Float64Array, part: Float64Array): boolean =>
  part.byteOffset >= whole.byteOffset && part.byteOffset + part.byteLength <= whole.byteOffset + whole.byteLength;

export function hasGaps(values: Float64Array): boolean {
  const whole = gapless.get(values.buffer);
  return known.get(values)?.hasGaps ?? (!(whole && holds(whole, values)) && values.includes(NaN));
}

/** For each row, how many of the columns lack a value. Null if none does. */
export function gapCounts(columns: Float64Array[]): Uint16Array | null {
  const gappy = columns.filter(hasGaps);
  if (gappy.length === 0) return null;
  const counts = new Uint16Array(columns[0].length);
  for (const values of gappy)
    for (let row = 0; row < values.length; row++) if (Number.isNaN(values[row])) counts[row]++;
  return counts;
}
