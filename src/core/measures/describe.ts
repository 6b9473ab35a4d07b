import { BETWEEN_MARGIN, type Assignment } from '../assignment';
import { insideFence } from '../features/fence';
import type { Prepared } from '../features/prepare';
import { TransformedRows } from '../features/transform';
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

/**
 * The indices leave out the rows that the model sets aside. `silhouetteRows` limits the rows that are compared in
 * pairs.
 */
export async function describe(
  job: Job,
  whole: Prepared,
  model: Model,
  silhouetteRows = Infinity,
): Promise<Description> {
  job.report({ stage: 'Measuring the clusters', fraction: null });
  const data = insideFence(whole, model.fence);
  const own = withFence(model);
  await job.pause();
  const planes = membershipsOf(job.machine, own, data.sample);
  await job.pause();
  const compared =
    data.sample.weights.length > silhouetteRows ? sampleOf(data.sample, silhouetteRows, seededRandom(0)) : data.sample;
  const assignment = assignRows(job.machine, own, compared);
  const silhouette = await silhouetteOf(job, own, compared, assignment);
  const tallies = await talliesOf(job, data, own);
  const totals = totalsOf(job.machine, data, own, tallies, silhouette?.fuzzy ?? null);
  const rows = new TransformedRows(job.machine, model, whole.points, whole.skipped);
  const { sizes, between } = sizesOf(
    await assignmentOf(job, model, whole.points, tallies.assignment && overruled(tallies.assignment, model, rows)),
    whole.points.weights,
    model.groups.length,
  );
  return {
    ...totals,
    fuzzySizes: sizes.map((size, j) => totals.fuzzySizes.at(j) ?? size),
    sizes,
    between,
    silhouette: silhouette?.clusters ?? [],
    overlap: await overlapOf(job, planes.slice(0, clusterCount(model)), data.sample.weights),
    isSampled: data.isLarge || compared !== data.sample,
  };
}
