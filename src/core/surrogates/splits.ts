// The best way to part some rows by one column. Amounts are binned first, so a search is one pass over the rows.
import { gather, indicesWhere, range } from '../arrays';
import { ascending, firstDistinct } from '../data/sort-order';
import type { Steps } from '../job';
import { valueAt, type Examples, type Predictor } from './examples';

/** Sends each row to the high side or the low one. */
export interface Split {
  predictor: number;
  /** A value over this is high. Every value is over minus infinity, which parts values from gaps. */
  threshold: number;
  /** Whether the threshold itself is high. */
  isInclusive: boolean;
  /** In place of the threshold, for levels in no order. */
  highLevels: number[] | null;
  areGapsHigh: boolean;
}

export function isHigh(split: Split, predictors: Predictor[], row: number): boolean {
  const value = valueAt(predictors[split.predictor], row);
  if (value !== value) return split.areGapsHigh;
  if (split.highLevels) return split.highLevels.includes(value);
  return value > split.threshold || (split.isInclusive && value === split.threshold);
}

/** Bin 0 holds the gaps, and bin b the values up to `tops[b]`. */
interface Binned {
  bins: Uint8Array;
  tops: number[];
}

export interface BinnedExamples extends Examples {
  binned: Binned[];
}

const BINS = 48;
const EDGE_ROWS = 1000;

function binnedColumn({ values, levels }: Predictor): Binned {
  const bins = new Uint8Array(values.length);
  if (levels > 0) return { bins: Uint8Array.from(values), tops: range(levels + 1) };
  const stride = Math.ceil(values.length / EDGE_ROWS);
  const sorted = ascending(
    gather(
      values,
      indicesWhere(values.length, (row) => row % stride === 0),
    ),
  );
  const distinct = firstDistinct(sorted, BINS + 1);
  const edges =
    distinct.length <= BINS ? distinct : range(BINS).map((b) => sorted[Math.floor((b * sorted.length) / BINS)]);
  const tops = [-Infinity, ...new Set(edges), Infinity];
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (value !== value) continue;
    let low = 1;
    let high = tops.length - 1;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (value > tops[middle]) low = middle + 1;
      else high = middle;
    }
    bins[row] = low;
  }
  return { bins, tops };
}

export function* withBins(examples: Examples): Steps<BinnedExamples> {
  const binned: Binned[] = [];
  for (const predictor of examples.predictors) {
    yield;
    binned.push(binnedColumn(predictor));
  }
  return { ...examples, binned };
}

/** What a search tries to tell apart: each row's class from 0, and its weight. */
export interface Target {
  classOf: Uint16Array;
  classes: number;
  weights: Float64Array;
  /** Gini impurity grows a tree well. The count of errors is what the rules are judged by. */
  criterion: 'gini' | 'errors';
}

/** Higher is purer. `counts` holds one side's weight of each class. */
function purity(counts: Float64Array, { criterion }: Target): number {
  let total = 0;
  let squares = 0;
  let most = 0;
  for (let c = 0; c < counts.length; c++) {
    total += counts[c];
    squares += counts[c] * counts[c];
    if (counts[c] > most) most = counts[c];
  }
  return criterion === 'errors' ? most : total > 1e-9 ? squares / total : 0;
}

const spares: Float64Array[][] = [];

/** Arrays that are good until the next call. Making new ones would take longer than searching a short column. */
function zeros(lengths: number[]): Float64Array[] {
  return lengths.map((length, at) => ((spares[at] ??= [])[length] ??= new Float64Array(length)).fill(0));
}

export interface Found {
  split: Split;
  gain: number;
}

/** Null where the column parts nothing. Gaps go where they do most good, and otherwise with the greater weight. */
export function bestSplitBy(
  examples: BinnedExamples,
  predictor: number,
  rows: Uint32Array,
  target: Target,
): Found | null {
  const [{ bins, tops }, { classOf, classes, weights }] = [examples.binned[predictor], target];
  const [counts, masses, totals, low, high] = zeros([tops.length * classes, tops.length, classes, classes, classes]);
  for (let i = 0; i < rows.length; i++) counts[bins[rows[i]] * classes + classOf[rows[i]]] += weights[rows[i]];
  let mass = 0;
  for (let bin = 0, at = 0; bin < tops.length; mass += masses[bin++])
    for (let c = 0; c < classes; c++, at++) {
      masses[bin] += counts[at];
      totals[c] += counts[at];
    }

  const filled: number[] = [];
  for (let bin = 1; bin < tops.length; bin++) if (masses[bin] > 0) filled.push(bin);
  const { isOrdered } = examples.predictors[predictor];
  const shareOf = (bin: number, c: number): number => counts[bin * classes + c] / masses[bin];
  const orders = isOrdered
    ? [filled]
    : range(classes).flatMap((c) => (totals[c] > 0 ? [filled.toSorted((a, b) => shareOf(a, c) - shareOf(b, c))] : []));

  const before = purity(totals, target);
  let best = { gain: 1e-9, order: filled, cut: -1, areGapsHigh: false };
  for (const order of orders)
    for (const areGapsLow of masses[0] > 0 ? [true, false] : [true]) {
      low.fill(0);
      let lowMass = 0;
      for (let cut = 0; cut < order.length; cut++) {
        if (cut === 0 && !areGapsLow) continue;
        const bin = cut === 0 ? 0 : order[cut - 1];
        lowMass += masses[bin];
        for (let c = 0; c < classes; c++) high[c] = totals[c] - (low[c] += counts[bin * classes + c]);
        const gain = purity(low, target) + purity(high, target) - before;
        if (gain > best.gain + 1e-9)
          best = { gain, order, cut, areGapsHigh: masses[0] > 0 ? !areGapsLow : 2 * lowMass < mass };
      }
    }
  const { gain, order, cut, areGapsHigh } = best;
  if (cut < 0) return null;
  // A level that these rows lack says as little as a gap.
  const isHighLevel = (level: number): boolean => (masses[level] > 0 ? order.indexOf(level) >= cut : areGapsHigh);
  const highLevels = isOrdered || cut === 0 ? null : range(tops.length).slice(1).filter(isHighLevel);
  const threshold = cut === 0 ? -Infinity : tops[order[cut - 1]];
  return { gain, split: { predictor, threshold, isInclusive: false, highLevels, areGapsHigh } };
}

export function bestSplit(examples: BinnedExamples, usable: number[], rows: Uint32Array, target: Target): Found | null {
  let best: Found | null = null;
  for (const predictor of usable) {
    const found = bestSplitBy(examples, predictor, rows, target);
    if (found && (!best || found.gain > best.gain + 1e-9)) best = found;
  }
  return best;
}
