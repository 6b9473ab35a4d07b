import type { Prepared } from './data/prepare';
import { checkFit } from './optimise/check';
import { finish, modelOf, type Fitted, type Ranking } from './optimise/finish';
import type { Descent } from './optimise/run';
import { Search } from './select/search';
import { givenStart } from './optimise/starts';
import { sweepCounts, type Sweep } from './select/sweep';
import type { Job } from './job';
import type { Model } from './model';
import { toleranceOf, type ResolvedSettings, type Scale, type Settings } from './settings';

/** What lay behind the automatic choices. */
export interface Reasons {
  /** The widest column's deviation over the narrowest's. */
  spreadRatio: number;
  /** The scaling that was tried first. */
  firstScale: Scale;
  usualFuzziness: number;
}

export interface Fit extends Fitted {
  settings: ResolvedSettings;
  reasons: Reasons;
  sweep: Sweep | null;
}

interface Choice {
  scale: Scale;
  descent: Descent;
  sweep: Sweep | null;
}

const withCenters = (settings: Settings): Settings =>
  settings.centers ? { ...settings, clusters: settings.centers.length, restarts: 1 } : settings;

async function choose(job: Job, search: Search): Promise<Choice> {
  const { clusters } = search.settings;
  if (clusters !== 'auto') return { ...(await search.best(job, clusters)), sweep: null };
  const { sweep, chosen } = await sweepCounts(job, search);
  return { ...(await search.checkCrisp(job, chosen, [chosen.scale])), sweep };
}

/** From given centres, large data is fitted whole from the first pass: the summary only settles what is automatic. */
async function chooseFromCenters(job: Job, search: Search, clusters: number): Promise<Choice> {
  const { fuzziness, scale } = search.settings;
  const chosen = fuzziness !== 'auto' && scale !== 'auto' ? { fuzziness, scale } : await search.best(job, clusters);
  const geometry = givenStart(search.space(chosen.scale), { clusters, fuzziness: chosen.fuzziness }, search.settings);
  return { scale: chosen.scale, descent: { geometry, history: [], iterations: 0, converged: false }, sweep: null };
}

/** Settles every automatic choice, keeps the best start, and converges on all the data. */
export async function fit(job: Job, data: Prepared, asked: Settings, ranking?: Ranking): Promise<Fit> {
  const settings = withCenters(asked);
  checkFit(data, settings);
  using search = new Search(job.machine, data, settings);
  const { centers, method } = settings;
  const { scale, descent, sweep } =
    centers && data.isLarge && method !== 'noise'
      ? await chooseFromCenters(job, search, centers.length)
      : await choose(job, search);
  const fitted = await finish(job, search, data, scale, descent, ranking);
  const { model } = fitted;
  return {
    ...fitted,
    sweep,
    reasons: {
      spreadRatio: search.spreadRatio,
      firstScale: search.scales[0],
      usualFuzziness: search.usualFuzziness(scale),
    },
    settings: {
      ...settings,
      clusters: model.centers.length,
      fuzziness: model.fuzziness,
      scale,
      noiseDistance: model.noiseDistance ?? 'auto',
      missing: data.missing,
      tolerance: toleranceOf(settings),
    },
  };
}

/** The sweep alone, for a result whose count was given. */
export async function sweep(job: Job, data: Prepared, settings: Settings): Promise<Sweep> {
  using search = new Search(job.machine, data, { ...settings, clusters: 'auto', centers: null });
  return (await sweepCounts(job, search)).sweep;
}

/** A rough model in a moment: one start on the summary, loosely converged. */
export async function draft(
  job: Job,
  data: Prepared,
  asked: Settings & { clusters: number },
  ranking?: Ranking,
): Promise<Model> {
  const settings: Settings = {
    ...withCenters(asked),
    method: 'fcm',
    restarts: 1,
    stop: 'memberships',
    tolerance: 1e-3,
    maxIterations: 50,
  };
  checkFit(data, settings);
  using search = new Search(job.machine, data, settings);
  const [scale] = search.scales;
  const { descent } = await search.attempt(job, scale, {
    clusters: asked.clusters,
    fuzziness: search.usualFuzziness(scale),
  });
  return modelOf(data, search.space(scale).scaling, descent.geometry, 0, ranking);
}
