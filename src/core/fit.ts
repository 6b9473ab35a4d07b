import { dequal } from 'dequal';
import { fenceOf, insideFence, type Fence } from './features/fence';
import type { Prepared } from './features/prepare';
import { findingTraits } from './features/traits';
import { forecastOf } from './forecast';
import { LONG_WAIT, paced, quietly, type Job } from './job';
import { withFence, type Model } from './model';
import { checkFit } from './choose/check';
import { modelOf, type Fitted } from './choose/finish-classic';
import type { Ranking } from './groups/numbering';
import type { Chooser } from './choose/choice';
import type { Decision } from './choose/decisions';
import { ClassicChooser } from './choose/classic-chooser';
import { sortedByValues } from './choose/sample';
import { ScoredChooser } from './choose/scored-chooser';
import { Search } from './choose/classic-search';
import { secondCount, summaryAlone, sweepCounts, type Sweep } from './choose/sweep';
import { capabilitiesOf, toleranceOf, type ResolvedSettings, type Settings } from './settings';

export interface Fit extends Fitted {
  settings: ResolvedSettings;
  decisions: Decision[];
  /** Whether the rows hold separate groups, where the choice had to find out. */
  hasGroups?: boolean;
  sweep: Sweep | null;
}

/**
 * What the settings imply for one another. The automatic method is for tables, with no start or distance of their own.
 */
function inForce(data: Prepared, asked: Settings): Settings {
  const { centers, distance, scale, init } = asked;
  const isClassic =
    asked.method === 'auto' &&
    (!data.dimensions || data.distinctRows < 2 || centers !== null || distance !== 'euclidean');
  const method = isClassic ? 'fcm' : asked.method;
  const { isScored, hasFuzziness } = capabilitiesOf({ method });
  return {
    ...asked,
    method,
    ...(!hasFuzziness && { stop: 'memberships' }),
    ...(method === 'auto' && init === 'kmeans++' && { init: 'sorted' }),
    ...(centers && { clusters: centers.length, restarts: 1 }),
    ...(asked.transform === 'auto' && (scale !== 'auto' || !isScored) && { transform: 'none' }),
    ...(asked.extremes === 'auto' && { extremes: isScored ? 'aside' : 'keep' }),
  };
}

/** No fence is put up that would leave too few rows for the count. */
export async function fenceFor(job: Job, data: Prepared, { extremes, clusters }: Settings): Promise<Fence | null> {
  const fence = extremes === 'aside' ? await fenceOf(job, data) : null;
  return insideFence(data, fence).distinctRows >= (clusters === 'auto' ? 2 : clusters) ? fence : null;
}

/** A method with no starts of the user's, or with sorted ones, does not depend on the order of the rows. */
function fittedRows(whole: Prepared, fence: Fence | null, settings: Settings): Prepared {
  const data = insideFence(whole, fence);
  return settings.init === 'sorted' || !capabilitiesOf(settings).hasFuzziness ? sortedByValues(data) : data;
}

async function chooserFor(job: Job, data: Prepared, settings: Settings): Promise<Chooser> {
  const { method, transform } = settings;
  const isClassic = method !== 'auto' && transform !== 'auto' && !capabilitiesOf(settings).isScored;
  // A search would find them when it first needs them, but with no pause.
  if (!isClassic || (data.dimensions && settings.scale === 'auto')) await paced(job, findingTraits(data));
  return isClassic
    ? new ClassicChooser(job.machine, data, { ...settings, transform }, method)
    : new ScoredChooser(job.machine, data, settings);
}

/** A job that says from its start how long it will take, if that may be long. */
async function foretold(job: Job, data: Prepared, settings: Settings): Promise<Job> {
  const forecast = forecastOf(data, settings, job.machine.threads);
  if (forecast.most < LONG_WAIT) return job;
  const told: Job = { ...job, report: (progress) => job.report({ ...progress, forecast }) };
  told.report({ stage: 'Starting', fraction: null });
  await job.pause();
  return told;
}

const swept = new WeakMap<Prepared, { key: unknown; models: Map<number, Model> }>();

/** The models that have been found for each count under the latest settings. The range of counts has no part in them. */
function sweptModels(whole: Prepared, settings: Settings, ranking?: Ranking): Map<number, Model> {
  const key = { ...settings, minClusters: 0, maxClusters: 0, isRanked: ranking !== undefined };
  const last = swept.get(whole);
  const models = last && dequal(last.key, key) ? last.models : new Map<number, Model>();
  swept.set(whole, { key, models });
  return models;
}

/** Settles every automatic choice, keeps the best start, and converges on all the data. */
export async function fit(host: Job, whole: Prepared, asked: Settings, ranking?: Ranking): Promise<Fit> {
  const settings = inForce(whole, asked);
  checkFit(whole, settings);
  const job = await foretold(host, whole, settings);
  const fence = await fenceFor(job, whole, settings);
  const data = fittedRows(whole, fence, settings);
  using chooser = await chooserFor(job, data, settings);
  const sweep =
    settings.clusters === 'auto' ? await sweepCounts(job, chooser, data, sweptModels(whole, settings)) : null;
  const clusters = sweep?.suggested ?? Number(settings.clusters);
  const choice = await chooser.choose(job, clusters);
  const { model, ...descent } = await choice.finish(job, data, ranking);
  const runnersUp = await choice.runnersUp?.(job);
  const second = sweep && secondCount(sweep);
  const decisions: (Decision | false)[] = [
    sweep !== null && { setting: 'clusters', chosen: clusters, alternative: second && { clusters: second.clusters } },
    ...choice.decisions.map((own) => (own.setting === 'method' && runnersUp?.length ? { ...own, runnersUp } : own)),
    model.noiseDistance !== null && { setting: 'noiseDistance', chosen: model.noiseDistance, alternative: null },
    choice.resolved.transform === 'skewed' && {
      setting: 'transform',
      chosen: 'skewed',
      alternative: { transform: 'none' },
    },
    fence !== null && { setting: 'extremes', chosen: 'aside', alternative: { extremes: 'keep' } },
  ];
  return {
    ...descent,
    model: fence ? withFence(model, fence) : model,
    sweep,
    decisions: decisions.filter((own) => own !== false).filter(({ setting }) => asked[setting] === 'auto'),
    hasGroups: choice.hasGroups,
    settings: {
      ...settings,
      ...choice.resolved,
      clusters,
      extremes: fence ? 'aside' : asked.extremes === 'keep' ? 'keep' : 'auto',
      noiseDistance: model.noiseDistance ?? 'auto',
      missing: data.missing,
      tolerance: toleranceOf(settings),
    },
  };
}

/** The sweep alone, for a result whose count was given. */
export async function sweep(host: Job, whole: Prepared, asked: Settings): Promise<Sweep> {
  const settings = inForce(whole, { ...asked, clusters: 'auto', centers: null });
  // A sweep never goes beyond the summary.
  const job = await foretold(host, { ...whole, isLarge: false }, settings);
  const data = fittedRows(whole, await fenceFor(job, whole, settings), settings);
  using chooser = await chooserFor(job, data, settings);
  return await sweepCounts(job, chooser, data, sweptModels(whole, settings));
}

/** The models of some counts, as a sweep finds them. Those that it has found are not fitted again. */
export async function modelsAt(
  job: Job,
  whole: Prepared,
  asked: Settings,
  counts: number[],
  ranking?: Ranking,
): Promise<Model[]> {
  const settings = inForce(whole, { ...asked, clusters: 'auto', centers: null });
  const fence = await fenceFor(job, whole, settings);
  const models = sweptModels(whole, settings, ranking);
  const lacking = counts.filter((clusters) => !models.has(clusters));
  if (lacking.length > 0) {
    const data = fittedRows(whole, fence, settings);
    using chooser = await chooserFor(job, data, settings);
    for (const [done, clusters] of lacking.entries()) {
      job.report({ stage: 'Fitting the counts', fraction: done / lacking.length });
      const choice = await chooser.choose(quietly(job), clusters);
      models.set(clusters, (await choice.finish(quietly(job), summaryAlone(data), ranking)).model);
    }
  }
  const found = counts.flatMap((clusters) => models.get(clusters) ?? []);
  return fence ? found.map((model) => withFence(model, fence)) : found;
}

/** A rough model in a moment: one start on the summary, loosely converged. */
export async function draft(
  job: Job,
  data: Prepared,
  asked: Settings & { clusters: number },
  ranking?: Ranking,
): Promise<Model> {
  const settings = {
    ...inForce(data, asked),
    method: 'fcm',
    transform: 'none',
    restarts: 1,
    stop: 'memberships',
    tolerance: 1e-3,
    maxIterations: 50,
  } as const;
  checkFit(data, settings);
  using search = new Search(job.machine, data, settings);
  const [scale] = search.scales;
  const { descent } = await search.attempt(job, scale, {
    clusters: asked.clusters,
    fuzziness: (await search.usualFor(job, scale)).fuzziness,
  });
  return modelOf(data, search.space(scale).scaling, descent.state, 0, ranking);
}
