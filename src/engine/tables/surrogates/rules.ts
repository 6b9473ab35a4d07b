// A table's rules: fitted on its columns as the user knows them, and told with their names and levels.
import { range } from '@core/arrays';
import { decodeCenters } from '@core/features/encoding';
import { centersOf } from '@core/groups/groups';
import { paced } from '@core/job';
import type { Examples, Predictor } from '@core/surrogates/examples';
import { exceptionOf, fitRules, lacksAll, type Exception, type TestedRules } from '@core/surrogates/rules';
import { leafOf, type Leaf, type Tree } from '@core/surrogates/tree';
import { oncePer } from '@core/once-per';
import { having } from '@shared/tables/columns';
import type { Bound, Condition, Rule, TableRules } from '@shared/tables/rules';
import type { Analysis } from '../analysis';
import { UNTICKED } from '../columns/levels';
import { askableFeatures, labelled } from './examples';

/** The features that a predictor is made of. */
export interface Term {
  feature: number;
  minus: number | null;
}

export interface FoundRules {
  fitted: TestedRules;
  terms: Term[];
  told: TableRules;
}

/** One side of a split, on the way to a leaf. */
type Turn = Exception;

const MOST_PAIRS = 60;
const PAUSE_ROWS = 100_000;

/**
 * A curve's level says nothing of its shape, so rules compare its points. The pairs that are offered are those whose
 * difference varies most between two groups' centres.
 */
function comparedPoints({ result: { encoding, model } }: Analysis): Term[] {
  const centers = decodeCenters(encoding, centersOf(model));
  const points = centers.flatMap((own, feature) =>
    encoding.features[feature].kind === 'amount' && 'amounts' in own ? [{ feature, amounts: own.amounts }] : [],
  );
  const groups = range(points[0].amounts.length);
  const orders = groups.flatMap((a) =>
    range(a).map((b) => points.toSorted((p, q) => p.amounts[a] - p.amounts[b] - (q.amounts[a] - q.amounts[b]))),
  );
  const pairs = new Map<string, Term>();
  // The two ends of each order come first, and then pairs that lie further in.
  for (let inset = 0; inset < points.length - 1 && pairs.size < MOST_PAIRS; inset++)
    for (const order of orders)
      for (let low = 0; low <= inset && pairs.size < Math.max(MOST_PAIRS, orders.length); low++) {
        const [minus, feature] = [order[low].feature, order[points.length - 1 - inset + low].feature].sort(
          (a, b) => a - b,
        );
        pairs.set(`${feature} ${minus}`, { feature, minus });
      }
  return [...pairs.values()];
}

function termsOf(analysis: Analysis): Term[] {
  const own = askableFeatures(analysis).map((feature) => ({ feature, minus: null }));
  return analysis.result.encoding.byShape ? [...comparedPoints(analysis), ...own] : own;
}

function predictorOf({ variables, result }: Analysis, { feature, minus }: Term): Predictor {
  const { values, levels } = variables[feature];
  const isOrdered = result.encoding.features[feature].kind !== 'category' || !levels;
  return { values, levels: levels?.length ?? 0, isOrdered, ...(minus !== null && { minus: variables[minus].values }) };
}

const pathsOf = (tree: Tree, turns: Turn[] = []): [Leaf, Turn[]][] =>
  'split' in tree
    ? (['low', 'high'] as const).flatMap((side) => pathsOf(tree[side], [...turns, { split: tree.split, side }]))
    : [[tree, turns]];

export function passes({ split: { highLevels, threshold }, side }: Turn, level: number): boolean {
  return (highLevels ? highLevels.includes(level) : level > threshold) === (side === 'high');
}

const areCounts = oncePer((values: Float64Array) => values.every((value) => !(value < 0 || value % 1 > 0)));

/** All the turns that a path takes on one term, as one condition. Later turns are the narrower. */
function conditionOf(analysis: Analysis, { feature, minus }: Term, turns: Turn[], hasGaps: boolean): Condition {
  const { variables, table, recipe, result } = analysis;
  const takesGaps = hasGaps ? turns.every(({ split, side }) => split.areGapsHigh === (side === 'high')) : null;
  const { levels, values } = variables[feature];
  if (levels) {
    const chosen = levels.filter((_, at) => turns.every((turn) => passes(turn, at + 1)));
    if (chosen.length === 1 && chosen[0] === UNTICKED) return { feature, takesGaps: true, kind: 'gap' };
    const isOrdered = result.encoding.features[feature].kind === 'scale';
    return {
      feature,
      takesGaps,
      ...(chosen.length > 0 ? { kind: 'levels', all: levels, chosen, isOrdered } : { kind: 'gap' }),
    };
  }
  const [from, to] = (['high', 'low'] as const).map((wanted): Bound | null => {
    const bounds = turns
      .filter(({ side }) => side === wanted)
      .map(({ split }) => ({ value: split.threshold, isInclusive: split.isInclusive === (wanted === 'high') }));
    const inward = wanted === 'high' ? -1 : 1;
    return (
      bounds.sort((a, b) => inward * (a.value - b.value) || Number(a.isInclusive) - Number(b.isInclusive)).at(0) ?? null
    );
  });
  if (to && to.value < (from?.value ?? -Number.MAX_VALUE)) return { feature, takesGaps, kind: 'gap' };
  if (to?.value === -Infinity || (to && to.value === from?.value && !(to.isInclusive && from.isInclusive)))
    return { feature, takesGaps, kind: 'gap' };
  const { unit } = table.columns[having(recipe.columns, 'feature')[feature].place];
  return {
    feature,
    takesGaps,
    kind: 'range',
    minus,
    from: from?.value === -Infinity ? null : from,
    to,
    unit,
    isCount: areCounts(values),
  };
}

/** Runs the rules over every row, which gives each rule's own figures and those of the whole. */
async function told(analysis: Analysis, examples: Examples, terms: Term[], fitted: TestedRules): Promise<TableRules> {
  const [{ labels, weights, predictors, groups }, { exceptions, tree, needed, heldOut }] = [examples, fitted];
  const paths = [...exceptions.map((turn): [Leaf, Turn[]] => [{ group: groups }, [turn]]), ...pathsOf(tree)];
  const places = new Map(paths.map(([leaf], at) => [leaf, at]));
  const tallies = paths.map(() => ({ rows: 0, weight: 0, agreedRows: 0, agreed: 0 }));
  const members = new Float64Array(groups + 1);
  let rows = 0;
  for (let row = 0; row < labels.length; row++) {
    if (row % PAUSE_ROWS === 0) await analysis.job.pause();
    if (labels[row] === 0) continue;
    rows++;
    members[labels[row]] += weights[row];
    if (lacksAll(needed, examples, row)) continue;
    const first = exceptionOf(exceptions, examples, row);
    const at = first < 0 ? (places.get(leafOf(tree, predictors, row)) ?? 0) : first;
    const [tally, agrees] = [tallies[at], Number(paths[at][0].group === labels[row])];
    tally.rows++;
    tally.weight += weights[row];
    tally.agreedRows += agrees;
    tally.agreed += agrees * weights[row];
  }

  const hasGaps = oncePer(({ values, minus = values }: Predictor) =>
    labels.some((label, row) => label > 0 && Number.isNaN(values[row] + minus[row])),
  );
  const rules = paths.map(([{ group }, turns], at): Rule => {
    const used = [...new Set(turns.map(({ split }) => split.predictor))];
    const on = (k: number): Turn[] => turns.filter(({ split }) => split.predictor === k);
    return {
      group: group - 1,
      conditions: used.map((k) => conditionOf(analysis, terms[k], on(k), hasGaps(predictors[k]))),
      comesFirst: at < exceptions.length,
      agreement: { share: tallies[at].agreed / tallies[at].weight || 0, rows: tallies[at].rows },
    };
  });
  const total = (key: 'agreed' | 'agreedRows', group?: number): number =>
    tallies.reduce((all, tally, at) => all + (rules[at].group === (group ?? rules[at].group) ? tally[key] : 0), 0);
  return {
    rules: rules.toSorted(
      (a, b) => Number(b.comesFirst) - Number(a.comesFirst) || a.group - b.group || b.agreement.rows - a.agreement.rows,
    ),
    heldOut,
    overall: { share: total('agreed') / members.reduce((a, b) => a + b) || 0, rows, agreed: total('agreedRows') },
    found: range(groups).map((j) => (members[j + 1] > 0 ? total('agreed', j) / members[j + 1] : null)),
    needsValue: needed.length > 0,
    untested: analysis.result.columns.filter((_, k) => !terms.some(({ feature }) => feature === k)),
  };
}

const known = new WeakMap<Uint16Array, FoundRules>();

/** The screen, the report and the SQL all get the same rules, which are fitted once. */
export async function rulesFor(analysis: Analysis): Promise<FoundRules> {
  const { labels } = analysis.assignment;
  const earlier = known.get(labels);
  if (earlier) return earlier;
  const terms = termsOf(analysis);
  const examples = { ...labelled(analysis), predictors: terms.map((term) => predictorOf(analysis, term)) };
  const rules = await paced(analysis.job, fitRules(examples));
  // In a column of ticks, a blank is an answer.
  const hasTicks = rules.needed.some((k) => analysis.variables[terms[k].feature].levels?.includes(UNTICKED));
  const fitted = hasTicks ? { ...rules, needed: [] } : rules;
  const found = { fitted, terms, told: await told(analysis, examples, terms, fitted) };
  known.set(labels, found);
  return found;
}
