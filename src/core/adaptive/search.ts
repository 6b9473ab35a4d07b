// Finds the best mixture of a given count. A candidate's fit depends on nothing but the data, the seed, the count and
// the candidate itself, so naming the winner's settings gives the winner again.
import { bestBy, cached, dot, sum } from '../arrays';
import { assign } from '../assignment';
import type { Points } from '../data/points';
import { SEARCHED_ROWS, type Prepared } from '../data/prepare';
import { scalingOf, standardScale } from '../data/scaling';
import { stepOf, traitsOf, transformsFor } from '../data/traits';
import { quietly, type Job } from '../job';
import { descend } from '../optimise/descend';
import { SHAPES, type Scale, type Settings, type Shape, type Transform } from '../settings';
import type { Machine } from '../wasm/machine';
import { amountsOf, isWide, plainView, shareAUnit, wideView, type ChosenView } from './choose-view';
import { courseOf } from './course';
import type { Estimator } from './estimate';
import { FORMS, parameterCount, type Mixture } from './mixture';
import { Partitions } from './partitions';
import { widthOf } from './view';
import { evidenceOf, withTotalWeight, Workspace } from './workspace';

export interface Candidate {
  transform: Transform;
  scale: Scale;
  shape: Shape;
}

export interface Trial extends Candidate {
  clusters: number;
  workspace: Workspace;
  estimator: Estimator;
  proportions: number[];
  mixture: Mixture;
  score: number;
  /** Whether every cluster has enough rows to be one. */
  isSound: boolean;
}

/** A workspace, and what it costs to bring its likelihood to the scale that all share. */
interface Site {
  workspace: Workspace;
  cost: number;
}

const MIN_CLUSTER_ROWS = 2.5;
const TRIAL_PASSES = 8;
const MAX_SEARCH_PASSES = 60;
const SEARCH_TOLERANCE = 5e-3;
const SIMPLER: Partial<Record<Shape, Shape>> = { 'own-upright': 'upright', tilted: 'upright', 'own-tilted': 'tilted' };

export class MixtureSearch implements Disposable {
  readonly points: Points;
  /** The rows that the search stands for. */
  readonly evidence: number;
  private readonly isWide: boolean;
  private readonly sites = new Map<string, Site[]>();
  private readonly partitions = new Map<string, Partitions>();
  private readonly trials = new Map<string, Promise<Trial>>();

  constructor(private readonly machine: Machine, readonly data: Prepared, private readonly settings: Settings) {
    this.evidence = Math.min(SEARCHED_ROWS, evidenceOf(data.points.weights));
    this.points = withTotalWeight(data.searched, this.evidence);
    this.isWide = isWide(data);
  }

  [Symbol.dispose](): void {
    for (const { workspace } of [...this.sites.values()].flat()) workspace[Symbol.dispose]();
    for (const partitions of this.partitions.values()) partitions[Symbol.dispose]();
  }

  private scalesFor(transform: Transform, shape: Shape): Scale[] {
    const { data, settings } = this;
    if (settings.scale !== 'auto') return [settings.scale];
    const standard = standardScale(data);
    if (this.isWide) return [transform === 'none' && shareAUnit(data, transform) ? 'none' : standard];
    return FORMS[shape].isRound && transform === 'none' && amountsOf(data).length > 1 ? [standard, 'none'] : [standard];
  }

  candidates(clusters: number): Candidate[] {
    const { data, settings } = this;
    return transformsFor(data, settings.transform).flatMap((transform) =>
      (settings.shape === 'auto' ? SHAPES : [settings.shape]).flatMap((shape) =>
        this.scalesFor(transform, shape).map((scale) => ({ transform, scale, shape })),
      ),
    );
  }

  private keyOf({ transform, scale }: Candidate): string {
    return this.isWide ? `${transform} ${scale}` : transform;
  }

  /** The first takes every column of more than two values as a measurement. */
  sitesFor(candidate: Candidate): Site[] {
    const { data, points } = this;
    const { transform, scale } = candidate;
    const open = ({ view, restCost }: ChosenView): Site => {
      const workspace = new Workspace(this.machine, view, points);
      // A density times the step is the chance of a value, which can be compared with the share of a level.
      const steps = view.measured.map(({ dimension }) => {
        const values = points.columns[dimension];
        if (view.axes || !traitsOf(data)[dimension].levels) return 0;
        return Math.log(stepOf(values)) * sum(points.weights.filter((_, i) => !Number.isNaN(values[i])));
      });
      return { workspace, cost: workspace.unitsCost + restCost * this.evidence - sum(steps) };
    };
    return cached(this.sites, this.keyOf(candidate), () => {
      if (this.isWide) return [open(wideView(data, transform, scale))];
      const hasFew = amountsOf(data).some((k) => traitsOf(data)[k].levels);
      return (hasFew ? [false, true] : [false]).map((asLevels) => open(plainView(data, transform, asLevels)));
    });
  }

  private starts(candidate: Candidate, clusters: number): Uint16Array[] {
    const partitions = cached(this.partitions, this.keyOf(candidate), () => {
      const [{ workspace }] = this.sitesFor(candidate);
      const { view, rows, restraints } = workspace;
      const units = view.axes?.map(({ deviation }) => deviation) ?? (candidate.transform === 'none' ? view.measured.map(({ spread }) => spread) : null);
      return new Partitions(this.machine, rows, restraints.levelCounts, units, this.settings.seed);
    });
    return partitions.of(clusters);
  }

  proportionsOf({ view }: Workspace, { scale, transform }: Candidate): number[] {
    if (view.axes) return view.axes.map(({ deviation }) => (view.axes[0].deviation / deviation) ** 2);
    const { spreads, unit } = scalingOf(this.data, scale, transform);
    return view.measured.map(({ dimension, spread }) => ((spreads[dimension] * unit) / spread) ** 2);
  }

  stepped(trial, cost, passes) {
    let { mixture, score } = trial;
    const { estimator, workspace, clusters } = trial;
    const k = parameterCount(estimator.form, clusters, widthOf(workspace.view), workspace.restraints.levelCounts);
    let ll, H;
    for (let pass = 0; pass < passes; pass++) {
      const { objective, entropy, next } = estimator.step(mixture);
      mixture = next;
      ll = -objective - cost; H = entropy;
      score = ll - entropy / 2 - (k / 2) * Math.log(this.evidence);
    }
    return { ...trial, mixture, score, ll, H, k, p: widthOf(workspace.view), cost, isSound: mixture.shares.every((share) => share * this.evidence >= MIN_CLUSTER_ROWS) };
  }

  async all(job, clusters) {
    const out = []; const prev = new Map();
    for (const candidate of this.candidates(clusters)) for (const [lv,{ workspace, cost }] of this.sitesFor(candidate).entries()) {
      const w = widthOf(workspace.view);
      if (w === 0 && (candidate.shape !== 'upright')) continue;
      if (candidate.shape === 'own-tilted' && this.evidence < 1.5 * clusters * w) continue;
      const proportions = this.proportionsOf(workspace, candidate);
      const estimator = workspace.estimator(candidate.shape, proportions);
      const simpler = prev.get(`${candidate.transform}${lv}${SIMPLER[candidate.shape]}`);
      const ts = [...this.starts(candidate, clusters), ...(simpler ? [simpler] : [])].map((labels, st) =>
        this.stepped({ ...candidate, st, lv, clusters, workspace, estimator, proportions, mixture: estimator.fromLabels(labels, clusters) }, cost, TRIAL_PASSES));
      const best = bestBy(ts, (t) => t.score - (t.isSound ? 0 : 1e9));
      const { state, iterations } = await descend(quietly(job), courseOf(estimator, workspace.restraints.levelCounts, SEARCH_TOLERANCE), best.mixture, MAX_SEARCH_PASSES);
      const done = this.stepped({ ...best, mixture: state, short: best.score, iterations }, cost, 1);
      prev.set(`${candidate.transform}${lv}${candidate.shape}`, assign(workspace.data.memberships(done.mixture)).labels);
      out.push(done);
    }
    return out;
  }
}
