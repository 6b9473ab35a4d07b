import type { Dataset } from '../wasm/dataset';
import type { Stepper } from './stepper';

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
