// Classic fuzzy c-means beside the other groupings: whether it finds their groups, and its segments where there are none.
import { cached, dot, sum } from '../arrays';
import { agreementOf, type Partition } from '../data/adjusted-rand';
import { fewSteps } from '../fcm/euclidean';
import { fuzzierThan } from '../fcm/usual-fuzziness';
import type { Prepared } from '../features/prepare';
import { plainGeometry, type Geometry } from '../geometry';
import { paced, type Job } from '../job';
import type { Settings, Transform } from '../settings';
import { Dataset } from '../wasm/dataset';
import type { Machine } from '../wasm/machine';
import type { Choice } from './choice';
import { classicChoice } from './classic-chooser';
import { Search } from './classic-search';
import type { Doubt } from './decide';
import type { Decision, DecisionOn } from './decisions';
import { ALIKE_SPREAD, CLEARLY_BETTER, SAME_GROUPS } from './policy';
import type { Preparation } from './space';
import { preparationsFor } from './views';

export interface Rival extends Partition {
  choice: Choice;
}

const QUICK_PASSES = 12;

/** A classic search gives the reason that it would have had for a scaling. Here the scaling was picked for it. */
const rescaledFor = (choice: Choice, reason: (own: DecisionOn<'scale'>) => DecisionOn<'scale'>['because']): Choice => ({
  ...choice,
  decisions: choice.decisions.map((own) =>
    own.setting === 'scale' && own.because !== 'curves' ? { ...own, because: reason(own) } : own,
  ),
});

export class ClassicRival implements Disposable {
  private readonly searches = new Map<Transform, Search>();
  private readonly searched = new Map<string, Dataset>();
  /** The plainest first. */
  private readonly preparations: Preparation[];

  constructor(
    private readonly machine: Machine,
    private readonly data: Prepared,
    private readonly settings: Settings,
  ) {
    this.preparations = preparationsFor(data, settings).toReversed();
  }

  [Symbol.dispose](): void {
    for (const held of [...this.searches.values(), ...this.searched.values()]) held[Symbol.dispose]();
  }

  async usualFuzziness(job: Job, { transform, scale }: Preparation): Promise<number> {
    return (await this.search(transform).usualFor(job, scale)).fuzziness;
  }

  /** Segments of one cloud, in which no column decides by its units or by its long tail. */
  async even(job: Job, clusters: number): Promise<Rival> {
    const [plainest, fairest] = [this.preparations[0], this.preparations[this.preparations.length - 1]];
    const isFair =
      plainest.transform === fairest.transform && this.search(plainest.transform).spreadRatio <= ALIKE_SPREAD;
    const rival = await this.fit(job, isFair ? plainest : fairest, clusters);
    return { ...rival, choice: rescaledFor(rival.choice, ({ chosen }) => (chosen === 'none' ? 'alike' : 'units')) };
  }

  /** The plainest classic fit that has these groups, if there is one. Its m rises while the rows stay as sure as `sure`. */
  async matching(job: Job, groups: Partition, { sure, isWaived }: Doubt): Promise<Rival | null> {
    const isSame = (other: Partition): boolean => this.agreement(groups, other) >= SAME_GROUPS;
    for (const preparation of this.preparations) {
      const usual = await this.usualFuzziness(job, preparation);
      const start = plainGeometry(this.dataset(preparation).centersOf(groups));
      // Where classic steps lead away from the groups themselves, fresh starts need not be tried.
      let last = await this.stepped(job, preparation, start, usual);
      if (!isSame(last)) continue;
      for (const fuzziness of this.settings.fuzziness === 'auto' && last.sure > sure ? fuzzierThan(usual) : []) {
        const next = await this.stepped(job, preparation, start, fuzziness);
        if (!isSame(next) || sure - next.sure >= last.sure - sure) break;
        if (await isWaived()) break;
        last = next;
      }
      for (const fuzziness of new Set([last.fuzziness, usual])) {
        const rival = await this.fit(job, preparation, groups.clusters, fuzziness);
        if (isSame(rival)) return rival;
      }
    }
    return null;
  }

  /** The classic fit that comes nearest to these groups. Of two that are nearly as near, the plainer. */
  async nearest(job: Job, groups: Partition): Promise<Rival> {
    const [first, ...others] = this.preparations;
    let best = await this.fit(job, first, groups.clusters);
    for (const preparation of others) {
      const rival = await this.fit(job, preparation, groups.clusters);
      if (this.agreement(groups, rival) > this.agreement(groups, best) + CLEARLY_BETTER) best = rival;
    }
    return best;
  }

  /** The rival's choice, with the decision to show it. */
  standingIn(rival: Rival, because: DecisionOn<'method'>['because']): Choice {
    const choice = rescaledFor(rival.choice, ({ chosen, because: own }) => {
      if (own !== 'tighter') return own;
      return chosen === this.preparations[0].scale && chosen !== 'none' ? 'units' : 'nearer-mixture';
    });
    const method: Decision = { setting: 'method', chosen: 'fcm', because, alternative: { method: 'adaptive' } };
    return { ...choice, decisions: [method, ...choice.decisions] };
  }

  private async fit(job: Job, preparation: Preparation, clusters: number, fuzziness?: number): Promise<Rival> {
    const search = this.search(preparation.transform);
    const attempt = await search.soundAttempt(job, preparation.scale, clusters, fuzziness);
    const { labels } = this.dataset(preparation).assignment(attempt.descent.state);
    return { clusters, labels, choice: classicChoice(search, 'fcm', attempt) };
  }

  private agreement(a: Partition, b: Partition): number {
    return agreementOf(a, b, this.data.searched.weights);
  }

  private async stepped(job: Job, preparation: Preparation, start: Geometry, fuzziness: number) {
    const dataset = this.dataset(preparation);
    const { next } = await paced(job, fewSteps(dataset, { ...start, fuzziness }, QUICK_PASSES));
    const found = dataset.assignment(next);
    return {
      clusters: start.centers.length / dataset.columns,
      fuzziness,
      labels: found.labels,
      sure: dot(found.certainty, dataset.weights) / sum(dataset.weights),
    };
  }

  private search(transform: Transform): Search {
    return cached(
      this.searches,
      transform,
      () => new Search(this.machine, this.data, { ...this.settings, method: 'fcm', transform }),
    );
  }

  private dataset({ transform, scale }: Preparation): Dataset {
    return cached(
      this.searched,
      `${transform} ${scale}`,
      () => new Dataset(this.machine, this.data.searched, this.search(transform).space(scale).scaling),
    );
  }
}
