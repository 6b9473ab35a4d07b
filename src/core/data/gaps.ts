// A dozen steps ask whether a column has gaps, and most columns have none. One pass answers them all.

export interface Survey {
  min: number;
  max: number;
  hasGaps: boolean;
}

/** By its buffer, which the column's slices share. */
const surveyed = new WeakMap<ArrayBufferLike, Survey & { values: Float64Array }>();

function scan(values: Float64Array): Survey {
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

/** What an earlier `survey` found of just these values. */
export function knownSurvey(values: Float64Array): Survey | undefined {
  const known = surveyed.get(values.buffer);
  return known?.values === values ? known : undefined;
}

/** The answer is kept, so the column must not change afterwards. */
export function survey(values: Float64Array): Survey {
  const own = { ...(knownSurvey(values) ?? scan(values)), values };
  surveyed.set(values.buffer, own);
  return own;
}

export function hasGaps(values: Float64Array): boolean {
  const known = surveyed.get(values.buffer);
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
