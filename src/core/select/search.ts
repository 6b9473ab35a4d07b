import { indicesWhere } from '../arrays';
import { assign } from '../assignment';
import { distinctRows, pickRows, type Points } from '../data/points';
import type { Prepared } from '../data/prepare';
import { scalingOf } from '../data/scaling';
import { columnStatistics, type ColumnStatistics } from '../data/statistics';
import type { Job } from '../job';
import { Dataset } from '../wasm/dataset';
import type { Machine } from '../wasm/machine';
import { adjustedRand, crossTable } from '../measures/adjusted-rand';
import { outlyingRows } from '../measures/outliers';
import { coincidingClusters, crispnessOf, MIN_CRISPNESS, overlapOf } from '../measures/overlap';
import type { Scale, Settings } from '../settings';
import type { Descent } from '../optimise/run';
import { partitionScore } from './score';
import { openSpace, type Space } from '../optimise/space';
import { bestRun, type Goal } from '../optimise/starts';
import { roundedFuzziness, usualFuzziness } from './usual-fuzziness';

export interface Candidate extends Goal {
  scale: Scale;
  descent: Descent;
  labels: Uint16Array;
  score: number;
  crispness: number;
  collapsed: boolean;
}

/** Finds small groups that a fuzzier fit swallows. */
export const CRISP_FUZZINESS = 1.1;
/** How much higher a later candidate must score. */
export const SCORE_MARGIN = 0.1;
/** Columns are standardised first when one's deviation is more than this many times another's. */
export const UNEVEN_SPREAD = 5;
const SAME_LABELS = 0.8;
const MIN_EXCESS = 0.01;

/** The summary without its outliers, unless too few rows would be left. */
function withoutOutliers(machine: Machine, data: Prepared, settings: Settings): Points {
  using dataset = new Dataset(machine, data.summary, scalingOf(data, 'robust'));
  const outlying = outlyingRows(dataset, settings.distance);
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
  private readonly statistics: ColumnStatistics[];
  private readonly spaces = new Map<Scale, Space>();

  constructor(
    private readonly machine: Machine,
    readonly data: Prepared,
    readonly settings: Settings,
  ) {
    const isRobust = settings.method === 'noise';
    this.points = isRobust ? withoutOutliers(machine, data, settings) : data.summary;
    this.statistics = isRobust
      ? this.points.columns.map((column) => columnStatistics(column, this.points.weights))
      : data.statistics;
    const deviations = this.statistics.map(({ deviation }) => deviation).filter((deviation) => deviation > 0);
    this.spreadRatio = deviations.length ? Math.max(...deviations) / Math.min(...deviations) : 1;
  }

  [Symbol.dispose](): void {
    for (const space of this.spaces.values()) space[Symbol.dispose]();
  }

  space(scale: Scale): Space {
    const space =
      this.spaces.get(scale) ?? openSpace(this.machine, this.points, scalingOf(this.data, scale), this.settings);
    this.spaces.set(scale, space);
    return space;
  }

  /** The scalings to try, the likelier first. */
  get scales(): Scale[] {
    const { scale, method } = this.settings;
    if (scale !== 'auto') return [scale];
    const standard = method === 'noise' ? 'robust' : 'z';
    const both: Scale[] = this.spreadRatio > UNEVEN_SPREAD ? [standard, 'none'] : ['none', standard];
    // Gustafson-Kessel finds the same clusters in any units.
    return this.spreadRatio === 1 || method === 'gk' ? [both[0]] : both;
  }

  /** The score favours groups that are tight along the columns, so it cannot judge tilted ones. */
  get triesCrisp(): boolean {
    return this.settings.fuzziness === 'auto' && this.settings.method !== 'gk';
  }

  usualFuzziness(scale: Scale): number {
    const { fuzziness, distance } = this.settings;
    return fuzziness === 'auto' ? usualFuzziness(this.space(scale).dataset, distance) : fuzziness;
  }

  async attempt(job: Job, scale: Scale, goal: Goal): Promise<Candidate> {
    const space = this.space(scale);
    const { weights } = this.points;
    const descent = await bestRun(job, space, goal, this.settings);
    const planes = space.dataset.memberships(descent.geometry);
    const { labels } = assign(planes);
    const crispness = crispnessOf(planes, weights);
    const collapsed = crispness < MIN_CRISPNESS || coincidingClusters(overlapOf(planes, weights)).length > 0;
    return {
      ...goal,
      scale,
      descent,
      labels,
      crispness,
      collapsed,
      score: partitionScore(this.points, this.statistics, labels, goal.clusters),
    };
  }

  /** The next m to try after a collapse, or null if there is none. */
  lowered(fuzziness: number): number | null {
    return this.settings.fuzziness === 'auto' && fuzziness - 1 > MIN_EXCESS
      ? roundedFuzziness((fuzziness - 1) / 2)
      : null;
  }

  /** An attempt at `fuzziness`, or at the first lower one that does not collapse. */
  async soundAttempt(job: Job, scale: Scale, goal: Goal): Promise<Candidate> {
    const candidate = await this.attempt(job, scale, goal);
    const fuzziness = candidate.collapsed && this.lowered(goal.fuzziness);
    return fuzziness ? this.soundAttempt(job, scale, { ...goal, fuzziness }) : candidate;
  }

  /** The later candidate wins only if it is clearly better and really different. */
  better(earlier: Candidate, later: Candidate): Candidate {
    if (earlier.collapsed !== later.collapsed) return earlier.collapsed ? later : earlier;
    if (later.score < earlier.score + SCORE_MARGIN) return earlier;
    const table = crossTable(earlier.labels, earlier.clusters, later.labels, later.clusters, this.points.weights);
    return adjustedRand(table) < SAME_LABELS ? later : earlier;
  }

  /** `best`, or a crisper fit under one of `scales` that beats it. */
  async checkCrisp(job: Job, best: Candidate, scales: Scale[]): Promise<Candidate> {
    for (const scale of this.triesCrisp ? scales : []) {
      if (this.usualFuzziness(scale) <= CRISP_FUZZINESS) continue;
      best = this.better(best, await this.attempt(job, scale, { clusters: best.clusters, fuzziness: CRISP_FUZZINESS }));
    }
    return best;
  }

  async best(job: Job, clusters: number): Promise<Candidate> {
    const [first, ...others] = this.scales;
    const usual = (scale: Scale): Promise<Candidate> =>
      this.soundAttempt(job, scale, { clusters, fuzziness: this.usualFuzziness(scale) });
    let best = await usual(first);
    if (clusters === 1) return best;
    for (const scale of others) best = this.better(best, await usual(scale));
    return this.checkCrisp(job, best, this.scales);
  }
}
