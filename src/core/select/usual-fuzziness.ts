import { range, sum } from '../arrays';
import { centred, leadingComponents } from '../data/components';
import type { Dataset } from '../wasm/dataset';
import type { Distance } from '../settings';

/** Two digits of m - 1 are plenty, and keep m easy to quote. */
export const roundedFuzziness = (excess: number): number => Number((1 + Number(excess.toPrecision(2))).toFixed(8));

/** 2, or halfway from 1 to the m above which the data's mean attracts every centre, if that is less. */
export function usualFuzziness(dataset: Dataset, distance: Distance): number {
  const { weights } = dataset;
  const columns = range(dataset.columns).map((k) => centred(dataset.column(k), weights));
  const squares = new Float64Array(dataset.rows);
  for (const column of columns) for (let i = 0; i < squares.length; i++) squares[i] += column[i] * column[i];
  const total = sum(weights.filter((_, i) => squares[i] > 0));
  // Dividing a row's weight by its squared length is the same as scaling the row to length 1.
  const shares = weights.map((weight, i) => (squares[i] > 0 ? weight / total / squares[i] : 0));
  const [{ variance: largest }] = leadingComponents(columns, shares, 1, 1e-5);
  const excess = largest > 0 && largest < 0.5 ? Math.min(1, largest / (1 - 2 * largest)) : 1;
  return roundedFuzziness(distance === 'euclidean' ? excess : excess / 2);
}
