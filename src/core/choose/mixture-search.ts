// Finds the best mixture of a given count. A candidate's fit depends on nothing but the data, the seed, the count and
// the candidate itself, so naming the winner's settings gives the winner again.
import { cached } from '../arrays';
import { agreementOf } from '../data/adjusted-rand';
import type { Prepared } from '../features/prepare';
import { centersToWorking, scalingOf, standardScale } from '../features/scaling';
import { transformsFor } from '../features/traits';
import { plainGeometry } from '../geometry';
import { paced, type Job } from '../job';
import { SHAPES, type Scale, type Settings, type Shape, type Transform } from '../settings';
import { Dataset } from '../wasm/dataset';
import type { Machine } from '../wasm/machine';
import { MAX_COMPONENTS, ROWS_PER_FULL_COLUMN, UNANIMOUS } from './policy';
import { amountsOf, shareAUnit } from './views';
import { FORMS } from '../mixture/forms';
import { distinctPartitions } from '../mixture/partitions';
import { SearchedViews } from './searched-views';
import {
  labelsOf,
  ranked,
  settled,
  startedFrom,
  stepped,
  type Candidate,
  type SearchedView,
  type Trial,
} from './trial';

/** Every start gets a few passes, the best two get more, and the best candidates are then settled. */
const FIRST_PASSES = 2;
const KEPT_STARTS = 2;
const LATER_PASSES = 6;
const FINALISTS = 3;
/** Settling seldom adds more than this to the score of a row. */
const REACH = 0.05;
/** In more columns than this, full covariances for each cluster are too slow to try from every start. */
const FEW_COLUMNS = 8;

/** The shapes whose results a shape also starts from. */
const SIMPLER: Record<Shape, Shape[]> = {
  round: [],
  'own-round': [],
  upright: [],
  'own-upright': ['upright'],
  tilted: ['upright'],
  'own-tilted': ['own-upright', 'tilted'],
};

export class MixtureSearch implements Disposable {
  readonly views: SearchedViews;
  readonly transforms: Transform[];
  private readonly trials = new Map<string, Promise<Trial>>();
  private readonly finalists = new Map<number, Promise<Trial[]>>();

  constructor(
    private readonly machine: Machine,
    readonly data: Prepared,
    private readonly settings: Settings,
  ) {
    this.views = new SearchedViews(machine, data, settings.seed);
    this.transforms = transformsFor(data, settings.transform);
  }

  [Symbol.dispose](): void {
    this.views[Symbol.dispose]();
  }

  /** Only round shapes, and the components of a wide table, depend on the scaling. */
  scalesFor(transform: Transform, shape: Shape): Scale[] {
    const { data, settings } = this;
    if (settings.scale !== 'auto') return [settings.scale];
    const standard = standardScale(data);
    if (this.views.isWide) return [transform === 'none' && shareAUnit(data) ? 'none' : standard];
    return FORMS[shape].isRound && transform === 'none' && amountsOf(data).length > 1 && shareAUnit(data)
      ? [standard, 'none']
      : [standard];
  }

  /** The candidates of a count: the settled finalists, the best first, and then the others. */
  best(job: Job, clusters: number): Promise<Trial[]> {
    return cached(this.finalists, clusters, async () => {
      const trials = ranked(await this.tryCandidates(job, clusters));
      const close = trials.filter(({ score }) => score >= trials[0].score - REACH * this.views.sampleSize);
      const finalists: Trial[] = [];
      for (const trial of close.slice(0, FINALISTS)) finalists.push(await settled(job, trial));
      return [...ranked(finalists), ...trials.slice(finalists.length)];
    });
  }

  /** The candidates of a count, if its groups are clear-cut and every candidate has found them. */
  async evident(job: Job, clusters: number): Promise<Trial[] | null> {
    const trials = await this.best(job, clusters);
    const { partitions, isClearCut } = await this.views.partitionsOf(trials[0]).of(job, clusters);
    const agrees = (trial: Trial): boolean =>
      agreementOf({ clusters, labels: labelsOf(trial) }, { clusters, labels: partitions[0] }) >= UNANIMOUS;
    return isClearCut && trials.every(agrees) ? trials : null;
  }

  /** A quick score for a count: round clusters from Ward's tree. It shows whether a high count is worth a search. */
  roughScore(clusters: number, transform: Transform): number {
    const scores = this.scalesFor(transform, 'round').map((scale) => {
      const candidate: Candidate = { transform, scale, shape: 'round' };
      const setup = this.views.setup(this.views.of(candidate)[0], candidate, clusters);
      const labels = this.views.partitionsOf(candidate).cut(clusters, this.views.isWide || scale === 'none');
      return startedFrom(setup, labels, 1).score;
    });
    return Math.max(...scores);
  }

  private async tryCandidates(job: Job, clusters: number): Promise<Trial[]> {
    const asked = this.settings.shape === 'free' ? 'auto' : this.settings.shape;
    const trials: Trial[] = [];
    const tryShape = async (transform: Transform, shape: Shape): Promise<void> => {
      for (const scale of this.scalesFor(transform, shape))
        trials.push(await this.tryOne(job, { transform, scale, shape }, clusters));
    };
    const columns = Math.min(amountsOf(this.data).length, this.views.isWide ? MAX_COMPONENTS : Infinity);
    const shapes =
      asked !== 'auto'
        ? [asked]
        : SHAPES.filter(
            (shape) =>
              shape !== 'own-tilted' &&
              (columns > 1 || (FORMS[shape].isRound && (columns > 0 || FORMS[shape].isShared))),
          );
    for (const transform of this.transforms) for (const shape of shapes) await tryShape(transform, shape);
    const hasRows = this.views.sampleSize >= ROWS_PER_FULL_COLUMN * clusters * columns;
    if (asked !== 'auto' || columns < 2 || clusters === 1 || !hasRows) return trials;
    for (const transform of columns > FEW_COLUMNS ? [ranked(trials)[0].transform] : this.transforms)
      await tryShape(transform, 'own-tilted');
    return trials;
  }

  private async tryOne(job: Job, candidate: Candidate, clusters: number): Promise<Trial> {
    const trials: Trial[] = [];
    for (const place of (await paced(job, this.views.finding(candidate))).keys())
      trials.push(await this.tryAt(job, candidate, clusters, place));
    return ranked(trials)[0];
  }

  private tryAt(job: Job, candidate: Candidate, clusters: number, place: number): Promise<Trial> {
    const { transform, scale, shape } = candidate;
    const matters = FORMS[shape].isRound || this.views.isWide;
    return cached(this.trials, [transform, matters && scale, shape, clusters, place].join(), async () => {
      const searched = this.views.of(candidate)[place];
      const setup = this.views.setup(searched, candidate, clusters);
      const started: Trial[] = [];
      for (const labels of await this.startsFor(job, candidate, clusters, searched, place)) {
        await job.pause();
        started.push(startedFrom(setup, labels, clusters > 1 ? FIRST_PASSES : 1));
      }
      const kept = ranked(started).slice(0, KEPT_STARTS);
      return clusters > 1 ? ranked(kept.map((trial) => stepped(trial, trial.mixture, LATER_PASSES)))[0] : kept[0];
    });
  }

  private async startsFor(
    job: Job,
    candidate: Candidate,
    clusters: number,
    searched: SearchedView,
    place: number,
  ): Promise<Uint16Array[]> {
    const { centers } = this.settings;
    if (clusters === 1) return [new Uint16Array(searched.workspace.data.weights.length).fill(1)];
    if (centers) return [this.nearest(centers, candidate)];
    const simpler: Uint16Array[] = [];
    for (const shape of SIMPLER[candidate.shape])
      simpler.push(labelsOf(await this.tryAt(job, { ...candidate, shape }, clusters, place)));
    const isSlow = candidate.shape === 'own-tilted' && searched.workspace.data.columns > FEW_COLUMNS;
    const { partitions: plain } = await this.views.partitionsOf(candidate).of(job, clusters);
    return distinctPartitions(simpler, clusters, isSlow ? plain.slice(0, KEPT_STARTS) : plain);
  }

  private nearest(centers: number[][], { scale, transform }: Candidate): Uint16Array {
    const scaling = scalingOf(this.data, scale, transform);
    using dataset = new Dataset(this.machine, this.views.points, scaling);
    return dataset.assignment(plainGeometry(centersToWorking(scaling, centers))).labels;
  }
}
