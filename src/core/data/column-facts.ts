// A dozen steps ask how far a column reaches, or whether it has gaps. One pass answers them all.

export interface ColumnFacts {
  min: number;
  max: number;
  hasGaps: boolean;
  isWhole: boolean;
}

/** By its buffer, which the column's slices share. */
const kept = new WeakMap<ArrayBufferLike, ColumnFacts & { values: Float64Array }>();

function scan(values: Float64Array): Omit<ColumnFacts, 'isWhole'> {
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
  return { min, max, hasGaps };
}

function areWhole(values: Float64Array): boolean {
  for (let i = 0; i < values.length; i++) if (Math.floor(values[i]) < values[i]) return false;
  return true;
}

/** What an earlier `factsOf` found of just these values. */
export function knownFacts(values: Float64Array): ColumnFacts | undefined {
  const known = kept.get(values.buffer);
  return known?.values === values ? known : undefined;
}

/** The answer is kept, so the column must not change afterwards. */
export function factsOf(values: Float64Array): ColumnFacts {
  const known = knownFacts(values);
  if (known) return known;
  const own = { ...scan(values), isWhole: areWhole(values), values };
  kept.set(values.buffer, own);
  return own;
}

export function hasGaps(values: Float64Array): boolean {
  const known = kept.get(values.buffer);
  if (!known || known.hasGaps) return values.includes(NaN);
  const start = values.byteOffset - known.values.byteOffset;
  return (start < 0 || start + values.byteLength > known.values.byteLength) && values.includes(NaN);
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
