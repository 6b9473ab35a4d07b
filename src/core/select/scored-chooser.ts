// The choices of the automatic and the adaptive method, which compare mixtures by one score.
import { finishMixture } from '../adaptive/finish';
import { MixtureSearch } from '../adaptive/search';
import { countScore, startedFrom, type Trial } from '../adaptive/trial';
import { fitsBetter, Judge } from '../adaptive/verdict';
import { bestBy, range, sum } from '../arrays';
import type { Prepared } from '../data/prepare';
import { quietly, type Job } from '../job';
import { MIN_ROWS_FOR_VALLEYS } from '../measures/structure';
import { capabilitiesOf, type Settings } from '../settings';
import type { Machine } from '../wasm/machine';
import type { Choice, Chooser, Counts, Trace } from './choice';
import { ClassicRival, type Rival } from './classic-rival';
import { countLimits, countsFrom, scoreCounts, USUAL_MAX_CLUSTERS } from './counts';
import { repeatedRowCount } from './repeated-rows';

/** Above this count the searched rows are too few to tell shapes apart. */
const MAX_MIXTURE_CLUSTERS = 100;
const MIN_ROWS_PER_CLUSTER = 5;
/** The suggested segments are the fewest that reach this share of the best gain, among those of a useful size and number. */
export const ENOUGH_GAIN = 0.75;
export const MIN_SEGMENT_SHARE = 0.05;
const MAX_SEGMENTS = 8;
/** A count is judged partly by its second best shape: one that suits a single shape is often an accident of that shape. */
const SECOND_SHAPE_WEIGHT = 0.35;
const SAME_SEGMENTS = 0.8;

type Because = NonNullable<Trace['mixtures']>['classicBecause'];

export class ScoredChooser implements Chooser {
  private readonly search: MixtureSearch;
  private readonly classic: ClassicRival;
  private readonly mayBeClassic: boolean;
  private readonly hasFewRows: boolean;
  private knownJudge?: Judge;
  private knownVerdict?: Promise<{ best: Trial; hasGroups: boolean }>;

  constructor(
    machine: Machine,
    private readonly data: Prepared,
    private readonly settings: Settings,
  ) {
    this.search = new MixtureSearch(machine, data, settings);
    this.classic = new ClassicRival(machine, data, settings);
    this.mayBeClassic = capabilitiesOf(settings).hasFuzziness;
    this.hasFewRows = this.search.sites.evidence < MIN_ROWS_FOR_VALLEYS;
  }

  [Symbol.dispose](): void {
    this.search[Symbol.dispose]();
    this.classic[Symbol.dispose]();
  }

  async choose(job: Job, clusters: number): Promise<Choice> {
    const { classic, mayBeClassic } = this;
    if (mayBeClassic && (clusters === 1 || clusters > MAX_MIXTURE_CLUSTERS))
      return (await classic.fit(job, classic.even, clusters)).choice;
    job.report({ stage: 'Comparing shapes and scalings', fraction: null });
    const finalists = await this.search.best(job, clusters);
    const [trial] = finalists;
    const hasGroups = clusters === 1 || (await this.hasGroups(job, trial));
    const gains = await this.gainsOver(job);
    const traced = (choice: Choice, classicBecause: Because): Choice => {
      const entries = finalists.map(({ transform, scale, shape, score }) => ({
        transform,
        scale,
        shape,
        gain: gains(score),
      }));
      const components = trial.site.workspace.view.axes?.length ?? null;
      return {
        ...choice,
        trace: { ...choice.trace, mixtures: { finalists: entries, hasGroups, classicBecause, components } },
      };
    };
    if (!mayBeClassic) return traced(this.adaptive(trial), null);
    if (!hasGroups) return traced((await classic.fit(job, classic.even, clusters)).choice, 'one-cloud');
    if (this.hasFewRows || !trial.isSound) return traced((await classic.nearest(job, trial)).choice, 'few-rows');
    const same = await classic.matching(job, trial);
    return same ? traced(same.choice, 'same-groups') : traced(this.adaptive(trial), null);
  }

  async compareCounts(job: Job): Promise<Counts> {
    const gains = await this.scoreMixtures(job, this.settings);
    const sound = [...gains].filter(([, gain]) => gain > -Infinity).sort(([a], [b]) => a - b);
    const [least, most] = countLimits(this.data, this.settings, MAX_MIXTURE_CLUSTERS);
    const repeated = repeatedRowCount(this.data, this.settings);
    const rated = (sound.length ? sound : [[least, 0]]).map(([clusters, merit]) => ({
      clusters,
      merit,
      collapsed: false,
    }));
    if (repeated) {
      const merit = (await this.gainsOver(job))((await this.search.best(job, repeated))[0].score);
      return {
        basis: 'groups',
        rated: [{ clusters: repeated, merit, collapsed: false }],
        suggested: repeated,
        hasBonus: false,
      };
    }
    const suggested = bestBy(rated, ({ merit }) => merit).clusters;
    if (
      !this.mayBeClassic ||
      suggested === 1 ||
      (await this.hasGroups(job, (await this.search.best(job, suggested))[0]))
    ) {
      return { basis: 'groups', rated, suggested, hasBonus: false };
    }
    return this.compareSegments(
      job,
      countsFrom(
        least,
        this.settings.maxClusters === 'auto' ? Math.min(most, Math.max(least, USUAL_MAX_CLUSTERS)) : most,
      ),
    );
  }

  private adaptive(trial: Trial): Choice {
    const { shape, scale, transform } = trial;
    const fuzziness = this.classic.usualFuzziness(trial);
    return {
      resolved: { method: 'adaptive', shape, scale, transform, fuzziness, restarts: this.settings.restarts },
      trace: { classic: null, mixtures: null },
      finish: (job, data, ranking) => finishMixture(job, data, trial, { ...this.settings, fuzziness }, ranking),
    };
  }

  private async oneCloud(job: Job): Promise<Trial> {
    return (await this.search.best(job, 1))[0];
  }

  /** Turns a score into its gain over one cloud, for each row. */
  private async gainsOver(job: Job): Promise<(score: number) => number> {
    const one = await this.oneCloud(job);
    return (score) => (score - one.score) / this.search.sites.evidence;
  }

  private get judge(): Judge {
    const [transform] = this.search.transforms;
    const [scale] = this.search.scalesFor(transform, 'tilted');
    return (this.knownJudge ??= new Judge(this.search.sites.of({ transform, scale })[0]));
  }

  /** Each count's gain, or minus infinity where no fit of it is sound. */
  private async scoreMixtures(job: Job, settings: Settings): Promise<Map<number, number>> {
    const { search } = this;
    const gainOf = await this.gainsOver(job);
    const ceiling = Math.min(
      MAX_MIXTURE_CLUSTERS,
      Math.max(USUAL_MAX_CLUSTERS, Math.floor(search.sites.evidence / MIN_ROWS_PER_CLUSTER)),
    );
    let leader = await this.oneCloud(job);
    const scoreOf = async (clusters: number): Promise<number> => {
      job.report({ stage: `Trying ${clusters} clusters`, fraction: null });
      const [trial, ...others] = await search.best(quietly(job), clusters);
      const second = others.find(({ shape, isSound }) => isSound && shape !== trial.shape) ?? trial;
      const lead = Math.max(0, countScore(trial) - countScore(second));
      if (trial.isSound && trial.score > leader.score) leader = trial;
      return trial.isSound ? gainOf(countScore(trial) - SECOND_SHAPE_WEIGHT * lead) : -Infinity;
    };
    const glance = async (clusters: number): Promise<number> => {
      await job.pause();
      return gainOf(search.glance(clusters, leader.transform));
    };
    return scoreCounts(countLimits(this.data, settings, ceiling), settings.maxClusters !== 'auto', scoreOf, glance);
  }

  /** The table's best mixture over all counts, whichever were asked for. */
  private verdict(job: Job): Promise<{ best: Trial; hasGroups: boolean }> {
    const find = async (): Promise<{ best: Trial; hasGroups: boolean }> => {
      const gains = await this.scoreMixtures(job, { ...this.settings, minClusters: 2, maxClusters: 'auto' });
      const [best] = await this.search.best(job, bestBy([...gains], ([, gain]) => gain)[0]);
      return { best, hasGroups: this.judge.hasGroups(best, await this.oneCloud(job)) };
    };
    return (this.knownVerdict ??= find());
  }

  /** Whether the table has groups does not depend on the count, but a plain split at this count spares trying the others. */
  private async hasGroups(job: Job, trial: Trial): Promise<boolean> {
    if (this.hasFewRows || repeatedRowCount(this.data, this.settings)) return true;
    const oneCloud = await this.oneCloud(job);
    if (!this.mayBeClassic) return this.judge.hasGroups(trial, oneCloud);
    return this.judge.isPlainlySplit(trial, oneCloud) || (await this.verdict(job)).hasGroups;
  }

  /** The score of classic segments, read as a mixture of round clusters. */
  private segmentScore(
    { transform, scale, labels }: Pick<Rival, 'transform' | 'scale' | 'labels'>,
    clusters: number,
  ): number {
    const { sites } = this.search;
    const candidate = { transform, scale, shape: 'round' } as const;
    return countScore(startedFrom(sites.setup(sites.of(candidate)[0], candidate, clusters), labels, 1));
  }

  private async compareSegments(job: Job, counts: number[]): Promise<Counts> {
    const { classic, search } = this;
    const { even } = classic;
    const { weights } = search.sites.points;
    const one = this.segmentScore({ ...even, labels: new Uint16Array(weights.length).fill(1) }, 1);
    const rated: (Counts['rated'][number] & { isUseful: boolean; labels: Uint16Array })[] = [];
    for (const clusters of counts) {
      job.report({ stage: `Trying ${clusters} segments`, fraction: rated.length / counts.length });
      const rival = await classic.fit(quietly(job), even, clusters);
      const { labels, collapsed } = rival;
      const sizes = range(clusters).map((j) => sum(weights.filter((_, i) => labels[i] === j + 1)));
      const isUseful = !collapsed && clusters <= MAX_SEGMENTS && Math.min(...sizes) >= MIN_SEGMENT_SHARE * sum(sizes);
      rated.push({
        clusters,
        collapsed,
        labels,
        isUseful,
        merit: (this.segmentScore(rival, clusters) - one) / search.sites.evidence,
      });
    }
    const useful = rated.filter(({ isUseful }) => isUseful);
    const most = Math.max(0, ...useful.map(({ merit }) => merit));
    const { best } = await this.verdict(job);
    const beatsOneCloud = fitsBetter(best, await this.oneCloud(job));
    // Groups can overlap so much that no valley is left, and still be what both methods find.
    const shared = useful.find(
      ({ clusters, labels }) =>
        beatsOneCloud && clusters === best.clusters && classic.agreement(best, labels) >= SAME_SEGMENTS,
    );
    const { clusters: suggested } =
      shared ?? useful.find(({ merit }) => merit >= ENOUGH_GAIN * most) ?? useful.at(0) ?? rated[0];
    return { basis: 'segments', rated, suggested, hasBonus: false };
  }
}
