import { cached, indicesWhere } from '../arrays';
import { distinctRows, pickRows, type Points } from '../data/points';
import type { Prepared } from '../features/prepare';
import { scalingOf, standardScale, statisticsUnder } from '../features/scaling';
import { columnStatistics } from '../data/statistics';
import { atOnce, paced, type Job, type Steps } from '../job';
import { Dataset } from '../wasm/dataset';
import type { Machine } from '../wasm/machine';
import { agreementOf } from '../data/adjusted-rand';
import { outlyingRows } from '../measures/outliers';
import { coincidingClusters, crispnessOf, MIN_CRISPNESS, overlapOf } from '../measures/overlap';
import { capabilitiesOf, USUAL_RESTARTS, type Scale, type Settings, type Transform } from '../settings';
import type { Descent } from '../descent/descend';
import { CLEARLY_BETTER, CRISP_FUZZINESS, OTHER_GROUPS, UNEVEN_SPREAD } from './policy';
import { partitionScore } from './partition-score';
import type { Geometry } from '../geometry';
import { logsOf, traitsOf } from '../features/traits';
import { loggedColumn } from '../data/logs';
import { isWorthSpanning, rowSpanOf, type RowSpan } from '../fcm/row-span';
import { openSpace, type Space } from '../fcm/space';
import { bestRun, type Goal } from '../fcm/starts';
import { colorFuzziness, effectiveDimension, roundedFuzziness, tableFuzziness } from '../fcm/usual-fuzziness';

export interface Usual {
  fuzziness: number;
  dimension: number | null;
}

export interface Attempt extends Goal {
  usual: Usual;
  restarts: number;
  scale: Scale;
  descent: Descent<Geometry>;
  labels: Uint16Array;
  crispness: number;
  collapsed: boolean;
}

export type SearchSettings = Settings & { transform: Transform };

/** The cells that one pass of all the starts together may touch. */
const WORK_FOR_STARTS = 3e7;
const MIN_EXCESS = 0.01;

/** With the usual starts and an automatic m, a costly table gets fewer starts. The result's settings say how many. */
export function restartsFor(data: Prepared, settings: Settings, rows: number, clusters: number): number {
  const { restarts, fuzziness } = settings;
  if (restarts !== USUAL_RESTARTS || fuzziness !== 'auto' || !data.dimensions) return restarts;
  const { length } = data.statistics;
  const { learnsDistances } = capabilitiesOf(settings);
  const work = rows * clusters * (8 + (learnsDistances ? length * length : length));
  // A method that learns distances has two kinds of start.
  return Math.min(restarts, Math.max(learnsDistances ? 2 : 1, Math.ceil(WORK_FOR_STARTS / work)));
}

/** The summary without its outliers, unless too few rows would be left. */
function withoutOutliers(machine: Machine, data: Prepared, settings: SearchSettings): Points {
  using dataset = new Dataset(machine, data.summary, scalingOf(data, 'robust', settings.transform));
  const outlying = atOnce(outlyingRows(dataset, settings.distance));
  const inliers = pickRows(
    data.summary,
    indicesWhere(outlying.length, (i) => !outlying[i]),
  );
  const needed = settings.clusters === 'auto' ? 1 : settings.clusters;
  return distinctRows(inliers, needed).length < needed ? data.summary : inliers;
}

/**
 * Tries scalings, fuzziness and starts on a summary of the data. For the noise method the summary loses its
 * outliers first, so that none of these choices feels them.
 */
export class Search implements Disposable {
  readonly points: Points;
  /** The widest column's deviation over the narrowest's. */
  readonly spreadRatio: number;
  private readonly spaces = new Map<Scale, Space>();
  private readonly spans = new Map<Scale, RowSpan>();
  private readonly usual = new Map<Scale, Promise<Usual>>();
  private readonly attempts = new Map<string, Promise<Attempt>>();

  constructor(
    private readonly machine: Machine,
    readonly data: Prepared,
    readonly settings: SearchSettings,
  ) {
    const isRobust = capabilitiesOf(settings).hasNoiseCluster;
    const logs = logsOf(data, settings.transform);
    this.points = isRobust ? withoutOutliers(machine, data, settings) : data.summary;
    const statistics = isRobust
      ? this.points.columns.map((column, k) => columnStatistics(loggedColumn(column, logs[k]), this.points.weights))
      : statisticsUnder(data, logs);
    const deviations = statistics.map(({ deviation }) => deviation).filter((deviation) => deviation > 0);
    this.spreadRatio = deviations.length ? Math.max(...deviations) / Math.min(...deviations) : 1;
  }

  [Symbol.dispose](): void {
    for (const space of [...this.spaces.values(), ...this.spans.values()]) space[Symbol.dispose]();
  }

  space(scale: Scale): Space {
    const { machine, points, data, settings } = this;
    return cached(this.spaces, scale, () =>
      openSpace(machine, points, scalingOf(data, scale, settings.transform), settings),
    );
  }

  /** The scalings to try, the likelier first. */
  get scales(): Scale[] {
    const { data, settings, spreadRatio } = this;
    if (settings.scale !== 'auto') return [settings.scale];
    const { hasNoiseCluster, learnsDistances } = capabilitiesOf(settings);
    const standard = hasNoiseCluster ? 'robust' : standardScale(data);
    const kinds = new Set(data.dimensions?.map(({ kind }) => kind));
    if (kinds.has('indicator') || logsOf(data, settings.transform).some(Boolean)) return [standard];
    if (kinds.has('curve')) return ['none'];
    const both: Scale[] = spreadRatio > UNEVEN_SPREAD ? [standard, 'none'] : ['none', standard];
    return spreadRatio === 1 || learnsDistances ? [both[0]] : both;
  }

  /** The m that suits the data at any count, with the effective dimension behind it. */
  usualFor(job: Job, scale: Scale): Promise<Usual> {
    return cached(this.usual, scale, () => paced(job, this.findUsual(scale)));
  }

  private *findUsual(scale: Scale): Steps<Usual> {
    const { machine, data, settings } = this;
    const { fuzziness, distance } = settings;
    if (fuzziness !== 'auto') return { fuzziness, dimension: null };
    const { dataset, scaling } = this.space(scale);
    if (!data.dimensions) return { fuzziness: yield* colorFuzziness(dataset, distance), dimension: null };
    yield;
    using few = new Dataset(machine, this.points === data.summary ? data.searched : this.points, scaling);
    const dimension = yield* effectiveDimension(few);
    return { fuzziness: yield* tableFuzziness(few, dimension, distance), dimension };
  }

  restartsFor(clusters: number): number {
    return restartsFor(this.data, this.settings, this.points.weights.length, clusters);
  }

  attempt(job: Job, scale: Scale, goal: Goal): Promise<Attempt> {
    return cached(this.attempts, [scale, goal.clusters, goal.fuzziness].join(), () => this.run(job, scale, goal));
  }

  private async bestRun(job: Job, scale: Scale, goal: Goal, settings: Settings): Promise<Descent<Geometry>> {
    const space = this.space(scale);
    if (isWorthSpanning(space.dataset, goal.clusters, settings)) {
      const span = this.spans.get(scale) ?? (await paced(job, rowSpanOf(space)));
      this.spans.set(scale, span);
      const descent = await bestRun(job, span, goal, settings);
      const state = span.widened(descent.state);
      if (state) return { ...descent, state };
    }
    return bestRun(job, space, goal, settings);
  }

  private async run(job: Job, scale: Scale, goal: Goal): Promise<Attempt> {
    const space = this.space(scale);
    const { weights } = this.points;
    const restarts = this.restartsFor(goal.clusters);
    const descent = await this.bestRun(job, scale, goal, { ...this.settings, restarts });
    const planes = space.dataset.memberships(descent.state);
    const { labels } = space.dataset.assignment(descent.state);
    const crispness = crispnessOf(planes, weights);
    const collapsed = crispness < MIN_CRISPNESS || coincidingClusters(await overlapOf(job, planes, weights)).length > 0;
    return {
      ...goal,
      usual: await this.usualFor(job, scale),
      restarts,
      scale,
      descent,
      labels,
      crispness,
      collapsed,
    };
  }

  /** The next m to try after a collapse, or null if there is none. */
  lowered(fuzziness: number): number | null {
    return this.settings.fuzziness === 'auto' && fuzziness - 1 > MIN_EXCESS
      ? roundedFuzziness((fuzziness - 1) / 2)
      : null;
  }

  /** An attempt at the `first` or the usual m, or at the next lower one that does not collapse. */
  async soundAttempt(job: Job, scale: Scale, clusters: number, first?: number): Promise<Attempt> {
    const fuzziness = first ?? (await this.usualFor(job, scale)).fuzziness;
    const attempt = await this.attempt(job, scale, { clusters, fuzziness });
    const lower = attempt.collapsed && this.lowered(fuzziness);
    return lower ? this.soundAttempt(job, scale, clusters, lower) : attempt;
  }

  /** The later attempt wins only if it is really different and clearly better. */
  private better(earlier: Attempt, later: Attempt): Attempt {
    if (earlier.collapsed !== later.collapsed) return earlier.collapsed ? later : earlier;
    const { data, points } = this;
    if (agreementOf(earlier, later, points.weights) >= OTHER_GROUPS) return earlier;
    const levels = data.dimensions ? traitsOf(data).map((traits) => traits.levels) : [];
    const scoreOf = ({ labels, clusters }: Attempt): number => partitionScore(points, levels, labels, clusters);
    return scoreOf(later) < scoreOf(earlier) + CLEARLY_BETTER ? earlier : later;
  }

  /** The best of the scalings, at the usual m. */
  async best(job: Job, clusters: number): Promise<Attempt> {
    const [first, ...others] = this.scales;
    let best = await this.soundAttempt(job, first, clusters);
    for (const scale of clusters > 1 ? others : [])
      best = this.better(best, await this.soundAttempt(job, scale, clusters));
    return best;
  }

  /** For an image, a crisper fit if it beats `best`. Its score favours round groups, so it cannot judge tilted ones. */
  async orCrisper(job: Job, best: Attempt): Promise<Attempt> {
    const { data, settings } = this;
    const { scale, clusters } = best;
    const isFree = !data.dimensions && settings.fuzziness === 'auto' && !capabilitiesOf(settings).learnsDistances;
    if (!isFree || clusters === 1 || best.usual.fuzziness <= CRISP_FUZZINESS) return best;
    return this.better(best, await this.attempt(job, scale, { clusters, fuzziness: CRISP_FUZZINESS }));
  }
}
