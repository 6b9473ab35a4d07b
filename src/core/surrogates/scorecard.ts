// A scorecard gives each group points for each answer, and turns the totals into the chance that the model would choose
// that group. It is a logistic regression on an amount and its square, or on a level.
import { gather, indicesWhere, range, sum } from '../arrays';
import { logged, loggedColumn, type Log } from '../data/logs';
import { columnStatistics } from '../data/statistics';
import { standardisedRows } from '../features/curves';
import type { MeasuredColumn } from '../features/view';
import type { Steps } from '../job';
import { seededRandom } from '../random';
import type { Examples } from './examples';
import { chancesOf, fitLogistic, type Design } from './logistic';
import { transposed } from './sparse';

/** What the model does with a column. */
export interface Treatment {
  log: Log | null;
  /** Whether it is a point of a curve, which is standardised among the row's other points. */
  isOfCurve: boolean;
  /** Its part in the fence. */
  fenced: Omit<MeasuredColumn, 'dimension'> | null;
}

export interface Survey extends Examples {
  /** One for each predictor. */
  treatments: Treatment[];
  fenceRadius: number;
}

/** A question's terms are its levels, or else its z-score and the square of that. A last term marks a gap. */
export interface Question extends Treatment {
  predictor: number;
  /** 0 for a question that is scored by its amount, as a scale is too. */
  levels: number;
  /** After the logarithm. A value beyond the ends counts as that end. */
  mean: number;
  spread: number;
  least: number;
  most: number;
}

export interface Scorecard {
  questions: Question[];
  /** As `chancesOf` takes them. */
  complete: Float64Array;
  /** For rows with gaps. It has learned from rows with answers blanked at random, and so knows how little is left. */
  incomplete: Float64Array;
}

const RIDGE = { constant: 1e-3, amount: 0.1, square: 2, level: 0.2, gap: 0.5 };
const LEAST_CURVE_POINTS = 3;
/** The weight of a row's blanked copy, and the chance that each gap in it is followed by another. */
const COPY_WEIGHT = 0.5;
const FURTHER_GAP = 0.4;

export const leastAnswers = (questions: number): number => Math.ceil(questions / 3);

export const termCount = ({ levels }: Pick<Question, 'levels'>): number => (levels || 2) + 1;

/** Each question's answers after its logarithm, with a curve's points standardised among themselves. */
export function answersOf(questions: Treatment[], columns: Float64Array[]): Float64Array[] {
  const answers = columns.map((values, k) => loggedColumn(values, questions[k].log));
  const points = range(questions.length).filter((k) => questions[k].isOfCurve);
  standardisedRows(points.map((k) => answers[k])).forEach((values, at) => (answers[points[at]] = values));
  return answers;
}

export const columnsOf = ({ predictors }: Examples, asked: number[], rows: ArrayLike<number>): Float64Array[] =>
  asked.map((k) => gather(predictors[k].values, rows));

export function questionsOf(
  survey: Survey,
  asked: number[],
  rows: Uint32Array,
): { questions: Question[]; answers: Float64Array[] } {
  const hasCurve = asked.filter((k) => survey.treatments[k].isOfCurve).length >= LEAST_CURVE_POINTS;
  const treatments = asked.map((k) => ({
    ...survey.treatments[k],
    isOfCurve: hasCurve && survey.treatments[k].isOfCurve,
  }));
  const answers = answersOf(treatments, columnsOf(survey, asked, rows));
  const ones = new Float64Array(rows.length).fill(1);
  const questions = asked.map((predictor, at): Question => {
    const { levels, isOrdered } = survey.predictors[predictor];
    const { mean, deviation, min, max } = columnStatistics(answers[at], ones);
    const scale =
      deviation > 0 ? { mean, spread: deviation, least: min, most: max } : { mean: 0, spread: 1, least: 0, most: 0 };
    return { ...treatments[at], predictor, levels: isOrdered && levels !== 2 ? 0 : levels, ...scale };
  });
  return { questions, answers };
}

export function designOf(
  questions: Question[],
  answers: Float64Array[],
  rest: Pick<Design, 'labels' | 'weights' | 'groups'>,
): Design {
  const penalties = [RIDGE.constant];
  const firsts = [1];
  for (const { levels } of questions)
    firsts.push(
      penalties.push(...(levels ? range(levels).map(() => RIDGE.level) : [RIDGE.amount, RIDGE.square]), RIDGE.gap),
    );
  const { length } = rest.labels;
  const starts = new Int32Array(length + 1);
  const columns = new Int32Array(length * (1 + 2 * questions.length));
  const values = new Float64Array(columns.length).fill(1);
  for (let row = 0, at = 0; row < length; starts[++row] = at) {
    columns[at++] = 0;
    for (let k = 0; k < questions.length; k++) {
      const { levels, mean, spread, least, most } = questions[k];
      const answer = answers[k][row];
      if (answer !== answer) columns[at++] = firsts[k + 1] - 1;
      else if (levels) columns[at++] = firsts[k] + answer - 1;
      else {
        const z = (Math.min(most, Math.max(least, answer)) - mean) / spread;
        columns[at] = firsts[k];
        values[at++] = z;
        columns[at] = firsts[k] + 1;
        values[at++] = z * z;
      }
    }
  }
  const rows = { width: penalties.length, starts, columns, values };
  return { ...rest, rows, terms: transposed(rows), penalties };
}

export const targetsOf = ({ labels, weights, groups }: Examples, rows: ArrayLike<number>) => ({
  labels: Uint16Array.from(rows, (row) => labels[row]),
  weights: gather(weights, rows),
  groups,
});

export const answerCounts = (answers: Float64Array[]): Float64Array =>
  answers[0].map((_, row) => answers.reduce((count, own) => count + Number(own[row] === own[row]), 0));

/** Learns from the rows that have gaps, and from a copy of each other row with some answers blanked. */
export function* fitIncomplete(
  survey: Survey,
  questions: Question[],
  rows: Uint32Array,
  start: Float64Array,
): Steps<Float64Array> {
  const [count, random] = [questions.length, seededRandom(3)];
  const columns = columnsOf(
    survey,
    questions.map(({ predictor }) => predictor),
    rows,
  );
  const targets = targetsOf(survey, rows);
  answerCounts(columns).forEach((answered, row) => {
    if (answered < count) return;
    targets.weights[row] *= COPY_WEIGHT;
    for (let left = count; left > leastAnswers(count) && (left === count || random() < FURTHER_GAP); left--)
      columns[Math.floor(random() * count)][row] = NaN;
  });
  return (yield* fitLogistic(designOf(questions, answersOf(questions, columns), targets), start)).coefficients;
}

/** Each row's chances of the groups, or null for a row with too few answers. `columns` are in the user's units. */
export function scored(
  card: Scorecard,
  { groups, fenceRadius }: Pick<Survey, 'groups' | 'fenceRadius'>,
  columns: Float64Array[],
): (Float64Array | null)[] {
  const { questions } = card;
  const answers = answersOf(questions, columns);
  const counts = answerCounts(answers);
  const design = designOf(questions, answers, { labels: new Uint16Array(counts.length), weights: counts, groups });
  const complete = chancesOf(design, card.complete);
  const incomplete = counts.some((count) => count < questions.length) ? chancesOf(design, card.incomplete) : complete;
  const fenced = indicesWhere(questions.length, (k) => questions[k].fenced !== null);
  const isBeyond = (row: number): boolean =>
    sum(
      Array.from(fenced, (k) => {
        const own = questions[k].fenced;
        return (own && ((logged(columns[k][row], own.log) - own.mean) / own.spread) ** 2) || 0;
      }),
    ) >
    fenceRadius ** 2;
  return Array.from(counts, (count, row) => {
    if (count < leastAnswers(questions.length)) return null;
    if (isBeyond(row)) return Float64Array.from(range(groups), (j) => Number(j === groups - 1));
    return (count === questions.length ? complete : incomplete).subarray(row * groups, (row + 1) * groups);
  });
}
