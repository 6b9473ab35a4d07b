import type { Dataset } from '../wasm/dataset';
import type { Method } from './method';

/** Each centre moves to the weighted mean. Where nothing pulls on it, it stays. */
export function euclidean(dataset: Dataset): Method {
  const { columns, hasGaps } = dataset;
  return {
    isSmooth: true,
    step(geometry) {
      const { objective, clusters } = dataset.means(geometry);
      const centers = geometry.centers.slice();
      clusters.forEach((sums, j) => {
        for (let k = 0; k < columns; k++) {
          const pull = sums[columns + (hasGaps ? k : 0)];
          if (pull > 0) centers[j * columns + k] = sums[k] / pull;
        }
      });
      return { objective, next: { ...geometry, centers } };
    },
  };
}
