// Measures any grouping of the compared rows, against k-means and spectral clustering in several spaces.
import { bestBy, cached, dot, range, sum } from '../arrays';
import { agreementOf, crossTable, matchedShare, type Partition } from '../data/adjusted-rand';
import { clusterCenters, clusterMeans, clusterWeights, ownEntries } from '../data/statistics';
import { SEARCHED_ROWS, type Prepared } from '../features/prepare';
import { whitened } from '../features/components';
import { scalingOf } from '../features/scaling';
import { plainGeometry } from '../geometry';
import { paced, type Job } from '../job';
import { Estimator } from '../mixture/estimate';
import { FORMS, parameterCount, type Form } from '../mixture/forms';
import { sampleSizeOf, withTotalWeight } from '../mixture/workspace';
import { MixtureData } from '../wasm/mixture-data';
import { countsFrom } from './counts';
import type { CountMeasures, Likelihoods, OwnMeasures } from './decide';
import { Islands } from './islands';
import { CLEAR_EIGENGAP, ENTROPY_WEIGHT, FEW_DIMENSIONS, LENGTHWISE_CUT, THIN_CUT, USUAL_MAX_CLUSTERS } from './policy';
import { Space, type Preparation } from './space';

interface Witness extends Partition {
  space: Space;
  isFromGraph: boolean;
}

/** No direction counts as tighter than this share of its whole variance. */
const LEAST_VARIANCE = 1e-3;

function estimatorOf(data: MixtureData, form: Form): Estimator {
  const floors = range(data.columns).map(() => LEAST_VARIANCE);
  return new Estimator(data, form, { floors, pooledRows: 1, levelCounts: [] }, []);
}

const mean = (values: number[]): number => sum(values) / values.length;

function areEqual(a: Uint16Array, b: Uint16Array): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** A row's distance from a group is the root mean square over its rows, which needs only their mean and variance. */
function silhouetteIn({ points: { columns, weights }, dataset }: Space, { labels, clusters }: Partition): number {
  return dataset.withDistances(plainGeometry(clusterCenters(columns, weights, labels, clusters)), (squares) => {
    const variances = clusterMeans(ownEntries(squares, labels), weights, labels, clusters);
    let total = 0;
    for (let i = 0; i < labels.length; i++) {
      const own = labels[i] - 1;
      let nearest = Infinity;
      for (let j = 0; j < clusters; j++) if (j !== own) nearest = Math.min(nearest, squares[j][i] + variances[j]);
      const a = Math.sqrt(squares[own][i] + variances[own]);
      const b = Math.sqrt(nearest);
      total += weights[i] * ((b - a) / Math.max(a, b) || 0);
    }
    return total / sum(weights);
  });
}

export class Witnesses implements Disposable {
  readonly weights: Float64Array;
  private readonly discriminant: Estimator;
  private readonly known = new Map<number, Promise<Witness[]>>();
  private readonly measured = new Map<Uint16Array, OwnMeasures>();
  private readonly agreements = new Map<Uint16Array, Map<Uint16Array, number>>();
  private readonly islandCounts = new Map<Uint16Array, Promise<number>>();
  private readonly distinct = new Map<number, Uint16Array[]>();
  private readonly firstEqual = new Map<Partition, Uint16Array>();
  private readonly oneCloud: number;
  private readonly penalty: number;
  private ofCurve?: Promise<Islands>;

  private constructor(
    readonly spaces: Space[],
    private readonly components: MixtureData,
    private readonly islands: Islands,
  ) {
    this.weights = components.weights;
    this.discriminant = estimatorOf(components, FORMS.tilted);
    const whole = this.discriminant.fromLabels(new Uint16Array(this.weights.length).fill(1), 1);
    // A centre, a share, and the mixtures' margin of two.
    this.penalty = ((components.columns + 3) * Math.log(sum(this.weights))) / 2;
    this.oneCloud = this.discriminant.step(whole).objective;
  }

  /** The first preparation is the fairest to all columns. The measures that need no scaling are taken in it. */
  static async of(job: Job, data: Prepared, preparations: Preparation[], seed: number): Promise<Witnesses> {
    const { machine } = job;
    const [{ scale, transform }] = preparations;
    const islands = await paced(job, Islands.of(machine, data, scalingOf(data, scale, transform)));
    const spaces: Space[] = [];
    try {
      for (const preparation of preparations) spaces.push(await paced(job, Space.of(machine, data, preparation, seed)));
      const { columns, weights } = withTotalWeight(islands.points, Math.min(SEARCHED_ROWS, sampleSizeOf(data)));
      const measured = whitened(columns, weights);
      return new Witnesses(spaces, new MixtureData(machine, { measured, coded: [], levels: 0, weights }), islands);
    } catch (error) {
      for (const space of spaces) space[Symbol.dispose]();
      throw error;
    }
  }

  [Symbol.dispose](): void {
    for (const held of [...this.spaces, this.components]) held[Symbol.dispose]();
  }

  at(job: Job, clusters: number): Promise<Witness[]> {
    return cached(this.known, clusters, async () => {
      const found: Witness[] = [];
      for (const space of this.spaces.filter(({ graph }) => graph.nodes >= clusters)) {
        await job.pause();
        found.push(
          { clusters, space, isFromGraph: false, labels: space.roundGroups(clusters) },
          { clusters, space, isFromGraph: true, labels: await space.graphGroups(job, clusters) },
        );
      }
      return found;
    });
  }

  agreement(a: Partition, b: Partition): number {
    const known = cached(this.agreements, this.keyOf(a), () => new Map<Uint16Array, number>());
    return cached(known, this.keyOf(b), () => agreementOf(a, b, this.weights));
  }

  /** With the witnesses of every usual count, and with `rivals`: all the groupings of its count, itself among them. */
  async meanAgreement(job: Job, partition: Partition, rivals: Partition[]): Promise<number> {
    const others: Partition[] = [];
    for (const count of countsFrom(2, USUAL_MAX_CLUSTERS)) others.push(...(await this.at(job, count)));
    await job.pause();
    return mean([...others, ...rivals].map((other) => this.agreement(partition, other)));
  }

  /** The share of the rows that two groupings put in different places. */
  moved(a: Partition, b: Partition): number {
    return 1 - matchedShare(crossTable(a.labels, a.clusters, b.labels, b.clusters, this.weights));
  }

  /** The least of the groups' shares of the rows. */
  leastShare({ labels, clusters }: Partition): number {
    return Math.min(...clusterWeights(this.weights, labels, clusters)) / sum(this.weights);
  }

  measures(partition: Partition): OwnMeasures {
    return cached(this.measured, this.keyOf(partition), () => this.measure(partition));
  }

  /** Without mixtures of its own, a count has the likelihoods of its grouping as normal groups. */
  async countMeasures(
    job: Job,
    partition: Partition,
    rivals: Partition[],
    likelihoods?: Omit<Likelihoods, 'penalty'>,
  ): Promise<CountMeasures> {
    const { clusters } = partition;
    return {
      ...this.measures(partition),
      agreement: await this.meanAgreement(job, partition, rivals),
      clusters,
      eigengap: await this.eigengap(job, clusters),
      ...(likelihoods ?? this.likelihoodsOf(partition)),
      penalty: this.penalty,
      islands: await this.islandsIn(job, partition),
      dimensions: this.components.columns,
    };
  }

  islandsIn(job: Job, partition: Partition): Promise<number> {
    return cached(this.islandCounts, this.keyOf(partition), () => this.countIslands(job, partition));
  }

  /** Many candidates end with the very same labels, which are then measured once. */
  private keyOf(partition: Partition): Uint16Array {
    return cached(this.firstEqual, partition, () => {
      const { labels, clusters } = partition;
      const known = cached(this.distinct, clusters, () => []);
      return known.find((other) => areEqual(labels, other)) ?? known[known.push(labels) - 1];
    });
  }

  private async countIslands(job: Job, { labels, clusters }: Partition): Promise<number> {
    const space = this.spaces.find(({ graph }) => graph.nodes >= USUAL_MAX_CLUSTERS);
    if (!space) return this.islands.count(labels, clusters);
    const finest = { clusters: USUAL_MAX_CLUSTERS, labels: await space.graphGroups(job, USUAL_MAX_CLUSTERS) };
    // The line between the means of two long arcs leaves their curve, and so finds a valley that the rows do not have.
    const areShort = 2 * clusters > finest.clusters;
    if (this.components.columns <= FEW_DIMENSIONS)
      return this.islands.count(labels, clusters, areShort || space.cut(finest.labels, finest.clusters) >= THIN_CUT);
    const isChain = space.borders(finest.labels, finest.clusters) <= finest.clusters;
    if (!isChain || space.graph.dimension >= FEW_DIMENSIONS) return this.islands.count(labels, clusters);
    // In many dimensions even short arcs have such valleys, so the graph must bear them out. Groups that run the length
    // of the chain, as behind a size effect, are no arcs.
    const isBorneOut = areShort && (await this.eigengap(job, clusters)) >= CLEAR_EIGENGAP;
    const islands = await (this.ofCurve ??= paced(job, this.islands.withoutRestingColumns()));
    return islands.count(labels, clusters, isBorneOut || space.cut(labels, clusters) >= LENGTHWISE_CUT);
  }

  private likelihoodsOf({ labels, clusters }: Partition): Omit<Likelihoods, 'penalty'> {
    const { components, weights } = this;
    const each = [FORMS.tilted, FORMS['own-tilted']].map((form) => {
      const estimator = estimatorOf(components, form);
      const { objective, entropy } = estimator.step(estimator.fromLabels(labels, clusters));
      const bic = -objective - (parameterCount(form, clusters, components.columns, []) * Math.log(sum(weights))) / 2;
      return { bic, likelihood: bic - ENTROPY_WEIGHT * entropy, isShared: form.isShared };
    });
    return bestBy(each, ({ bic }) => bic);
  }

  private async eigengap(job: Job, clusters: number): Promise<number> {
    const gaps: number[] = [];
    for (const space of this.spaces) gaps.push(await space.eigengap(job, clusters));
    return mean(gaps);
  }

  private measure(partition: Partition): OwnMeasures {
    const { labels, clusters } = partition;
    const { weights, discriminant, components, spaces } = this;
    const rows = sum(weights);
    const mixture = discriminant.fromLabels(labels, clusters);
    const planes = components.memberships(mixture);
    const own = dot(weights, ownEntries(planes, labels)) / rows;
    const guessing = dot(mixture.shares, mixture.shares);
    return {
      separability: Math.min(1, Math.max(0, (own - guessing) / (1 - guessing) || 0)),
      silhouette: mean(spaces.map((space) => silhouetteIn(space, partition))),
      cut: mean(spaces.map((space) => space.cut(labels, clusters))),
      fit: (this.oneCloud - discriminant.step(mixture).objective - (clusters - 1) * this.penalty) / rows,
    };
  }
}
