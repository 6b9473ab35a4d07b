// The choices of the automatic and the adaptive method.
import { bestBy, cached, range } from '../arrays';
import type { Prepared } from '../features/prepare';
import { quietly, type Job } from '../job';
import { mahalanobisReach } from '../mixture/reach';
import { savedMixture } from '../mixture/saved';
import { capabilitiesOf, type Settings } from '../settings';
import type { Machine } from '../wasm/machine';
import type { Choice, Chooser, Counts } from './choice';
import { ClassicRival } from './classic-rival';
import { componentsOf, softnessFor, type Components } from './components';
import { Contest, ofTrial, type Entry, type Grouping } from './contest';
import { countLimits, countsFrom } from './counts';
import { countSupport, shareRight, type CountMeasures, type Doubt } from './decide';
import type { Decision, RunnerUp } from './decisions';
import { finishMixture } from './finish-mixture';
import { MixtureSearch } from './mixture-search';
import * as policy from './policy';
import { repeatedRowCount } from './repeated-rows';
import { areNormalGroups, explainsRows, isExplainedByCloud } from './verdict';
import { preparationsFor } from './views';
import { Witnesses } from './witnesses';

const MAX_RUNNERS_UP = 3;
const NO_DOUBT: Doubt = { sure: 1, isWaived: () => Promise.resolve(true) };

function withEnvelope(choice: Choice, { trial: { searched, mixture, clusters } }: Components): Choice {
  const envelope = savedMixture(searched.workspace.view, mixture, range(clusters));
  return {
    ...choice,
    async finish(job, data, ranking) {
      const fitted = await choice.finish(job, data, ranking);
      const reach = mahalanobisReach(job.machine, fitted.model, envelope, data.searched);
      return { ...fitted, model: { ...fitted.model, envelope, mahalanobisReach: reach } };
    },
  };
}

export class ScoredChooser implements Chooser {
  private readonly search: MixtureSearch;
  private readonly classic: ClassicRival;
  private readonly isAutomatic: boolean;
  private readonly hasFewRows: boolean;
  private readonly choices = new Map<number, Promise<Choice>>();
  private contest?: Contest;
  private verdict?: Promise<boolean>;

  constructor(
    machine: Machine,
    private readonly data: Prepared,
    private readonly settings: Settings,
  ) {
    this.search = new MixtureSearch(machine, data, settings);
    this.classic = new ClassicRival(machine, data, settings);
    this.isAutomatic = capabilitiesOf(settings).hasFuzziness;
    this.hasFewRows = this.search.views.sampleSize < policy.FEW_ROWS;
  }

  [Symbol.dispose](): void {
    for (const held of [this.search, this.classic, this.contest?.witnesses]) held?.[Symbol.dispose]();
  }

  async open(job: Job): Promise<Contest> {
    const { data, settings, search } = this;
    return (this.contest ??= new Contest(
      search,
      await Witnesses.of(job, data, preparationsFor(data, settings), settings.seed),
      settings,
    ));
  }

  choose(job: Job, clusters: number): Promise<Choice> {
    return cached(this.choices, clusters, () => {
      job.report({ stage: 'Comparing shapes and scalings', fraction: null });
      return this.isAutomatic ? this.automatic(job, clusters) : this.named(job, clusters);
    });
  }

  async compareCounts(job: Job): Promise<Counts> {
    const { data, settings } = this;
    const only = repeatedRowCount(data, settings) ?? (data.distinctRows < 2 && 1);
    if (only) return { basis: 'support', rated: [{ clusters: only, merit: 1, collapsed: false }], suggested: only };
    const contest = await this.open(job);
    const hasGroups = await this.hasGroups(job);
    const counts = await contest.compare(job, hasGroups);
    const support = countSupport(counts);
    const rated = counts.map(({ clusters }, at) => ({ clusters, merit: support[at], collapsed: false }));
    const best = (among: Counts['rated']): number => bestBy(among, ({ merit }) => merit).clusters;
    if (hasGroups || !this.isAutomatic) return { basis: 'support', rated, suggested: best(rated) };
    const useful: Counts['rated'] = [];
    for (const row of rated.filter(({ clusters }) => clusters <= policy.MAX_SEGMENTS)) {
      const segments = await this.ownSegments(job, row.clusters);
      const shown = segments ?? (await this.classic.even(quietly(job), row.clusters));
      if (contest.witnesses.leastShare(shown) >= policy.MIN_SEGMENT_SHARE) useful.push(row);
    }
    return useful.length > 0
      ? { basis: 'segments', segmentRule: 'useful', rated, suggested: best(useful) }
      : { basis: 'segments', segmentRule: 'simplest', rated, suggested: rated[0].clusters };
  }

  /** The adaptive method takes the likeliest mixture, unless it is asked to follow the graph. */
  private async named(job: Job, clusters: number): Promise<Choice> {
    const followsGraph = this.settings.shape === 'free' && clusters > 1;
    const groupings = followsGraph
      ? (await (await this.open(job)).at(job, clusters)).map(({ grouping }) => grouping)
      : (await this.search.best(job, clusters)).map(ofTrial);
    return this.adaptive(job, groupings, NO_DOUBT);
  }

  private async automatic(job: Job, clusters: number): Promise<Choice> {
    const { classic } = this;
    if (clusters === 1 || clusters > policy.MAX_MIXTURE_CLUSTERS) return (await classic.even(job, clusters)).choice;
    const evident = this.settings.shape === 'auto' && (await this.search.evident(job, clusters));
    if (evident) return { ...(await this.shown(job, evident.map(ofTrial), NO_DOUBT)), hasGroups: true };
    const contest = await this.open(job);
    const entries = await contest.at(job, clusters);
    const [{ grouping, isSound }] = entries;
    // Whether there are groups does not depend on the count, but islands at this one spare trying the others.
    const hasGroups = (await contest.witnesses.islandsIn(job, grouping)) > 1 || (await this.hasGroups(job));
    if (!hasGroups && !(await this.ownSegments(job, clusters)))
      return { ...classic.standingIn(await classic.even(job, clusters), 'one-cloud'), hasGroups };
    if (this.hasFewRows || !isSound)
      return { ...classic.standingIn(await classic.nearest(job, grouping), 'few-rows'), hasGroups };
    const groupings = entries.map((entry) => entry.grouping);
    const choice = await this.shown(job, groupings, await this.doubtOf(job, entries[0]));
    return { ...choice, hasGroups, runnersUp: (later) => this.runnersUp(later, entries) };
  }

  /** The first grouping, as classic fuzzy c-means if that finds it too. */
  private async shown(job: Job, groupings: Grouping[], doubt: Doubt): Promise<Choice> {
    const [{ classic, search }, [winner]] = [this, groupings];
    const same = await classic.matching(job, winner, doubt);
    return same
      ? withEnvelope(classic.standingIn(same, 'same-groups'), await componentsOf(job, search.views, winner, 1))
      : this.adaptive(job, groupings, doubt);
  }

  private hasGroups(job: Job): Promise<boolean> {
    const find = async (): Promise<boolean> => {
      const { data, settings, search } = this;
      if (this.hasFewRows || repeatedRowCount(data, settings)) return true;
      const contest = await this.open(job);
      const usual = { ...settings, minClusters: 2, maxClusters: 'auto' } as const;
      const counts: CountMeasures[] = [];
      for (const count of countsFrom(...countLimits(data, usual, policy.USUAL_MAX_CLUSTERS))) {
        counts.push(await contest.measuresOf(job, count));
        if (counts.some(({ islands }) => islands > 1)) return true;
      }
      return areNormalGroups(job, search, counts);
    };
    return (this.verdict ??= find());
  }

  /** The winner, if it cuts one cloud into useful segments, side by side, and a plain cloud does not explain the rows. */
  private async ownSegments(job: Job, clusters: number): Promise<Grouping | null> {
    const contest = await this.open(job);
    const [{ grouping, measures }] = await contest.at(job, clusters);
    return contest.witnesses.leastShare(grouping) >= policy.MIN_SEGMENT_SHARE &&
      measures.separability >= policy.MIN_SEPARABILITY &&
      !(await isExplainedByCloud(job, this.search, clusters))
      ? grouping
      : null;
  }

  /** A mixture that explains the rows has true chances, which need no further doubt. */
  private async doubtOf(job: Job, entry: Entry): Promise<Doubt> {
    const { trial } = entry.grouping;
    let isExplained: Promise<boolean> | undefined;
    return {
      sure: shareRight(await (await this.open(job)).doubtTerms(job, entry)),
      isWaived: async () => trial !== undefined && (await (isExplained ??= explainsRows(job, this.search, trial))),
    };
  }

  /** The settings that give a grouping by name, with memberships as soft as any doubt asks. */
  private async namedSettings(job: Job, grouping: Grouping, doubt: Doubt) {
    const { scale, transform, trial } = grouping;
    const components = await componentsOf(job, this.search.views, grouping);
    const asked = this.settings.softness;
    const wanted = asked === 'auto' ? softnessFor(components, doubt.sure) : asked;
    const softness = asked === 'auto' && wanted > 1 && (await doubt.isWaived()) ? 1 : wanted;
    const settings = { method: 'adaptive', shape: trial?.shape ?? 'free', scale, transform, softness } as const;
    return { components, settings };
  }

  private async adaptive(job: Job, [winner, ...others]: Grouping[], doubt: Doubt): Promise<Choice> {
    const { clusters } = winner;
    const { components, settings } = await this.namedSettings(job, winner, doubt);
    const second = others.map(({ trial }) => trial?.shape ?? ('free' as const)).find((own) => own !== settings.shape);
    const decisions: Decision[] = [
      { setting: 'method', chosen: 'adaptive', because: 'other-groups', alternative: { method: 'fcm', clusters } },
      {
        setting: 'shape',
        chosen: settings.shape,
        components: components.trial.searched.workspace.view.axes?.length ?? null,
        alternative: second ? { method: 'adaptive', shape: second, clusters } : null,
      },
    ];
    if (settings.softness > 1)
      decisions.push({ setting: 'softness', chosen: settings.softness, alternative: { softness: 1 } });
    const resolved = { ...settings, fuzziness: await this.classic.usualFuzziness(job, winner) };
    return {
      resolved: { ...resolved, restarts: this.settings.restarts },
      decisions: clusters > 1 ? decisions : [],
      finish: (job, data, ranking) => finishMixture(job, data, components, { ...this.settings, ...resolved }, ranking),
    };
  }

  /** The groupings that came close, and that really differ from the winner and from one another. */
  private async runnersUp(job: Job, [winner, ...others]: Entry[]): Promise<RunnerUp[]> {
    const { witnesses } = await this.open(job);
    const shown = [winner.grouping];
    const found: RunnerUp[] = [];
    for (const entry of others) {
      const { grouping, support } = entry;
      const isNew = shown.every((other) => witnesses.agreement(grouping, other) < policy.OTHER_GROUPS);
      if (!isNew || support < policy.CLOSE * winner.support || found.length === MAX_RUNNERS_UP) continue;
      shown.push(grouping);
      const { settings } = await this.namedSettings(job, grouping, await this.doubtOf(job, entry));
      const moved = witnesses.moved(grouping, winner.grouping);
      found.push({ shape: settings.shape, moved, settings: { clusters: grouping.clusters, ...settings } });
    }
    return found;
  }
}
