import type { Geometry } from '../geometry';
import type { Steps } from '../job';
import type { Dataset } from '../wasm/dataset';
import type { Step, Stepper } from './stepper';

/** Each centre moves to the weighted mean. Where no row has weight for it, it stays. */
export function euclidean(dataset: Dataset): Stepper {
  const { columns, hasGaps } = dataset;
  return {
    isSmooth: true,
    step(geometry) {
      const sums = dataset.means(geometry);
      const centers = geometry.centers.slice();
      for (let at = 0, first = 1; at < centers.length; first += columns + (hasGaps ? columns : 1)) {
        for (let k = 0; k < columns; k++, at++) {
          const membershipWeight = sums[first + columns + (hasGaps ? k : 0)];
          if (membershipWeight > 0) centers[at] = sums[first + k] / membershipWeight;
        }
      }
      return { objective: sums[0], next: { ...geometry, centers } };
    },
  };
}

/** J falls with the square of the centres' moves, so a share this small means that they have stopped. */
const NO_FALL = 1e-13;

/** The last of some plain steps. They end early once they change nothing. */
export function* fewSteps(dataset: Dataset, start: Geometry, most: number): Steps<Step> {
  const stepper = euclidean(dataset);
  let last = stepper.step(start);
  for (let taken = 1, before = Infinity; taken < most && last.objective < before * (1 - NO_FALL); taken++) {
    yield;
    before = last.objective;
    last = stepper.step(last.next);
  }
  return last;
}
