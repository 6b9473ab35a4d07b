// The groupings that compete at each count, and the counts that compete with one another.
import { bestBy, cached } from '../arrays';
import type { Partition } from '../data/adjusted-rand';
import { quietly, type Job } from '../job';
import { FORMS } from '../mixture/forms';
import type { Settings } from '../settings';
import { countLimits, firstCounts, promisingCount } from './counts';
import {
  countSupport,
  doubtTerms,
  groupingSupport,
  groupingTerms,
  type CountMeasures,
  type OwnMeasures,
} from './decide';
import type { MixtureSearch } from './mixture-search';
import { MAX_MIXTURE_CLUSTERS, MIN_CLUSTER_ROWS, ROWS_PER_CLUSTER, UNANIMOUS, USUAL_MAX_CLUSTERS } from './policy';
import type { Preparation, Space } from './space';
import { bestByBic, bicOf, CONVERGED, labelsOf, settled, type Trial } from './trial';
import type { Witnesses } from './witnesses';

/** A mixture's clusters, or the groups of a space's graph. */
export type Grouping = Partition & Preparation & ({ trial: Trial } | { trial?: undefined; space: Space });

export interface Entry {
  grouping: Grouping;
  measures: OwnMeasures;
  /** All the groupings of its count, itself among them. */
  rivals: Partition[];
  terms: ReturnType<typeof groupingTerms>;
  /** Its share of the support at its count. */
  support: number;
  /** Whether every group has enough rows to be one. */
  isSound: boolean;
}

export function ofTrial(trial: Trial): Grouping {
  const { clusters, transform, scale } = trial;
  return { clusters, transform, scale, trial, labels: labelsOf(trial) };
}

export class Contest {
  private readonly entries = new Map<number, Promise<Entry[]>>();
  private readonly counts = new Map<number, Promise<CountMeasures>>();

  constructor(
    readonly search: MixtureSearch,
    readonly witnesses: Witnesses,
    private readonly settings: Settings,
  ) {}

  /** The winner first. Unsound groupings are left out, unless there are no others. */
  at(job: Job, clusters: number): Promise<Entry[]> {
    return cached(this.entries, clusters, async () => {
      const { shape, method } = this.settings;
      const witnesses = await this.witnesses.at(job, clusters);
      const mayBeFree = shape === 'free' || (shape === 'auto' && method === 'auto');
      const free = witnesses
        .filter(({ isFromGraph }) => isFromGraph && mayBeFree)
        .map(({ labels, space }): Grouping => ({ clusters, labels, space, ...space.preparation }));
      const trials = shape === 'free' && free.length > 0 ? [] : await this.search.best(job, clusters);
      const groupings = [...trials.map(ofTrial), ...free];
      const others = witnesses.filter(({ isFromGraph }) => !(isFromGraph && mayBeFree));
      const final = new Set(free);
      for (;;) {
        const entries = await this.ranked(job, groupings, others);
        const [{ grouping }] = entries;
        if (!grouping.trial || final.has(grouping)) return entries;
        // A mixture may turn into another as it converges, so it must win again as what it will be.
        const trial = grouping.trial.isSettled ? grouping.trial : await settled(job, grouping.trial);
        const converged = { ...ofTrial(trial), labels: labelsOf(await settled(job, trial, CONVERGED)) };
        final.add((groupings[groupings.indexOf(grouping)] = converged));
      }
    });
  }

  measuresOf(job: Job, clusters: number): Promise<CountMeasures> {
    return cached(this.counts, clusters, async () => {
      job.report({ stage: `Trying ${clusters} clusters`, fraction: null });
      const [{ grouping, rivals }] = await this.at(quietly(job), clusters);
      const trials = await this.search.best(quietly(job), clusters);
      const [likeliest] = trials;
      const bic = bicOf(bestByBic(trials));
      const likelihoods = { bic, likelihood: likeliest.score, isShared: FORMS[likeliest.shape].isShared };
      return this.witnesses.countMeasures(job, grouping, rivals, likelihoods);
    });
  }

  async doubtTerms(job: Job, { grouping, measures: { cut } }: Entry): Promise<ReturnType<typeof doubtTerms>> {
    const { witnesses } = this;
    const { clusters } = grouping;
    const rivals = (await this.at(job, clusters)).map(({ grouping: rival, support }) => ({
      support,
      moved: witnesses.moved(grouping, rival),
    }));
    return doubtTerms({ cut, clusters, islands: await witnesses.islandsIn(job, grouping) }, rivals);
  }

  /** The sound counts that are worth comparing, in order. With `goesHigh`, they may go beyond the usual ones. */
  async compare(job: Job, goesHigh: boolean): Promise<CountMeasures[]> {
    const { search, settings } = this;
    const supported = Math.max(USUAL_MAX_CLUSTERS, Math.floor(search.views.sampleSize / ROWS_PER_CLUSTER));
    const [least, most] = countLimits(search.data, settings, Math.min(MAX_MIXTURE_CLUSTERS, supported));
    const tried: CountMeasures[] = [];
    const sound: CountMeasures[] = [];
    const add = async (clusters: number): Promise<void> => {
      if (clusters < least || clusters > most || tried.some((own) => own.clusters === clusters)) return;
      const measures = await this.measuresOf(job, clusters);
      tried.push(measures);
      if ((await this.at(job, clusters))[0].isSound) sound.push(measures);
    };
    for (const clusters of firstCounts(least, most, settings)) await add(clusters);
    if (sound.length === 0) return tried.slice(0, 1);
    if (goesHigh && tried.length <= most - least) {
      const [leader] = await search.best(job, bestBy(sound, ({ likelihood }) => likelihood).clusters);
      const promising = await promisingCount(job, search, leader, [least, most]);
      if (promising) await add(promising);
      // The best count needs a worse one on each side.
      for (let before = 0; before < tried.length;) {
        before = tried.length;
        const support = countSupport(sound);
        const { clusters } = sound[support.indexOf(Math.max(...support))];
        for (const near of [clusters - 1, clusters + 1]) await add(near);
      }
    }
    return sound.sort((a, b) => a.clusters - b.clusters);
  }

  private async ranked(job: Job, groupings: Grouping[], others: Partition[]): Promise<Entry[]> {
    const { witnesses, search } = this;
    const hasRows = (partition: Partition): boolean =>
      witnesses.leastShare(partition) * search.views.sampleSize >= MIN_CLUSTER_ROWS;
    const sound = groupings.filter((grouping) => hasRows(grouping) && grouping.trial?.isSound !== false);
    const field = sound.length > 0 ? sound : groupings;
    const rivals = [...field, ...others.filter(hasRows)];
    // The search lists its likeliest mixture first.
    const likeliest = field.find(({ trial }) => trial);
    const entries: Omit<Entry, 'support'>[] = [];
    const isUnanimous = field.every((grouping) => witnesses.agreement(grouping, field[0]) >= UNANIMOUS);
    for (const grouping of field) {
      await job.pause();
      const measures = witnesses.measures(grouping);
      const agreement = isUnanimous ? 1 : await witnesses.meanAgreement(job, grouping, rivals);
      const terms = groupingTerms(
        { ...measures, agreement },
        { isLikeliest: grouping === likeliest, isFree: !grouping.trial },
      );
      entries.push({ grouping, measures, rivals, terms, isSound: sound.length > 0 });
    }
    const support = groupingSupport(entries.map(({ terms }) => terms));
    // Rounding must not decide between equal groupings, so the earlier one keeps a tie.
    return entries
      .map((entry, at) => ({ ...entry, support: support[at] }))
      .sort((a, b) => (Math.abs(b.support - a.support) > 1e-9 ? b.support - a.support : 0));
  }
}
