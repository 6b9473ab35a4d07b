import { range } from '@core/arrays';
import { hasGaps } from '@core/data/column-facts';
import type { Variable } from '@core/features/encoding';
import type { Unmeasured } from '@shared/tables/saved-model';

/** The features in which no member of a cluster has a value. Only other clusters' rows place its centre there. */
export async function unmeasuredIn(
  variables: Variable[],
  labelsOf: () => Promise<Uint16Array>,
  clusters: number,
): Promise<Unmeasured> {
  const gappy = range(variables.length).filter((k) => hasGaps(variables[k].values));
  if (gappy.length === 0) return [];
  const labels = await labelsOf();
  return gappy.flatMap((feature) => {
    const { values } = variables[feature];
    const [hasGap, hasValue] = [new Uint8Array(clusters + 2), new Uint8Array(clusters + 2)];
    for (let row = 0; row < values.length; row++) (Number.isNaN(values[row]) ? hasGap : hasValue)[labels[row]] = 1;
    return range(clusters).flatMap((cluster) =>
      hasGap[cluster + 1] > hasValue[cluster + 1] ? [{ feature, cluster }] : [],
    );
  });
}
