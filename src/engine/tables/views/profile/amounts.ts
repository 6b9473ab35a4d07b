// The means, quantiles and ranks of one column in every group, from one sort.
import { sum } from '@core/arrays';
import { sortOrder } from '@core/data/sort-order';
import type { Amounts } from '@shared/tables/profiles';
import { rankTests } from './cell-tests';
import type { Members, MemberCounts } from './tally';
import { chiSquaredTail } from './tests';

const BOX = [0.05, 0.25, 0.5, 0.75, 0.95];

/** A column with more values than this is not told by the share of each. */
const MAX_FEW_VALUES = 11;

/**
 * Quantiles of values that come in rising order. They are interpolated as in R and NumPy, with a weight of k counting
 * as k copies; where a weight is below 1, the smallest counts as one copy.
 */
class Quantiles {
  private readonly positions: number[];
  /** The copies on either side of each position. */
  private readonly wanted: number[];
  private readonly found = new Map<number, number>();
  private next = 0;
  private seen = 0;
  private latest = NaN;

  constructor(
    total: number,
    private readonly oneCopy: number,
  ) {
    this.positions = BOX.map((share) => (total / oneCopy - 1) * share);
    this.wanted = this.positions.flatMap((at) => [Math.floor(at), Math.ceil(at)]).sort((a, b) => a - b);
  }

  add(value: number, weight: number): void {
    this.seen += weight;
    this.latest = value;
    while (this.next < this.wanted.length && this.seen > (this.wanted[this.next] + 0.5) * this.oneCopy)
      this.found.set(this.wanted[this.next++], value);
  }

  get box(): number[] {
    if (this.seen === 0) return [];
    return this.positions.map((at) => {
      const [low, high] = [Math.floor(at), Math.ceil(at)].map((copy) => this.found.get(copy) ?? this.latest);
      return low + (at % 1) * (high - low);
    });
  }
}

export interface RankedColumn {
  amounts: Amounts;
  /** The share of the ranks' variance that lies between the groups. */
  strength: number;
  /** Kruskal and Wallis's test, corrected for ties. */
  p: number | null;
  /** The distinct values in rising order, if there are few. */
  fewValues: number[] | null;
}

const orders = new WeakMap<Float64Array, Uint32Array | null>();

/** The window ranks a column for each result and count, and a command only once. So an order is kept from its second use. */
function orderOf(values: Float64Array): Uint32Array {
  const known = orders.get(values);
  if (known) return known.slice();
  const order = sortOrder(values);
  orders.set(values, known === null ? order.slice() : null);
  return order;
}

export function rankColumn(
  values: Float64Array,
  { labels, weights, groups }: Members,
  tally: MemberCounts,
): RankedColumn {
  const order = orderOf(values);
  let rows = 0;
  let oneCopy = 1;
  for (let i = 0; i < order.length; i++) {
    const row = order[i];
    if (labels[row] === 0 || weights[row] === 0) continue;
    order[rows++] = row;
    oneCopy = Math.min(oneCopy, weights[row]);
  }
  const total = sum(tally.weights);
  const all = new Quantiles(total, oneCopy);
  const own = Array.from(tally.weights, (weight) => new Quantiles(weight, oneCopy));
  const [sums, rankSums] = [new Float64Array(groups), new Float64Array(groups)];
  const distinct: number[] = [];
  let [below, rankVariance] = [0, 0];
  for (let first = 0, end = 0; first < rows; first = end) {
    const value = values[order[first]];
    let tied = 0;
    for (; end < rows && values[order[end]] === value; end++) tied += weights[order[end]];
    // Ranks run from -0.5 to 0.5, and tied rows share the middle one.
    const rank = (below + tied / 2) / total - 0.5;
    for (let i = first; i < end; i++) {
      const group = labels[order[i]] - 1;
      const weight = weights[order[i]];
      sums[group] += weight * value;
      rankSums[group] += weight * rank;
      own[group].add(value, weight);
    }
    all.add(value, tied);
    below += tied;
    rankVariance += (tied / total) * rank * rank;
    if (distinct.length <= MAX_FEW_VALUES) distinct.push(value);
  }

  const deviation = distinct.length > 1 ? Math.sqrt(rankVariance) : Infinity;
  const standings = Array.from(rankSums, (ranks, j) => ranks / tally.weights[j] / deviation);
  const strength = sum(standings.map((standing, j) => (standing ** 2 * tally.weights[j]) / total || 0));
  const boxes = own.map(({ box }) => box);
  const filledGroups = tally.counts.filter((count) => count > 0).length;
  return {
    amounts: {
      means: Array.from(sums, (own, j) => own / tally.weights[j]),
      medians: boxes.map((box) => box.at(2) ?? NaN),
      boxes,
      standings,
      ps: distinct.length > 1 ? rankTests(standings, tally) : standings.map(() => NaN),
      overallMean: sum(sums) / total,
      overallMedian: all.box.at(2) ?? NaN,
    },
    strength,
    p: distinct.length > 1 ? chiSquaredTail((tally.effectiveRows - 1) * strength, filledGroups - 1) : null,
    fewValues: distinct.length <= MAX_FEW_VALUES ? distinct : null,
  };
}
