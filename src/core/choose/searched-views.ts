import { cached, sum } from '../arrays';
import type { Points } from '../data/points';
import { SEARCHED_ROWS, type Prepared } from '../features/prepare';
import { scalingOf } from '../features/scaling';
import { stepOf, traitsOf } from '../features/traits';
import { atOnce, type Steps } from '../job';
import type { Machine } from '../wasm/machine';
import { amountsOf, isWide, plainView, shareAUnit, wideView, type ChosenView } from './views';
import { FORMS } from '../mixture/forms';
import { Partitions } from '../mixture/partitions';
import type { Preparation } from './space';
import type { Candidate, Setup, SearchedView } from './trial';
import { sampleSizeOf, withTotalWeight, Workspace } from '../mixture/workspace';

/** The searched rows under each view that a candidate needs, loaded once. */
export class SearchedViews implements Disposable {
  readonly points: Points;
  readonly sampleSize: number;
  readonly isWide: boolean;
  private readonly views = new Map<string, SearchedView[]>();
  private readonly partitions = new Map<string, Partitions>();
  private readonly spreads = new Map<string, number[]>();

  constructor(
    private readonly machine: Machine,
    private readonly data: Prepared,
    private readonly seed: number,
  ) {
    this.sampleSize = Math.min(SEARCHED_ROWS, sampleSizeOf(data));
    this.points = withTotalWeight(data.searched, this.sampleSize);
    this.isWide = isWide(data);
  }

  [Symbol.dispose](): void {
    for (const { workspace } of [...this.views.values()].flat()) workspace[Symbol.dispose]();
    for (const partitions of this.partitions.values()) partitions[Symbol.dispose]();
  }

  /** The first takes every column of more than two values as a measurement. A second takes few values as levels. */
  *finding(preparation: Preparation): Steps<SearchedView[]> {
    const { machine, data, views } = this;
    const { transform, scale } = preparation;
    const key = this.keyOf(preparation);
    const wide = this.isWide && !views.has(key) ? yield* wideView(machine, data, transform, scale) : null;
    return cached(views, key, () => {
      if (wide) return [this.open(wide)];
      const hasFew = amountsOf(data).some((k) => traitsOf(data)[k].levels);
      return (hasFew ? [false, true] : [false]).map((asLevels) => this.open(plainView(data, transform, asLevels)));
    });
  }

  of(preparation: Preparation): SearchedView[] {
    return atOnce(this.finding(preparation));
  }

  partitionsOf(preparation: Preparation): Partitions {
    return cached(this.partitions, this.keyOf(preparation), () => {
      const views = this.of(preparation);
      const { view, rows, regularisation } = views[0].workspace;
      const original =
        view.measured.length > 1 && preparation.transform === 'none' && shareAUnit(this.data) ? view.measured : null;
      const units = view.axes?.map(({ deviation }) => deviation) ?? original?.map(({ spread }) => spread) ?? null;
      const isCoarse = views.length > 1 || view.coded.length > 0;
      return new Partitions(this.machine, rows, regularisation.levelCounts, units, isCoarse, this.seed);
    });
  }

  setup(searched: SearchedView, candidate: Candidate, clusters: number): Setup {
    const proportions = FORMS[candidate.shape].isRound ? this.proportionsOf(searched, candidate) : [];
    return { ...candidate, searched, clusters, estimator: searched.workspace.estimator(candidate.shape, proportions) };
  }

  /** The variances, in the working space, of a cluster that is round under the candidate's scaling. */
  private proportionsOf({ workspace: { view } }: SearchedView, { scale, transform }: Candidate): number[] {
    if (view.axes) return view.axes.map(({ deviation }, _, [first]) => (first.deviation / deviation) ** 2);
    const spreads = cached(this.spreads, `${transform} ${scale}`, () => {
      const scaling = scalingOf(this.data, scale, transform);
      return scaling.spreads.map((spread) => spread * scaling.unit);
    });
    return view.measured.map(({ dimension, spread }) => (spreads[dimension] / spread) ** 2);
  }

  private keyOf({ transform, scale }: Preparation): string {
    return this.isWide ? `${transform} ${scale}` : transform;
  }

  private open({ view, restCost }: ChosenView): SearchedView {
    const { data, points, sampleSize } = this;
    const workspace = new Workspace(this.machine, view, points);
    // A density times the step is the chance of a value, which can be compared with the share of a level.
    const steps = view.measured.map(({ dimension }) => {
      const values = points.columns[dimension];
      if (view.axes || !traitsOf(data)[dimension].levels) return 0;
      return Math.log(stepOf(values)) * sum(points.weights.filter((_, i) => !Number.isNaN(values[i])));
    });
    return { workspace, sampleSize, cost: workspace.unitsCost + restCost * sampleSize - sum(steps) };
  }
}
