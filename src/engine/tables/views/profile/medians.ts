// Exact medians of a long column, with no sort. A sample brackets each, and one pass keeps only what lies inside.
import { range, sum } from '@core/arrays';
import { medianAround } from '@core/data/select';
import { ascending } from '@core/data/sort-order';

const SAMPLE_ROWS = 16_000;
/** A bracket reaches this many standard errors to either side. */
const REACH = 4;

/** Each list here has a place for every label from 1, and place 0 for all the rows that have a label. */
interface Brackets {
  lows: Float64Array;
  highs: Float64Array;
}

interface Scanned {
  counts: Uint32Array;
  sums: Float64Array;
  below: Uint32Array;
  inside: number[][];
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
    if (labels[row] > 0 && !Number.isNaN(values[row])) {
      samples[0].push(values[row]);
      samples[labels[row]].push(values[row]);
    }
  const sorted = samples.map((sample) => ascending(new Float64Array(sample)));
  const bound = (side: number): Float64Array =>
    Float64Array.from(sorted, (sample) => {
      const place = Math.round((sample.length + side * REACH * Math.sqrt(sample.length)) / 2);
      return place > 0 && place < sample.length ? sample[place] : side * Infinity;
    });
  return { lows: bound(-1), highs: bound(1) };
}

function scan(values: Float64Array, labels: Uint16Array, { lows, highs }: Brackets, into: Scanned): void {
  const { counts, sums, below, inside } = into;
  const low = lows[0];
  const high = highs[0];
  let allBelow = 0;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    const label = labels[row];
    if (label === 0 || value !== value) continue;
    // As numbers, since a branch on any of these comparisons would be guessed wrong half of the time.
    const isBelowOwn = +(value < lows[label]);
    const isBelowAll = +(value < low);
    counts[label]++;
    sums[label] += value;
    below[label] += isBelowOwn;
    allBelow += isBelowAll;
    if (isBelowOwn + +(value > highs[label]) === 0) inside[label].push(value);
    if (isBelowAll + +(value > high) === 0) inside[0].push(value);
  }
  below[0] = allBelow;
}

function middlesWithin(values: Float64Array, labels: Uint16Array, brackets: Brackets): Middles {
  const { length } = brackets.lows;
  const [counts, below, sums] = [new Uint32Array(length), new Uint32Array(length), new Float64Array(length)];
  const inside = range(length).map((): number[] => []);
  scan(values, labels, brackets, { counts, sums, below, inside });
  [counts[0], sums[0]] = [sum(counts), sum(sums)];
  const medians = inside.map((own, place) => medianAround(new Float64Array(own), below[place], counts[place]));
  return { counts: [...counts], sums: [...sums], medians };
}

/** For all the groups together, and then for each. A group with no value has a median of NaN. */
export function middlesOf(values: Float64Array, labels: Uint16Array, groups: number): Middles {
  const { lows, highs } = bracketsOf(values, labels, groups);
  const found = middlesWithin(values, labels, { lows, highs });
  const isMissed = found.medians.some((median, j) => Number.isNaN(median) && found.counts[j] > 0);
  return isMissed ? middlesWithin(values, labels, { lows: lows.fill(-Infinity), highs: highs.fill(Infinity) }) : found;
}
