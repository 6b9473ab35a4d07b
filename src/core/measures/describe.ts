import { BETWEEN_MARGIN, type Assignment } from '../assignment';
import { insideFence } from '../features/fence';
import type { Prepared } from '../features/prepare';
import { TransformedRows } from '../features/transform';
import type { Points } from '../data/points';
import { sampleOf } from '../data/sampling';
import { clusterCount } from '../groups/groups';
import type { Job } from '../job';
import { assignmentOf, assignRows, membershipsOf, overruled, withFence, type Model } from '../model';
import { seededRandom } from '../random';
import { overlapOf } from './overlap';
import { silhouetteOf, type Silhouette } from './silhouette';
import { talliesOf } from './tallies';
import { totalsOf, type Totals } from './validity';

export interface Description extends Totals {
  /** The weight of the rows whose highest membership is in each group. */
  sizes: number[];
  /** The weight of the rows that lie between two groups. */
  between: number;
  silhouette: Silhouette['clusters'];
  overlap: number[][];
  /** Whether the silhouette and the overlap come from a sample. */
  isSampled: boolean;
}

function sizesOf(
  { labels, margins }: Assignment,
  weights: Float64Array,
  groups: number,
): Pick<Description, 'sizes' | 'between'> {
  const sizes = new Float64Array(groups + 1);
  let between = 0;
  for (let i = 0; i < labels.length; i++) {
    sizes[labels[i]] += weights[i];
    if (margins[i] < BETWEEN_MARGIN) between += weights[i];
  }
  return { sizes: [...sizes.subarray(1)], between };
}

/** At most `most` rows, to be compared in pairs. */
export const comparedRows = ({ sample }: Prepared, most: number): Points =>
  sample.weights.length > most ? sampleOf(sample, most, seededRandom(0)) : sample;

/** For a model with no fence. The silhouette is that of the `compared` rows. */
export async function indicesOf(job: Job, data: Prepared, model: Model, compared: Points) {
  await job.pause();
  const silhouette = await silhouetteOf(job, model, compared, assignRows(job.machine, model, compared));
  const tallies = await talliesOf(job, data, model);
  return {
    totals: totalsOf(job.machine, data, model, tallies, silhouette?.fuzzy ?? null),
    silhouette: silhouette?.clusters ?? [],
    isSampled: data.isLarge || compared !== data.sample,
    assignment: tallies.assignment,
  };
}

/** The indices leave out the rows that the model sets aside. */
export async function describe(
  job: Job,
  whole: Prepared,
  model: Model,
  silhouetteRows = Infinity,
): Promise<Description> {
  job.report({ stage: 'Measuring the clusters', fraction: null });
  const data = insideFence(whole, model.fence);
  const own = withFence(model);
  const { totals, silhouette, isSampled, assignment } = await indicesOf(
    job,
    data,
    own,
    comparedRows(data, silhouetteRows),
  );
  const rows = new TransformedRows(job.machine, model, whole.points, whole.skipped);
  const { sizes, between } = sizesOf(
    await assignmentOf(job, model, whole.points, assignment && overruled(assignment, model, rows)),
    whole.points.weights,
    model.groups.length,
  );
  await job.pause();
  const planes = membershipsOf(job.machine, own, data.sample);
  return {
    ...totals,
    fuzzySizes: sizes.map((size, j) => totals.fuzzySizes.at(j) ?? size),
    sizes,
    between,
    silhouette,
    overlap: await overlapOf(job, planes.slice(0, clusterCount(model)), data.sample.weights),
    isSampled,
  };
}
