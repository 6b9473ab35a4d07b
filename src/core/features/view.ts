// How the adaptive method sees the columns: some as measurements, perhaps through their principal components, and
// some as levels. A view is saved with its model.
import { combined, range, sum } from '../arrays';
import { hasGaps } from '../data/column-facts';
import { loggedColumn, type Log } from '../data/logs';
import { sliceRows, startOfSlice, type Points } from '../data/points';
import { oncePer } from '../once-per';
import { Dataset } from '../wasm/dataset';
import type { Machine } from '../wasm/machine';
import type { MixtureRows } from '../wasm/mixture-data';

export interface MeasuredColumn {
  dimension: number;
  log: Log | null;
  /** Both after the logarithm. */
  mean: number;
  spread: number;
}

/** Levels from a column's few `values`, or else from as many indicator columns as there are levels. */
export interface CodedColumn {
  dimension: number;
  levels: number;
  values: number[] | null;
}

export interface Axis {
  /** Of length 1, over the measured columns. */
  direction: number[];
  deviation: number;
}

export interface View {
  measured: MeasuredColumn[];
  /** For a wide table, the components that stand in for the measured columns. */
  axes: Axis[] | null;
  coded: CodedColumn[];
}

/** Rows are projected this many cells at a time. */
const SLICE_CELLS = 1_000_000;

export const widthOf = ({ measured, axes }: View): number => (axes ?? measured).length;

export function standardised({ dimension, log, mean, spread }: MeasuredColumn, points: Points): Float64Array {
  const values = loggedColumn(points.columns[dimension], log);
  const scores = new Float64Array(values.length);
  for (let i = 0; i < scores.length; i++) scores[i] = (values[i] - mean) / spread;
  return scores;
}

/** The measured columns as z-scores, in the kernel. */
export const standardRows = (machine: Machine, measured: MeasuredColumn[], { columns, weights }: Points): Dataset =>
  new Dataset(
    machine,
    { columns: measured.map(({ dimension }) => columns[dimension]), weights },
    {
      logs: measured.map(({ log }) => log),
      offsets: measured.map(({ mean }) => mean),
      spreads: measured.map(({ spread }) => spread),
      unit: 1,
    },
  );

/**
 * A row with gaps is placed by the cells that it has, and on only as large a share of the axes as it has of the cells.
 */
function allowForGaps(scores: Float64Array[], measured: MeasuredColumn[], axes: Axis[], points: Points): void {
  const unseen = scores.map(({ length }) => new Float64Array(length));
  const gaps = new Uint16Array(points.weights.length);
  measured.forEach(({ dimension }, k) => {
    const values = points.columns[dimension];
    for (let i = 0; i < values.length; i++) {
      if (values[i] === values[i]) continue;
      gaps[i]++;
      for (let a = 0; a < axes.length; a++) unseen[a][i] += axes[a].direction[k] ** 2;
    }
  });
  gaps.forEach((count, i) => {
    if (count === 0) return;
    const kept = Math.round(axes.length * (1 - count / measured.length));
    scores.forEach((axis, a) => (axis[i] = a < kept && unseen[a][i] < 0.9 ? axis[i] / (1 - unseen[a][i]) : NaN));
  });
}

/** Each over its deviation. */
const directionsOf = oncePer((axes: Axis[]): Float64Array[] =>
  axes.map(({ direction, deviation }) => combined([new Float64Array(direction)], [1 / deviation])),
);

function projected(machine: Machine, measured: MeasuredColumn[], axes: Axis[], points: Points): Float64Array[] {
  const scores = axes.map(() => new Float64Array(points.weights.length));
  const directions = directionsOf(axes);
  const rows = Math.ceil(SLICE_CELLS / measured.length);
  for (let first = 0; first < points.weights.length; first += rows) {
    const slice = sliceRows(points, first, first + rows);
    using dataset = standardRows(machine, measured, slice);
    const planes = dataset.products(directions);
    if (dataset.hasGaps) allowForGaps(planes, measured, axes, slice);
    planes.forEach((plane, a) => scores[a].set(plane, first));
  }
  return scores;
}

/** A fit, its centres, its indices and its outputs all project the same rows, or slices of them. */
const projections = new WeakMap<ArrayBufferLike, { axes: Axis[]; columns: Float64Array[]; scores: Float64Array[] }>();

function projectedOnce(machine: Machine, measured: MeasuredColumn[], axes: Axis[], points: Points): Float64Array[] {
  const { columns, weights } = points;
  const latest = projections.get(columns[0].buffer);
  const first = latest?.axes === axes ? startOfSlice(latest.columns, columns) : -1;
  if (latest && first >= 0) return latest.scores.map((own) => own.subarray(first, first + weights.length));
  const scores = projected(machine, measured, axes, points);
  projections.set(columns[0].buffer, { axes, columns, scores });
  return scores;
}

/** Levels are numbered on from `first`, and a gap is 0. A value that was never seen takes the nearest level. */
function codesOf({ dimension, levels, values }: CodedColumn, { columns }: Points, first: number): Float64Array {
  const own = columns[dimension];
  const codes = new Float64Array(own.length);
  if (values) {
    for (let i = 0; i < codes.length; i++) {
      let level = 0;
      while (level + 1 < levels && own[i] - values[level] > values[level + 1] - own[i]) level++;
      if (own[i] === own[i]) codes[i] = first + level;
    }
  } else {
    for (const level of range(levels)) {
      const indicator = columns[dimension + level];
      for (let i = 0; i < codes.length; i++) if (indicator[i] === 1) codes[i] = first + level;
    }
  }
  return codes;
}

export function rowsUnder(machine: Machine, { measured, axes, coded }: View, points: Points): MixtureRows {
  let levels = 0;
  return {
    measured: axes
      ? projectedOnce(machine, measured, axes, points)
      : measured.map((column) => standardised(column, points)),
    coded: coded.map((column) => codesOf(column, points, (levels += column.levels) - column.levels + 1)),
    levels,
    weights: points.weights,
  };
}

/** The weighted sum, over the cells that are present, of `each` and of the logarithm's own part. */
function columnCost(values: Float64Array, weights: Float64Array, each: number, log: Log | null): number {
  let cost = 0;
  for (let i = 0; i < values.length; i++) {
    if (values[i] !== values[i] || weights[i] === 0) continue;
    cost += weights[i] * (log ? each + Math.log(Math.max(values[i], log.least) + log.shift) : each);
  }
  return cost;
}

/** What the kernel's J lacks of minus the log-likelihood of the measured columns in their original units. */
export function unitsCost({ measured, axes }: View, { columns, weights }: Points, rows: MixtureRows): number {
  const [halfLogTau, total] = [Math.log(2 * Math.PI) / 2, sum(weights)];
  const costOf = (values: Float64Array, each: number, log: Log | null): number =>
    log || hasGaps(values) ? columnCost(values, weights, each, log) : total * each;
  return sum([
    ...measured.map(({ dimension, log, spread }) => costOf(columns[dimension], halfLogTau + Math.log(spread), log)),
    ...(axes ?? []).map(({ deviation }, a) => costOf(rows.measured[a], Math.log(deviation), null)),
  ]);
}
