// A few rules that place a row as the model does, and how often they do so on rows that they were not made from.
import { bestBy, range, sum } from '../arrays';
import type { Steps } from '../job';
import {
  agreementOn,
  bestInTurn,
  foldsOf,
  groupWeights,
  placedRows,
  sampled,
  valueAt,
  type Agreement,
  type Examples,
  type Fold,
} from './examples';
import { bestSplitBy, isHigh, withBins, type BinnedExamples, type Split } from './splits';
import { cutBetween, rounded } from './thresholds';
import {
  improved,
  leafOf,
  leavesOf,
  reaching,
  simplified,
  splitsOf,
  treesOfEachSize,
  type Training,
  type Tree,
} from './tree';

/** Rows on this side of the split are outliers. */
export interface Exception {
  split: Split;
  side: 'low' | 'high';
}

export interface RuleSet {
  /** These come first, so that the other rules need not each shut the outliers out. */
  exceptions: Exception[];
  tree: Tree;
  /** A row that has none of these predictors gets no group. It is empty where such rows mostly have one. */
  needed: number[];
}

export interface TestedRules extends RuleSet {
  /** Of these very rules on the rows outside a sample, or else of rules that were made in the same way, in folds. */
  heldOut: Agreement & { isCrossValidated: boolean };
}

const MOST_ROWS = 8000;
const MOST_CELLS = 2_000_000;
const MOST_PREDICTORS = 48;
const MOST_EXCEPTIONS = 3;
/** Each further rule must add this much agreement. */
const RULE_PENALTY = 0.007;

const mostRules = (groups: number): number => Math.max(12, 2 * groups);
const mostConditions = (groups: number): number => Math.max(5, Math.ceil(Math.log2(groups)) + 2);

/** The place of the first exception that takes the row, or -1. */
export const exceptionOf = (exceptions: Exception[], { predictors }: Examples, row: number): number =>
  exceptions.length > 0
    ? exceptions.findIndex(({ split, side }) => isHigh(split, predictors, row) === (side === 'high'))
    : -1;

export function lacksAll(needed: number[], { predictors }: Examples, row: number): boolean {
  for (const k of needed) if (!Number.isNaN(valueAt(predictors[k], row))) return false;
  return needed.length > 0;
}

export function groupByRules({ exceptions, tree, needed }: RuleSet, examples: Examples, row: number): number {
  if (lacksAll(needed, examples, row)) return 0;
  return exceptionOf(exceptions, examples, row) < 0 ? leafOf(tree, examples.predictors, row).group : examples.groups;
}

function withNeeded({ exceptions, tree }: Omit<RuleSet, 'needed'>, all: Examples): RuleSet {
  const used = [
    ...new Set([...exceptions.map(({ split }) => split), ...splitsOf(tree)].map(({ predictor }) => predictor)),
  ];
  let placedLead = 0;
  for (let row = 0; row < all.labels.length; row++)
    if (lacksAll(used, all, row)) placedLead += all.labels[row] ? 1 : -1;
  return { exceptions, tree, needed: placedLead > 0 ? [] : used };
}

/** The cut beyond all ordinary rows that takes most of the outliers. */
function nextException({ predictors, labels, groups }: Examples, rows: Uint32Array): Exception | null {
  const [outliers, ordinary] = [true, false].map((wanted) => rows.filter((row) => (labels[row] === groups) === wanted));
  if (outliers.length === 0) return null;
  let best: (Exception & { merit: number }) | null = null;
  for (const [predictor, { values, levels }] of predictors.entries()) {
    if (levels > 0) continue;
    let [least, most] = [Infinity, -Infinity];
    for (const row of ordinary)
      if (values[row] === values[row]) [least, most] = [Math.min(least, values[row]), Math.max(most, values[row])];
    for (const side of least < most ? (['high', 'low'] as const) : []) {
      const beyond = Array.from(outliers, (row) => values[row]).filter((value) =>
        side === 'high' ? value > most : value < least,
      );
      if (beyond.length === 0) continue;
      const nearest = bestBy(beyond, (value) => (side === 'high' ? -value : value));
      const [below, above] = side === 'high' ? [most, nearest] : [nearest, least];
      // Among cuts that take as many, the one in the widest gap.
      const merit = beyond.length + (above - below) / (above - below + most - least);
      const split = { predictor, ...cutBetween(below, above), highLevels: null, areGapsHigh: side === 'low' };
      if (!best || merit > best.merit) best = { split, side, merit };
    }
  }
  return best && { split: best.split, side: best.side };
}

/** In a wide table, the columns that best part each group from the rest. */
function* usablePredictors(examples: BinnedExamples, rows: Uint32Array): Steps<number[]> {
  const { predictors, labels, weights, groups } = examples;
  if (predictors.length <= 2 * MOST_PREDICTORS) return range(predictors.length);
  const gains: number[][] = [];
  for (let group = 1; group <= groups; group++) {
    yield;
    const classOf = labels.map((label) => Number(label === group));
    const target = { classOf, classes: 2, weights, criterion: 'gini' } as const;
    gains.push(predictors.map((_, k) => bestSplitBy(examples, k, rows, target)?.gain ?? 0));
  }
  return bestInTurn(gains, Math.max(MOST_PREDICTORS, 2 * groups));
}

/** The rules of each size that some rows give, before the finishing that only the chosen size gets. */
interface Drafts extends Training {
  rows: Uint32Array;
  exceptions: Exception[];
  trees: Tree[];
}

function* draftsFrom(examples: BinnedExamples, all: Uint32Array): Steps<Drafts> {
  const exceptions: Exception[] = [];
  let rows = all;
  while (examples.hasOutliers && exceptions.length < MOST_EXCEPTIONS) {
    const next = nextException(examples, rows);
    if (!next) break;
    exceptions.push(next);
    rows = rows.filter((row) => exceptionOf(exceptions, examples, row) < 0);
  }
  const training = { examples, usable: yield* usablePredictors(examples, rows) };
  yield;
  const trees = treesOfEachSize(training, rows, mostRules(examples.groups), mostConditions(examples.groups));
  return { ...training, rows, exceptions, trees };
}

const draftOf = ({ trees }: Drafts, size: number): Tree => trees[Math.min(size, trees.length) - 1];

function* finished(drafts: Drafts, size: number, all: Examples): Steps<RuleSet> {
  const { examples, rows, exceptions } = drafts;
  let tree = draftOf(drafts, size);
  for (let pass = 0; pass < 2; pass++) {
    yield;
    tree = improved(tree, drafts, rows);
  }
  tree = simplified(tree, examples, rows);
  const totals = groupWeights(examples, rows);
  for (let group = 1; group <= examples.groups - Number(exceptions.length > 0); group++)
    if (totals[group] > 0) tree = reaching(tree, group, drafts, rows);
  const round = simplified(rounded(tree, examples, rows), examples, rows);
  const reached = (own: Tree): number => new Set(leavesOf(own).map(({ group }) => group)).size;
  return withNeeded({ exceptions, tree: reached(round) === reached(tree) ? round : tree }, all);
}

export function* fitRules(all: Examples): Steps<TestedRules> {
  const most = Math.min(MOST_ROWS, Math.max(MOST_ROWS / 4, MOST_CELLS / all.predictors.length));
  const { sample, rest } = sampled(all, most);
  const examples = yield* withBins(sample);
  const isCrossValidated = rest.length === 0;
  const folds: (Fold & Drafts)[] = [];
  for (const fold of foldsOf(examples).slice(0, isCrossValidated ? undefined : 1))
    folds.push({ ...fold, ...(yield* draftsFrom(examples, fold.train)) });

  const masses = folds.map(({ test }) => sum(groupWeights(examples, test)));
  const agreed = (rules: RuleSet, f: number): number =>
    masses[f] * agreementOn(examples, folds[f].test, (row) => groupByRules(rules, examples, row)).share;
  const bySize = range(mostRules(all.groups)).map((at) =>
    folds.map(
      (fold, f) => agreed({ ...fold, tree: draftOf(fold, at + 1), needed: [] }, f) - RULE_PENALTY * at * masses[f],
    ),
  );
  /** A fold has no say in the size of the rules that are tested on it, or luck would count as agreement. */
  const bestSize = (without?: number): number =>
    1 + bySize.indexOf(bestBy(bySize, (merits) => sum(merits.filter((_, f) => f !== without))));

  const rules = yield* finished(yield* draftsFrom(examples, placedRows(examples)), bestSize(), all);
  yield;
  if (!isCrossValidated)
    return {
      ...rules,
      heldOut: { ...agreementOn(all, rest, (row) => groupByRules(rules, all, row)), isCrossValidated },
    };
  let total = 0;
  for (const [f, fold] of folds.entries()) total += agreed(yield* finished(fold, bestSize(f), all), f);
  return { ...rules, heldOut: { share: total / sum(masses) || 0, rows: examples.labels.length, isCrossValidated } };
}
