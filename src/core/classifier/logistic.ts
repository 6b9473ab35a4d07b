// Multinomial logistic regression with a ridge penalty, by L-BFGS.
import { addScaled, dot, rowsOf } from '../arrays';
import { newtonDirection, type Bend } from '../data/quasi-newton';

export interface Example {
  point: Float64Array;
  /** The class, from 0. */
  label: number;
  weight: number;
}

const HISTORY = 8;
const MAX_HALVINGS = 20;

/** Replaces scores by their shares. */
export function softmax(scores: Float64Array): Float64Array {
  let [highest, total] = [-Infinity, 0];
  for (const score of scores) highest = Math.max(highest, score);
  for (let j = 0; j < scores.length; j++) total += scores[j] = Math.exp(scores[j] - highest);
  for (let j = 0; j < scores.length; j++) scores[j] /= total;
  return scores;
}

/** `doubt` is added to each example's chance, which caps the pull of one that was painted wrong. */
function lossAt(weights: Float64Array, examples: Example[], ridge: number, doubt: number) {
  const gradient = weights.map((weight) => ridge * weight);
  const [rows, slopes] = [weights, gradient].map((flat) => rowsOf(flat, examples[0].point.length));
  const shares = new Float64Array(rows.length);
  let loss = (ridge / 2) * dot(weights, weights);
  for (const { point, label, weight } of examples) {
    for (let j = 0; j < rows.length; j++) shares[j] = dot(rows[j], point);
    const own = softmax(shares)[label];
    loss -= weight * Math.log(own + doubt);
    const pull = (weight * own) / (own + doubt);
    for (let j = 0; j < rows.length; j++) addScaled(slopes[j], pull * (shares[j] - Number(j === label)), point);
  }
  return { weights, loss, gradient };
}

/** The weights of each class, one after another, from `start`. */
export function fitLogistic(
  examples: Example[],
  start: Float64Array,
  { ridge, doubt, iterations }: { ridge: number; doubt: number; iterations: number },
): Float64Array {
  let here = lossAt(start, examples, ridge, doubt);
  const bends: Bend[] = [];
  for (let iteration = 0; iteration < iterations; iteration++) {
    const [before, direction] = [here, newtonDirection(here.gradient, bends, 1)];
    for (let halving = 0; here === before; halving++) {
      if (halving === MAX_HALVINGS) return here.weights;
      const tried = before.weights.map((weight, k) => weight + direction[k] / 2 ** halving);
      const there = lossAt(tried, examples, ridge, doubt);
      if (there.loss < before.loss) here = there;
    }
    const move = here.weights.map((weight, k) => weight - before.weights[k]);
    const change = here.gradient.map((slope, k) => slope - before.gradient[k]);
    const curvature = dot(move, change);
    if (curvature > 0 && bends.push({ move, change, curvature }) > HISTORY) bends.shift();
  }
  return here.weights;
}
