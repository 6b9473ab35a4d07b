// Stratified draws along rows in the order of their keys. A few thousand draws from a million rows need few of them in
// order, so the rows fall into bins by their keys, and only the bins that a draw lands in are sorted.
import { gather } from '../arrays';
import { seededRandom } from '../random';
import { stratifiedDraws } from './sampling';
import { sortOrder } from './sort-order';

const ROWS_PER_BIN = 6;
const SAMPLED_KEYS = 1000;

/** Bins from 1, which rise with the keys, or 0 for NaN. Their bounds change only the time that the draws take. */
function binsOf(keys: Float64Array, count: number): Uint32Array {
  const stride = Math.ceil(keys.length / SAMPLED_KEYS);
  const some = Float64Array.from({ length: Math.floor(keys.length / stride) }, (_, i) => keys[i * stride])
    .filter(Number.isFinite)
    .sort();
  const [low = 0, high = 0] = [some.at(some.length / 200), some.at(-1 - some.length / 200)];
  const perKey = high > low ? count / (high - low) : 1;
  const bins = new Uint32Array(keys.length);
  for (let i = 0; i < keys.length; i++) {
    const place = (keys[i] - low) * perKey;
    if (place === place) bins[i] = place < 0 ? 1 : place < count - 1 ? (place | 0) + 1 : count;
  }
  return bins;
}

function massesByBin(bins: Uint32Array, masses: Float64Array, count: number): Float64Array {
  const totals = new Float64Array(count + 1);
  for (let i = 0; i < bins.length; i++) totals[bins[i]] += masses[i];
  return totals.fill(0, 0, 1);
}

function rowsIn(isOpen: Uint8Array, bins: Uint32Array): Uint32Array {
  const rows: number[] = [];
  for (let i = 0; i < bins.length; i++) if (isOpen[bins[i]]) rows.push(i);
  return Uint32Array.from(rows);
}

/** The rows of the open bins in their order, with a row of -1 and all their mass for each run of the other bins. */
function lineOf(
  sorted: Uint32Array,
  masses: Float64Array,
  bins: Uint32Array,
  totals: Float64Array,
  isOpen: Uint8Array,
) {
  const most = 2 * sorted.length + 1;
  const [rows, own] = [new Int32Array(most).fill(-1), new Float64Array(most)];
  let end = 0;
  for (let bin = 1, next = 0; bin < totals.length; bin++) {
    if (!isOpen[bin]) own[end] += totals[bin];
    else {
      for (end++; next < sorted.length && bins[sorted[next]] === bin; end++, next++) {
        rows[end] = sorted[next];
        own[end] = masses[sorted[next]];
      }
    }
  }
  return { rows, masses: own.subarray(0, end + 1) };
}

/** For each number of draws, how often each row is drawn, in the order of the keys. A row whose key is NaN never is. */
export function sortedDraws(keys: Float64Array, masses: Float64Array, sizes: number[]): Map<number, number>[] {
  const count = Math.ceil(keys.length / ROWS_PER_BIN);
  const bins = binsOf(keys, count);
  const totals = massesByBin(bins, masses, count);
  const isOpen = new Uint8Array(count + 1);
  for (const draws of sizes) for (const bin of stratifiedDraws(totals, draws, seededRandom(0)).keys()) isOpen[bin] = 1;
  const open = rowsIn(isOpen, bins);
  const sorted = sortOrder(gather(keys, open)).map((at) => open[at]);
  const line = lineOf(sorted, masses, bins, totals, isOpen);
  return sizes.map((draws) => {
    const drawn = new Map<number, number>();
    stratifiedDraws(line.masses, draws, seededRandom(0)).forEach((times, at) => drawn.set(line.rows[at], times));
    // Rounding could move a draw over the edge of its bin.
    drawn.delete(-1);
    return drawn;
  });
}
