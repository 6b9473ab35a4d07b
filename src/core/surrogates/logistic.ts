// Multinomial logistic regression with a ridge, on rows that fill two terms at most for each question.
import { dot, rowsOf } from '../arrays';
import { flooredFactor, solveLower } from '../data/cholesky';
import { descend } from '../data/quasi-newton';
import type { Steps } from '../job';
import { product, type Sparse } from './sparse';

export interface Design {
  /** A column for each term. Term 0 is the constant. */
  rows: Sparse;
  /** The same matrix, transposed. */
  terms: Sparse;
  /** The ridge of each term. */
  penalties: number[];
  /** From 1. */
  labels: Uint16Array;
  weights: Float64Array;
  groups: number;
}

/** A descent ends when a step promises less than this much log-likelihood for each row. */
const TOLERANCE = 1e-4;

/** Each row's chance of each group, a row after another. `coefficients` has each term's for every group in turn. */
export function chancesOf({ rows, groups }: Design, coefficients: Float64Array): Float64Array {
  const chances = product(rows, coefficients, groups);
  for (let at = 0; at < chances.length; at += groups) {
    let top = -Infinity;
    let total = 0;
    for (let j = 0; j < groups; j++) if (chances[at + j] > top) top = chances[at + j];
    for (let j = 0; j < groups; j++) total += chances[at + j] = Math.exp(chances[at + j] - top);
    for (let j = 0; j < groups; j++) chances[at + j] /= total;
  }
  return chances;
}

type Targets = Pick<Design, 'labels' | 'weights' | 'groups'>;

/** Weighted, and laid out as the chances are. */
function residualsOf({ labels, weights, groups }: Targets, chances: Float64Array): Float64Array {
  const residuals = new Float64Array(chances.length);
  for (let row = 0, at = 0; row < labels.length; row++)
    for (let j = 1; j <= groups; j++, at++) {
      const residual = weights[row] * (chances[at] - Number(labels[row] === j));
      residuals[at] = residual * Number(Math.abs(residual) >= 1e-9);
    }
  return residuals;
}

/** Each row's weight times the Gini impurity of its chances, or 0 for a row that is sure. */
function impuritiesOf({ weights, groups }: Targets, chances: Float64Array): Float64Array {
  const impurities = new Float64Array(weights.length);
  for (let row = 0; row < weights.length; row++) {
    let impurity = 1;
    for (let at = row * groups; at < (row + 1) * groups; at++) impurity -= chances[at] * chances[at];
    if (impurity >= 1e-3) impurities[row] = weights[row] * impurity;
  }
  return impurities;
}

/** The slope of minus the log-likelihood, with a plane of terms for each group. */
function slopesAt({ terms, groups, penalties: { length } }: Design, residuals: Float64Array): Float64Array {
  const byTerm = product(terms, residuals, groups);
  return byTerm.map((_, at) => byTerm[(at % length) * groups + Math.floor(at / length)]);
}

/** The Cholesky factor of the curvature, averaged over the groups. */
function curvatureAt({ rows, groups, penalties }: Design, impurities: Float64Array): Float64Array {
  const { width, starts, columns, values } = rows;
  const gram = new Float64Array(width * width);
  for (let row = 0; row < impurities.length; row++) {
    if (impurities[row] === 0) continue;
    for (let first = starts[row], a = first; a < starts[row + 1]; a++) {
      const line = columns[a] * width;
      const value = (impurities[row] * values[a]) / groups;
      for (let b = first; b <= a; b++) gram[line + columns[b]] += value * values[b];
    }
  }
  penalties.forEach((penalty, term) => (gram[term * (width + 1)] += penalty));
  return flooredFactor(gram, penalties);
}

/** For each group, how much a design's terms promise to add to a fit with these chances, by Rao's score statistic. */
export function scoreTest(targets: Targets, chances: Float64Array): (design: Design) => number[] {
  const [impurities, residuals] = [impuritiesOf(targets, chances), residualsOf(targets, chances)];
  return (design) => {
    const factor = curvatureAt(design, impurities);
    return rowsOf(slopesAt(design, residuals), design.penalties.length).map((plane) => {
      solveLower(factor, plane);
      return dot(plane, plane);
    });
  };
}

export interface Fitted {
  coefficients: Float64Array;
  chances: Float64Array;
  /** Minus the penalised log-likelihood. */
  value: number;
}

/** `start` may lack the last terms. The descent is in coordinates that even out the curvature at the start. */
export function* fitLogistic(design: Design, start: Float64Array): Steps<Fitted> {
  const { groups, penalties, labels, weights } = design;
  const width = penalties.length;
  const origin = new Float64Array(width * groups);
  origin.set(start);
  const first = chancesOf(design, origin);
  const factor = curvatureAt(design, impuritiesOf(design, first));

  const probe = (at: Float64Array, known?: Float64Array) => {
    const coefficients = origin.slice();
    rowsOf(at.slice(), width).forEach((move, j) => {
      for (let a = width - 1; a >= 0; a--) {
        move[a] /= factor[a * (width + 1)];
        for (let b = 0; b < a; b++) move[b] -= factor[a * width + b] * move[a];
        coefficients[a * groups + j] += move[a];
      }
    });
    const chances = known ?? chancesOf(design, coefficients);
    const gradient = slopesAt(design, residualsOf(design, chances));
    let value = 0;
    for (let row = 0; row < labels.length; row++)
      value -= weights[row] * Math.log(chances[row * groups + labels[row] - 1] + 1e-300);
    rowsOf(gradient, width).forEach((plane, j) => {
      for (let a = 0; a < width; a++) {
        plane[a] += penalties[a] * coefficients[a * groups + j];
        value += (penalties[a] * coefficients[a * groups + j] ** 2) / 2;
      }
      solveLower(factor, plane);
    });
    return { at, value, gradient, coefficients, chances };
  };
  const worthwhile = TOLERANCE * labels.length;
  return yield* descend(probe, probe(new Float64Array(origin.length), first), {
    bends: [],
    firstScale: 0.5,
    worthwhile,
  });
}
