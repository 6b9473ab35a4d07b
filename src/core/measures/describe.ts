import { range, sum } from '../arrays';
import { assign, BETWEEN_MARGIN, type Assignment } from '../assignment';
import type { Prepared } from '../data/prepare';
import type { Job } from '../job';
import { Dataset } from '../wasm/dataset';
import { assignmentOf, geometryOf, labelCount, type Model } from '../model';
import { outlyingRows } from './outliers';
import { coincidingClusters, crispnessOf, MIN_CRISPNESS, overlapOf } from './overlap';
import { silhouetteOf, type Silhouette } from './silhouette';
import { hasSeparateGroups } from './structure';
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

/** What may be wrong with a fit. Clusters are counted from 0. */
export interface Diagnosis {
  collapsed: boolean;
  coinciding: number[];
  spentOnOutliers: number[];
  hasStructure: boolean;
}

const SMALL_SHARE = 0.1;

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

/** Small clusters made mostly of rows that lie far from all others. */
function spentOnOutliers(job: Job, data: Prepared, model: Model, sizes: number[]): number[] {
  const small = range(model.centers.length).filter((j) => sizes[j] > 0 && sizes[j] < SMALL_SHARE * sum(sizes));
  if (small.length === 0 || model.noiseDistance !== null) return [];
  using dataset = new Dataset(job.machine, data.summary, model.scaling);
  const { labels } = assign(dataset.memberships(geometryOf(model)));
  const outlying = outlyingRows(dataset, model.distance);
  return small.filter(
    (j) => sum(dataset.weights.map((weight, i) => (labels[i] !== j + 1 ? 0 : outlying[i] ? weight : -weight))) > 0,
  );
}

export function diagnose(job: Job, data: Prepared, model: Model, { overlap, sizes }: Description): Diagnosis {
  using dataset = new Dataset(job.machine, data.sample, model.scaling);
  const geometry = geometryOf(model);
  const planes = dataset.memberships(geometry);
  const coinciding = coincidingClusters(overlap);
  const clusters = model.centers.length;
  return {
    collapsed: crispnessOf(planes, dataset.weights) < MIN_CRISPNESS || coinciding.length > (2 * clusters) / 3,
    coinciding,
    spentOnOutliers: spentOnOutliers(job, data, model, sizes),
    // Stretched clusters can touch or cross and still be real.
    hasStructure:
      clusters === 1 || model.shapes !== null || hasSeparateGroups(dataset, geometry, assign(planes).labels),
  };
}

export async function describe(job: Job, data: Prepared, model: Model): Promise<Description> {
  job.report({ stage: 'Measuring the clusters', fraction: null });
  using sample = new Dataset(job.machine, data.sample, model.scaling);
  const planes = sample.memberships(geometryOf(model));
  const silhouette = await silhouetteOf(job, model, data.sample, assign(planes));
  return {
    ...totalsOf(job.machine, data, model, silhouette?.fuzzy ?? null),
    ...sizesOf(await assignmentOf(job, model, data.points), data.points.weights, labelCount(model)),
    silhouette: silhouette?.clusters ?? [],
    overlap: overlapOf(planes.slice(0, model.centers.length), sample.weights),
    isSampled: data.isLarge,
  };
}
