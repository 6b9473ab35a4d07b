import { joined, range } from '../arrays';
import { stratifiedDraws } from '../data/sampling';
import { quantiles } from '../data/statistics';
import { plainGeometry, powerOf } from '../geometry';
import type { Steps } from '../job';
import type { Dataset } from '../wasm/dataset';
import { seededRandom } from '../random';
import type { Distance } from '../settings';

const MAX_NEIGHBOURS = 1000;
const NEIGHBOURS_AT_ONCE = 50;
/**
 * A row is outlying when its nearest 1% of rows reach this many times as far as the nearest 5% do for three
 * rows in four. The unequal shares spare small groups, which are sparser than large ones of the same width.
 */
const FENCE = 4;

/** Keeps the `rank` smallest positive values that each row has met, ascending. */
function keepNearest(nearest: Float64Array, rank: number, plane: Float64Array): void {
  for (let i = 0; i < plane.length; i++) {
    let at = (i + 1) * rank - 1;
    if (!(plane[i] > 0 && plane[i] < nearest[at])) continue;
    for (; at > i * rank && nearest[at - 1] > plane[i]; at--) nearest[at] = nearest[at - 1];
    nearest[at] = plane[i];
  }
}

/** Which rows lie far from all others. It needs no fit, and withstands outliers in up to a quarter of the rows. */
export function* outlyingRows(dataset: Dataset, distance: Distance): Steps<boolean[]> {
  const neighbours =
    dataset.rows > MAX_NEIGHBOURS
      ? [...stratifiedDraws(dataset.weights, MAX_NEIGHBOURS, seededRandom(0)).keys()]
      : range(dataset.rows);
  const [few, rank] = [0.01, 0.05].map((share) => Math.max(4, Math.round(neighbours.length * share)));
  const nearest = new Float64Array(dataset.rows * rank).fill(Infinity);
  for (let first = 0; first < neighbours.length; first += NEIGHBOURS_AT_ONCE) {
    yield;
    const centers = joined(neighbours.slice(first, first + NEIGHBOURS_AT_ONCE).map((row) => dataset.row(row)));
    const planes = dataset.distances(plainGeometry(centers, distance));
    for (const plane of planes) keepNearest(nearest, rank, plane);
  }
  const widthsAt = (place: number): Float64Array => dataset.weights.map((_, i) => nearest[i * rank + place - 1]);
  const [usual] = quantiles(widthsAt(rank), dataset.weights, [0.75]);
  return Array.from(widthsAt(few), (width) => width > usual * FENCE ** powerOf(distance));
}
