// Exact medians of a long column, with no sort. A sample brackets each, and one pass keeps only what lies inside.
import { range } from '@core/arrays';
import { medianAround } from './select';

const SAMPLE_ROWS = 8000;
/** A bracket reaches this many standard errors to either side. */
const REACH = 4;

/** Each has a place for every label, with 0 for the rows that have none. */
interface Brackets {
  lows: Float64Array;
  highs: Float64Array;
}

export interface Middles {
  counts: number[];
  sums: number[];
  medians: number[];
}

function bracketsOf(values: Float64Array, labels: Uint16Array, groups: number): Brackets {
  const samples = range(groups + 1).map((): number[] => []);
  // The steps are uneven, so that rows which take turns are all met.
  for (let row = 0, step = 0; row < values.length; row += Math.ceil(values.length / SAMPLE_ROWS) + (step++ % 2))
    if (!Number.isNaN(values[row])) samples[labels[row]].push(values[row]);
  const sorted = samples.map((sample) => Float64Array.from(sample).sort());
  const bound = (side: number): Float64Array =>
    Float64Array.from(sorted, (sample) => {
      const place = Math.round((sample.length + side * REACH * Math.sqrt(sample.length)) / 2);
      return place > 0 && place < sample.length ? sample[place] : side * Infinity;
    });
  return { lows: bound(-1), highs: bound(1) };
}

function middlesWithin(values: Float64Array, labels: Uint16Array, { lows, highs }: Brackets): Middles {
  const [counts, below] = [new Uint32Array(lows.length), new Uint32Array(lows.length)];
  const sums = new Float64Array(lows.length);
  const inside = Array.from(lows, (): number[] => []);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    const label = labels[row];
    if (label === 0 || value !== value) continue;
    // As numbers, since a branch on either comparison would be guessed wrong half of the time.
    const isBelow = +(value < lows[label]);
    counts[label]++;
    sums[label] += value;
    below[label] += isBelow;
    if (isBelow + +(value > highs[label]) === 0) inside[label].push(value);
  }
  const medians = inside.map((own, label) => medianAround(new Float64Array(own), below[label], counts[label]));
  return { counts: [...counts].slice(1), sums: [...sums].slice(1), medians: medians.slice(1) };
}

/** For each group, whose label is its place from 1. A group with no value has a median of NaN. */
export function middlesOf(values: Float64Array, labels: Uint16Array, groups: number): Middles {
  const { lows, highs } = bracketsOf(values, labels, groups);
  const found = middlesWithin(values, labels, { lows, highs });
  const isMissed = found.medians.some((median, j) => Number.isNaN(median) && found.counts[j] > 0);
  return isMissed ? middlesWithin(values, labels, { lows: lows.fill(-Infinity), highs: highs.fill(Infinity) }) : found;
}
