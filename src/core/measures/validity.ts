import { range, sum } from '../arrays';
import { unweighted } from '../data/points';
import type { Prepared } from '../features/prepare';
import { powerOf } from '../geometry';
import { Tally } from '@kernel/protocol';
import { TransformedRows } from '../features/transform';
import { centersOf, clusterCount } from '../groups/groups';
import type { Machine } from '../wasm/machine';
import type { Model } from '../model';
import { unlogged } from '../data/logs';
import { statisticsUnder } from '../features/scaling';
import { groupGeometry, type Tallies } from './tallies';
import { modifiedPartitionCoefficient } from './overlap';

export const INDICES = [
  'partitionCoefficient',
  'partitionEntropy',
  'modifiedPartitionCoefficient',
  'xieBeni',
  'fukuyamaSugeno',
  'fuzzySilhouette',
] as const;

export type IndexName = (typeof INDICES)[number];

/** An index that is undefined, as for one cluster, is null. */
export type Validity = Record<IndexName, number | null>;

export const HIGHER_IS_BETTER: Record<IndexName, boolean> = {
  partitionCoefficient: true,
  partitionEntropy: false,
  modifiedPartitionCoefficient: true,
  xieBeni: false,
  fukuyamaSugeno: false,
  fuzzySilhouette: true,
};

export interface Totals {
  objective: number;
  performanceIndex: number;
  /** The sum of memberships for each group. */
  fuzzySizes: number[];
  validity: Validity;
}

const finiteOrNull = (value: number): number | null => (Number.isFinite(value) ? value : null);

/** For each centre, its D from every centre and then from the data's mean. */
function landmarkDistances(machine: Machine, data: Prepared, model: Model): Float64Array[] {
  const [{ logs }, centers] = [model.scaling, centersOf(model)];
  const columns = (logs ? statisticsUnder(data, logs) : data.statistics).map(({ mean }, k) =>
    Float64Array.from([...centers.map((center) => center[k]), unlogged(mean, logs?.[k])]),
  );
  using landmarks = new TransformedRows(machine, model, unweighted(columns)).scaled();
  return landmarks.distances(groupGeometry(model));
}

/** J and the indices over all rows, in the scaled space. Noise counts as a cluster wherever no centre is needed. */
export function totalsOf(
  machine: Machine,
  data: Prepared,
  model: Model,
  { objective, distanceCost, clusters: tallies }: Tallies,
  fuzzySilhouette: number | null,
): Totals {
  const total = (slot: Tally): number => sum(tallies.map((tally) => tally[slot]));
  const n = sum(data.points.weights);
  const clusters = range(clusterCount(model));
  const landmarks = landmarkDistances(machine, data, model);
  const closest = Math.min(
    ...clusters.map((a) => Math.min(...clusters.map((b) => (a === b ? Infinity : landmarks[a][b])))),
  );
  const spread = sum(clusters.map((j) => tallies[j][Tally.MembershipWeight] * landmarks[j][clusters.length]));
  const coefficient = total(Tally.SquaredMembership) / n;
  const { unit } = model.scaling;
  const toScaled = unit ** powerOf(model.distance);
  return {
    objective,
    performanceIndex: total(Tally.WeightedDistance) * unit,
    fuzzySizes: tallies.map((tally) => tally[Tally.Membership]),
    validity: {
      partitionCoefficient: coefficient,
      partitionEntropy: Math.abs((total(Tally.Information) * Math.LN2) / n),
      modifiedPartitionCoefficient:
        tallies.length > 1 ? modifiedPartitionCoefficient(coefficient, tallies.length) : null,
      xieBeni: clusters.length > 1 ? finiteOrNull(distanceCost / (n * closest)) : null,
      fukuyamaSugeno: finiteOrNull((distanceCost - spread) * toScaled),
      fuzzySilhouette,
    },
  };
}
