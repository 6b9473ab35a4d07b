import { dot, range, rowsOf, sum } from '../arrays';
import { fewSteps } from './euclidean';
import { spreadCenters } from './starts';
import { seededRandom } from '../random';
import { centred, principalComponents, squaredLengths } from '../features/components';
import type { Steps } from '../job';
import type { Dataset } from '../wasm/dataset';
import type { Distance } from '../settings';

/** Two digits of m - 1 are plenty, and keep m easy to quote. */
export const roundedFuzziness = (excess: number): number => Number((1 + Number(excess.toPrecision(2))).toFixed(8));

/** 1, or half of the m - 1 above which the data's mean attracts every centre, if that is less. */
function* safeExcess(dataset: Dataset): Steps<number> {
  const { weights } = dataset;
  const columns = range(dataset.columns).map((k) => dataset.column(k));
  using plain = centred(dataset.machine, columns, weights, weights);
  const squares = squaredLengths(plain);
  yield;
  const total = sum(weights.filter((_, i) => squares[i] > 0));
  // Dividing a row's weight by its squared length is the same as scaling the row to length 1.
  const shares = weights.map((weight, i) => (squares[i] > 0 ? weight / total / squares[i] : 0));
  using directions = centred(dataset.machine, columns, weights, shares);
  const largest = (yield* principalComponents(directions, 1, { tolerance: 1e-5 })).at(0)?.variance ?? 0;
  return largest > 0 && largest < 0.5 ? Math.min(1, largest / (1 - 2 * largest)) : 1;
}

/** Values of 1 / (m - 1) whose m is easy to quote. The whole ones up to 32 are on the kernel's fast path. */
const EXPONENTS = [1, 2, 2.5, 4, 5, 8, 10, 16, 20, 25, 40, 50, 100];
/**
 * An exponent may fall this far short of the wanted one. Rounding up is safer, because memberships err on the vague
 * side.
 */
const SHORTFALL = 0.85;
const PROBE_CLUSTERS = 8;
const PROBE_PASSES = 6;
const PARTNERS = 12;

/**
 * The number of directions in which rows vary about their centres: (sum of eigenvalues)^2 / (sum of their squares).
 * It is taken from one rough partition, whatever the count, and from pairs of rows, which needs no covariance matrix.
 */
export function* effectiveDimension(dataset: Dataset): Steps<number> {
  const { rows, columns, weights } = dataset;
  const clusters = Math.max(1, Math.min(PROBE_CLUSTERS, Math.floor(rows / 10)));
  const random = seededRandom(0);
  const { next: geometry } = yield* fewSteps(dataset, spreadCenters(dataset, clusters, 1.125, 3, random), PROBE_PASSES);
  const { labels } = dataset.assignment(geometry);
  const residuals = rowsOf(dataset.rowMajor(), columns);
  residuals.forEach((row, i) => {
    for (let k = 0; k < columns; k++) row[k] = row[k] - geometry.centers[(labels[i] - 1) * columns + k] || 0;
  });
  let [squares, pairs] = [0, 0];
  for (let i = 0; i < rows; i++) {
    yield;
    for (let partner = 0; partner < PARTNERS; partner++) {
      const other = (i + 1 + Math.floor(random() * (rows - 1))) % rows;
      squares += weights[i] * weights[other] * dot(residuals[i], residuals[other]) ** 2;
      pairs += weights[i] * weights[other];
    }
  }
  const trace =
    dot(
      residuals.map((row) => dot(row, row)),
      weights,
    ) / sum(weights);
  return Math.max(1, Math.min(columns, (trace * trace * pairs) / squares || 1));
}

const forDistance = (excess: number, distance: Distance): number => (distance === 'euclidean' ? excess : excess / 2);

/** For the channels of an image: 2, unless the centres would run together. */
export function* colorFuzziness(dataset: Dataset, distance: Distance): Steps<number> {
  return roundedFuzziness(forDistance(yield* safeExcess(dataset), distance));
}

/** The values of m that are easy to quote, above this one and in order. */
export const fuzzierThan = (fuzziness: number): number[] =>
  EXPONENTS.map((exponent) => Number((1 + 1 / exponent).toFixed(8)))
    .filter((other) => other > fuzziness)
    .reverse();

/** With round noise in q dimensions, memberships come near the true chances at m = 1 + 2 / q. */
export function* tableFuzziness(dataset: Dataset, dimension: number, distance: Distance): Steps<number> {
  const wanted = Math.max(SHORTFALL * (dimension / 2), SHORTFALL / (yield* safeExcess(dataset)));
  const exponent = EXPONENTS.find((some) => some >= wanted) ?? EXPONENTS[EXPONENTS.length - 1];
  return Number((1 + forDistance(1 / exponent, distance)).toFixed(8));
}
