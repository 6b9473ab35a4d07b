// The groups of each count that was compared, and the rows or pixels that pass between them.
import { sum } from '@core/arrays';
import { crossTable } from '@core/data/adjusted-rand';
import { clusterWeights } from '@core/data/statistics';
import type { Prepared } from '@core/features/prepare';
import { modelsAt } from '@core/fit';
import { centersOf, clusterCount } from '@core/groups/groups';
import type { Job } from '@core/job';
import { assignmentOf, type Model } from '@core/model';
import type { Settings } from '@core/settings';
import type { CountFlow } from '@shared/count-flow';
import { ofKind } from '@shared/of-kind';
import { usualNames, type Result } from '@shared/result';
import { soundRows } from '@shared/wording/counts';
import { suggestedNames } from '@shared/wording/suggested-names';
import { asked, traitsOf } from '@shared/wording/traits';
import { lightnessIn, swatchOf } from './images/pixel-space';
import { imageOnly, type Source } from './source';
import { columnProfilesOf, profilesOf } from './tables/views/profile';

/** Of a longer range, the counts nearest to the shown one are drawn. */
const MAX_LEVELS = 12;

interface Level {
  model: Model;
  labels: Uint16Array;
  names: (string | null)[];
  traits: string[][];
  hexes: string[];
}

/** The settings that give each count's fit. An image's scaling follows from its bands, and is the same at every count. */
export const countSettings = ({ kind, recipe, settings }: Result): Settings => ({
  ...recipe.settings,
  scale: kind === 'image' ? settings.scale : recipe.settings.scale,
  clusters: 'auto',
  centers: null,
});

/** A table's groups are told as their cards would tell them, and an image's by their colours. */
async function levelOf(job: Job, source: Source, shown: Result, model: Model): Promise<Level> {
  if (source.kind === 'table' && shown.kind === 'table') {
    let analysis = await source.analyse(shown);
    if (model !== shown.model) {
      const { points } = analysis.data;
      const assignment = await assignmentOf(job, model, points);
      const sizes = [...clusterWeights(points.weights, assignment.labels, model.groups.length)];
      const result = { ...shown, model, sizes, names: usualNames(model), annotations: [], unmeasured: [] };
      analysis = { ...analysis, job, result, assignment };
    }
    const profiles = await (model === shown.model ? profilesOf : columnProfilesOf)(analysis);
    const names = suggestedNames(analysis.result, profiles);
    const traits = names.map((_, j) =>
      traitsOf(profiles, j).map(({ question, answer }) => `${asked(question)} ${answer}`),
    );
    return { model, labels: analysis.assignment.labels, names, traits, hexes: [] };
  }
  const [image, result] = [imageOnly(source), ofKind('image', shown)];
  const { labels } = await assignmentOf(job, model, (await image.data(result.recipe)).points);
  const display = await image.pointDisplay(result.recipe);
  return {
    model,
    labels,
    names: [],
    traits: [],
    hexes: centersOf(model).map((center) => swatchOf(result, center, display).hex),
  };
}

const known = new WeakMap<Prepared, { key: string; levels: Map<number, Level> }>();

/** They are kept, so that choosing a count does not fit the others again. */
async function otherLevels(job: Job, source: Source, shown: Result, counts: number[]): Promise<Level[]> {
  const [data, settings] = [await source.data(shown.recipe), countSettings(shown)];
  const key = JSON.stringify({ ...settings, minClusters: 0, maxClusters: 0 });
  const last = known.get(data);
  const levels = last?.key === key ? last.levels : new Map<number, Level>();
  known.set(data, { key, levels });
  const lacking = counts.filter((clusters) => !levels.has(clusters));
  const ranking = shown.kind === 'image' ? lightnessIn(shown, data, settings) : undefined;
  const models = lacking.length > 0 ? await modelsAt(job, data, settings, lacking, ranking) : [];
  for (const [at, model] of models.entries()) {
    job.report({ stage: 'Following the groups', fraction: at / models.length });
    await job.pause();
    levels.set(lacking[at], await levelOf(job, source, shown, model));
  }
  return counts.flatMap((clusters) => levels.get(clusters) ?? []);
}

export async function countFlow(job: Job, source: Source, shown: Result): Promise<CountFlow> {
  const own = clusterCount(shown.model);
  const counts = (shown.sweep ? soundRows(shown.sweep) : [])
    .map(({ clusters }) => clusters)
    .filter((clusters) => clusters !== own)
    .sort((a, b) => Math.abs(a - own) - Math.abs(b - own))
    .slice(0, MAX_LEVELS - 1);
  const { weights } = (await source.data(shown.recipe)).points;
  const current = await levelOf(job, source, shown, shown.model);
  const levels = [current, ...(await otherLevels(job, source, shown, counts))].sort(
    (a, b) => clusterCount(a.model) - clusterCount(b.model),
  );
  const shared = (a: Level, b: Level): number[][] =>
    crossTable(a.labels, a.model.groups.length, b.labels, b.model.groups.length, weights);
  return levels.map((level, at) => {
    const withShown = shared(level, current);
    const withEarlier = at > 0 ? shared(level, levels[at - 1]) : [];
    const groups = withShown.map((overlaps, j) => ({
      // Smoothing moves an image's pixels, so the shown sizes are the result's own.
      size: level === current ? shown.sizes[j] : (sum(overlaps) * sum(shown.sizes)) / sum(withShown.flat()),
      name: level.names.at(j) ?? null,
      traits: level.traits.at(j) ?? [],
      hex: level.hexes.at(j) ?? null,
      isOutliers: j >= clusterCount(level.model),
      inShown: overlaps,
      from: withEarlier.at(j) ?? [],
    }));
    return { clusters: clusterCount(level.model), isShown: level === current, groups };
  });
}
