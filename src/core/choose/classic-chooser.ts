// The choices for a named method whose memberships follow from distances and m.
import { bestBy } from '../arrays';
import { quietly, type Job } from '../job';
import { finish } from './finish-classic';
import { givenStart } from '../fcm/starts';
import { capabilitiesOf, type Method, type Scale } from '../settings';
import type { Machine } from '../wasm/machine';
import type { Choice, Chooser, Counts } from './choice';
import { prepare, type Prepared } from '../features/prepare';
import { Dataset } from '../wasm/dataset';
import { Search, type Attempt, type SearchSettings, type Usual } from './classic-search';
import { countLimits, countsFrom } from './counts';
import { countSupport, type CountMeasures } from './decide';
import type { Decision } from './decisions';
import { CRISP_FUZZINESS, MIN_CLUSTER_ROWS, UNEVEN_SPREAD, USUAL_MAX_CLUSTERS } from './policy';
import { sortedByValues } from './sample';
import { Witnesses } from './witnesses';

function scaleDecision(search: Search, chosen: Scale): Decision {
  const { scales, spreadRatio, data } = search;
  const standard = spreadRatio > UNEVEN_SPREAD ? 'uneven' : 'units';
  const plain = data.dimensions?.some(({ kind }) => kind === 'curve') ? 'curves' : 'alike';
  const because = chosen !== scales[0] ? 'tighter' : chosen === 'none' ? plain : standard;
  return { setting: 'scale', chosen, because, spreadRatio, alternative: { scale: chosen === 'none' ? 'z' : 'none' } };
}

function fuzzinessDecision({ settings }: Search, chosen: number, { fuzziness: usual, dimension }: Usual): Decision {
  const isTextbook = usual === (settings.distance === 'euclidean' ? 2 : 1.5);
  const changed =
    chosen > usual ? 'agreement' : chosen === CRISP_FUZZINESS && dimension === null ? 'crisper' : 'collapsed';
  const because =
    chosen !== usual ? changed : isTextbook ? 'usual' : dimension === null ? 'would-collapse' : 'dimension';
  return {
    setting: 'fuzziness',
    chosen,
    because,
    usual,
    dimension,
    alternative: chosen === 2 ? null : { fuzziness: 2 },
  };
}

export function classicChoice(
  search: Search,
  method: Method,
  {
    scale,
    fuzziness,
    usual,
    descent,
    restarts,
  }: Pick<Attempt, 'scale' | 'fuzziness' | 'usual' | 'descent' | 'restarts'>,
): Choice {
  return {
    resolved: { method, shape: 'auto', fuzziness, scale, restarts, transform: search.settings.transform },
    decisions: [
      ...(search.data.statistics.length > 1 ? [scaleDecision(search, scale)] : []),
      fuzzinessDecision(search, fuzziness, usual),
    ],
    finish: (job, data, ranking) => finish(job, search, data, scale, descent, ranking),
  };
}

export class ClassicChooser implements Chooser {
  private readonly search: Search;

  constructor(
    machine: Machine,
    data: Prepared,
    settings: SearchSettings,
    private readonly method: Method,
  ) {
    this.search = new Search(machine, data, settings);
  }

  [Symbol.dispose](): void {
    this.search[Symbol.dispose]();
  }

  async choose(job: Job, clusters: number): Promise<Choice> {
    const { search, method } = this;
    const { data, settings } = search;
    const best = async (): Promise<Attempt> => search.orCrisper(job, await search.best(job, clusters));
    if (!settings.centers || !data.isLarge || capabilitiesOf(settings).hasNoiseCluster)
      return classicChoice(search, method, await best());

    // From given centres, large data is fitted whole from the first pass: the summary only settles what is automatic.
    const { scale, fuzziness } =
      settings.fuzziness !== 'auto' && settings.scale !== 'auto'
        ? { scale: settings.scale, fuzziness: settings.fuzziness }
        : await best();
    const state = givenStart(search.space(scale), { clusters, fuzziness }, settings);
    return classicChoice(search, method, {
      scale,
      fuzziness,
      usual: await search.usualFor(job, scale),
      restarts: 1,
      descent: { state, history: [], iterations: 0, converged: false },
    });
  }

  async compareCounts(job: Job): Promise<Counts> {
    const { search } = this;
    const counts = countsFrom(...countLimits(search.data, search.settings, USUAL_MAX_CLUSTERS));
    const fits: Attempt[] = [];
    for (const clusters of counts) {
      job.report({ stage: `Trying ${clusters} clusters`, fraction: fits.length / counts.length });
      fits.push(await search.best(quietly(job), clusters));
    }
    const support = fits.length > 1 ? countSupport(await this.measured(job, fits)) : [1];
    const rated = fits.map((fit, at) => ({ ...fit, merit: support[at] }));
    // A fit must have enough rows, and have held at the usual m.
    const fair = rated.filter(
      ({ collapsed, clusters, fuzziness, usual }) =>
        !collapsed && fuzziness === usual.fuzziness && clusters * MIN_CLUSTER_ROWS < search.points.weights.length,
    );
    const { clusters } = fair.length > 0 ? bestBy(fair, ({ merit }) => merit) : fits[0];
    return { basis: 'support', rated, suggested: clusters };
  }

  /** The witnesses see the rows as the method does: in its scalings, and without the outliers of a noise cluster. */
  private async measured(job: Job, fits: Attempt[]): Promise<CountMeasures[]> {
    const { search } = this;
    const { missing, dimensions, weightsRepeatRows } = search.data;
    const { transform, seed } = search.settings;
    const data = sortedByValues(prepare(search.points, missing, dimensions, weightsRepeatRows));
    const preparations = [...new Set(fits.map(({ scale }) => scale))].map((scale) => ({ scale, transform }));
    using witnesses = await Witnesses.of(job, data, preparations, seed);
    const counts: CountMeasures[] = [];
    for (const { clusters, scale, descent } of fits) {
      using rows = new Dataset(job.machine, data.searched, search.space(scale).scaling);
      const partition = { clusters, labels: rows.assignment(descent.state).labels };
      counts.push(await witnesses.countMeasures(job, partition, [partition, ...(await witnesses.at(job, clusters))]));
    }
    return counts;
  }
}
