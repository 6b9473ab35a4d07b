// The fewest questions: columns are added one at a time, each the one that helps the scorecard most. The choosing is
// done again in each fold, so that held-out rows have had no part in it.
import { bestBy, range, sum } from '../arrays';
import type { Steps } from '../job';
import {
  agreementOn,
  bestInTurn,
  foldsOf,
  groupWeights,
  placedRows,
  sampled,
  type Agreement,
  type Fold,
} from './examples';
import { fitLogistic, scoreTest, type Design, type Fitted } from './logistic';
import {
  answerCounts,
  columnsOf,
  designOf,
  fitIncomplete,
  questionsOf,
  scored,
  targetsOf,
  type Question,
  type Scorecard,
  type Survey,
} from './scorecard';

export interface Shortlist {
  /** The predictors, in the order in which they were added. */
  order: number[];
  /** With the first of them, the first two, and so on. */
  heldOut: Agreement[];
  scorecard(questions: number): Steps<Scorecard>;
}

interface Step extends Fitted {
  questions: Question[];
}

const MOST_ROWS = 3000;
/** Folds are tried until they have held out this many rows. */
const ENOUGH_HELD_OUT = 1200;
const MOST_CANDIDATES = 60;
/** In the first steps, where fits are cheap and the choice matters most, several columns get a fit of their own. */
const CAREFUL_STEPS = 6;
const FITTED_CANDIDATES = 3;

function* forwardSteps(survey: Survey, rows: Uint32Array, most: number): Steps<Step[]> {
  const targets = targetsOf(survey, rows);
  const all = questionsOf(survey, range(survey.predictors.length), rows);
  const alone = (k: number): Design => designOf([all.questions[k]], [all.answers[k]], targets);
  let step: Step = { ...(yield* fitLogistic(designOf([], [], targets), new Float64Array())), questions: [] };

  let open = range(survey.predictors.length);
  if (open.length > Math.max(MOST_CANDIDATES, most)) {
    const promiseOf = scoreTest(targets, step.chances);
    const promises: number[][] = [];
    for (const k of open) {
      yield;
      promises.push(promiseOf(alone(k)));
    }
    open = bestInTurn(
      range(survey.groups).map((j) => promises.map((own) => own[j])),
      Math.max(MOST_CANDIDATES, most),
    );
  }
  const designs = new Map(open.map((k) => [k, alone(k)]));

  const steps: Step[] = [];
  while (steps.length < most && designs.size > 0) {
    const { chances, coefficients, questions: before } = step;
    const promiseOf = scoreTest(targets, chances);
    const ranked = [...designs]
      .map(([k, design]) => ({ k, promise: sum(promiseOf(design)) }))
      .sort((a, b) => b.promise - a.promise);
    const tried: Step[] = [];
    for (const { k } of ranked.slice(0, steps.length < CAREFUL_STEPS ? FITTED_CANDIDATES : 1)) {
      const { questions, answers } = questionsOf(survey, [...before.map(({ predictor }) => predictor), k], rows);
      tried.push({ ...(yield* fitLogistic(designOf(questions, answers, targets), coefficients)), questions });
    }
    steps.push((step = bestBy(tried, ({ value }) => -value)));
    designs.delete(step.questions[before.length].predictor);
  }
  return steps;
}

/** For each number of questions, the weight of the fold's held-out rows that get the model's group. */
function* agreedIn(survey: Survey, { train, test }: Fold, most: number): Steps<number[]> {
  const agreed: number[] = [];
  let incomplete: Float64Array = new Float64Array();
  for (const { questions, coefficients } of yield* forwardSteps(survey, train, most)) {
    const columns = columnsOf(
      survey,
      questions.map(({ predictor }) => predictor),
      test,
    );
    if (answerCounts(columns).some((count) => count > 0 && count < questions.length))
      incomplete = yield* fitIncomplete(survey, questions, train, incomplete);
    const padded = new Float64Array(coefficients.length);
    padded.set(incomplete);
    const chances = scored({ questions, complete: coefficients, incomplete: padded }, survey, columns);
    const groups = new Map(chances.map((own, at) => [test[at], own ? own.indexOf(Math.max(...own)) + 1 : 0]));
    agreed.push(agreementOn(survey, test, (row) => groups.get(row) ?? 0).share * sum(groupWeights(survey, test)));
  }
  return agreed;
}

export function* fitShortlist(all: Survey, most: number): Steps<Shortlist> {
  const survey = { ...all, ...sampled(all, MOST_ROWS).sample };
  const folds: (Fold & { agreed: number[] })[] = [];
  const heldRows = (): number => sum(folds.map(({ test }) => test.length));
  for (const fold of foldsOf(survey))
    if (heldRows() < ENOUGH_HELD_OUT) folds.push({ ...fold, agreed: yield* agreedIn(survey, fold, most) });
  const heldWeight = sum(folds.map(({ test }) => sum(groupWeights(survey, test))));

  const rows = placedRows(survey);
  const steps = yield* forwardSteps(survey, rows, most);
  return {
    order: steps.map(({ questions }, at) => questions[at].predictor),
    heldOut: steps.map((_, at) => ({
      share: sum(folds.map(({ agreed }) => agreed[at])) / heldWeight,
      rows: heldRows(),
    })),
    *scorecard(count) {
      const { questions, coefficients } = steps[count - 1];
      return {
        questions,
        complete: coefficients,
        incomplete: yield* fitIncomplete(survey, questions, rows, new Float64Array()),
      };
    },
  };
}
