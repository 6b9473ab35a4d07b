// How the adaptive method sees the columns: some as measurements, perhaps through their principal components, and
// some as levels. A view is saved with its model.
import { addScaled, combined, range } from '../arrays';
import { loggedColumn, type Log } from '../data/logs';
import type { Points } from '../data/points';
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

const COLUMNS_AT_ONCE = 32;

export const widthOf = ({ measured, axes }: View): number => (axes ?? measured).length;

export function standardised({ dimension, log, mean, spread }: MeasuredColumn, points: Points): Float64Array {
  const values = loggedColumn(points.columns[dimension], log);
  const scores = new Float64Array(values.length);
  for (let i = 0; i < scores.length; i++) scores[i] = (values[i] - mean) / spread;
  return scores;
}

/**
 * A row with gaps is placed by the cells that it has, and on only as large a share of the axes as it has of the cells.
 */
function projected(measured: MeasuredColumn[], axes: Axis[], points: Points): Float64Array[] {
  const rows = points.weights.length;
  const scores = axes.map(() => new Float64Array(rows));
  const unseen = axes.map(() => new Float64Array(rows));
  const gaps = new Uint16Array(rows);
  const filled = (column: MeasuredColumn, k: number): Float64Array => {
    const values = standardised(column, points);
    for (let i = 0; i < rows; i++) {
      if (values[i] === values[i]) continue;
      values[i] = 0;
      gaps[i]++;
      for (let a = 0; a < axes.length; a++) unseen[a][i] += axes[a].direction[k] ** 2;
    }
    return values;
  };
  for (let first = 0; first < measured.length; first += COLUMNS_AT_ONCE) {
    const some = measured.slice(first, first + COLUMNS_AT_ONCE).map((column, k) => filled(column, first + k));
    axes.forEach(({ direction, deviation }, a) =>
      addScaled(scores[a], 1 / deviation, combined(some, direction.slice(first, first + some.length))),
    );
  }
  gaps.forEach((count, i) => {
    if (count === 0) return;
    const kept = Math.round(axes.length * (1 - count / measured.length));
    scores.forEach((axis, a) => (axis[i] = a < kept && unseen[a][i] < 0.9 ? axis[i] / (1 - unseen[a][i]) : NaN));
  });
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

export function rowsUnder({ measured, axes, coded }: View, points: Points): MixtureRows {
  let levels = 0;
  return {
    measured: axes ? projected(measured, axes, points) : measured.map((column) => standardised(column, points)),
    coded: coded.map((column) => codesOf(column, points, (levels += column.levels) - column.levels + 1)),
    levels,
    weights: points.weights,
  };
}

/** What the kernel's J lacks of minus the log-likelihood of the measured columns in their original units. */
export function unitsCost({ measured, axes }: View, points: Points, rows: MixtureRows): number {
  const { weights } = points;
  const halfLogTau = Math.log(2 * Math.PI) / 2;
  let cost = 0;
  for (const { dimension, log, spread } of measured) {
    const values = points.columns[dimension];
    const each = halfLogTau + Math.log(spread);
    for (let i = 0; i < values.length; i++) {
      if (values[i] !== values[i] || weights[i] === 0) continue;
      cost += weights[i] * (log ? each + Math.log(Math.max(values[i], log.least) + log.shift) : each);
    }
  }
  axes?.forEach(({ deviation }, a) => {
    const each = Math.log(deviation);
    rows.measured[a].forEach((score, i) => score === score && (cost += weights[i] * each));
  });
  return cost;
}
