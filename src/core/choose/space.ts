// The compared rows under one preparation of the columns, and the groups that distances alone find there.
import { cached, indicesWhere, sum } from '../arrays';
import { pickRows, type Points } from '../data/points';
import { columnStatistics } from '../data/statistics';
import { kMeansRuns } from '../fcm/k-means';
import { principalComponents } from '../features/components';
import { inOwnSpan, isShortAndWide } from '../features/own-span';
import type { Prepared } from '../features/prepare';
import { scalingOf, unscaled } from '../features/scaling';
import type { Scaling } from '../geometry';
import { paced, type Job, type Steps } from '../job';
import { graphOf, linksBetween, type Graph } from '../neighbours/graph';
import { mergedPieces, normalisedCut } from '../neighbours/merging';
import { embedding, spectrumOf, type Spectrum } from '../neighbours/spectrum';
import { seededRandom } from '../random';
import type { Scale, Transform } from '../settings';
import { Dataset } from '../wasm/dataset';
import type { Machine } from '../wasm/machine';
import {
  GRAPH,
  MAX_COMPONENTS,
  MAX_DISTANCE_COMPONENTS,
  ROWS_PER_COLUMN,
  TOUCHING_ROWS,
  USUAL_MAX_CLUSTERS,
} from './policy';

export interface Preparation {
  transform: Transform;
  scale: Scale;
}

/** The later components are then rough, which does no harm where they only stand in for the columns. */
export const ROUNDS = 4;

/** The rows' products with one another cost as much as finding one component does, for about this many rows. */
const ROWS_PER_COMPONENT = 12;

export const loaded = (machine: Machine, points: Points): Dataset =>
  new Dataset(machine, points, unscaled(points.columns.length));

/** How many principal components so many rows support. */
export const componentsFor = (rows: number): number =>
  Math.min(MAX_COMPONENTS, Math.max(2, Math.floor(rows / (2 * ROWS_PER_COLUMN))));

function centre(values: Float64Array, weights: Float64Array): Float64Array {
  const { mean } = columnStatistics(values, weights);
  for (let i = 0; i < values.length; i++) values[i] = values[i] - mean || 0;
  return values;
}

/** Scaled and centred, with each gap at its column's mean. */
export function* scaledPoints(machine: Machine, points: Points, scaling: Scaling): Steps<Points> {
  using dataset = new Dataset(machine, points, scaling);
  const columns: Float64Array[] = [];
  while (columns.length < dataset.columns) {
    yield;
    columns.push(centre(dataset.column(columns.length), points.weights));
  }
  return { columns, weights: points.weights };
}

/** Centred points along their leading principal components, of which there is at least one. */
export function* alongComponents(machine: Machine, points: Points, count: number): Steps<Points> {
  using whole = loaded(machine, points);
  const isSpanned = whole.rows <= ROWS_PER_COMPONENT * count && isShortAndWide(whole);
  using span = isSpanned ? yield* inOwnSpan(whole) : null;
  const dataset = span ?? whole;
  const directions = (yield* principalComponents(dataset, count, { rounds: ROUNDS })).map(({ direction }) => direction);
  return { ...points, columns: directions.length > 0 ? dataset.products(directions) : points.columns.slice(0, 1) };
}

export function kMeans(machine: Machine, points: Points, clusters: number, seed: number): Uint16Array {
  using dataset = loaded(machine, points);
  return kMeansRuns(dataset, clusters, seededRandom(seed), 1)[0];
}

export class Space implements Disposable {
  readonly dataset: Dataset;
  /** Equal rows, which the sample holds side by side, are one node. Otherwise each set of them would be a group. */
  readonly graph: Graph;
  private readonly firstRows: Uint32Array;
  private readonly nodeOfRow: Uint32Array;
  private readonly nodeWeights: Float64Array;
  private readonly spectral = new Map<number, Promise<Uint16Array>>();
  private readonly spectra = new Map<number, Promise<Spectrum>>();

  constructor(
    private readonly machine: Machine,
    readonly preparation: Preparation,
    readonly points: Points,
    private readonly seed: number,
  ) {
    const { columns, weights } = points;
    const isNew = (i: number): boolean => i === 0 || columns.some((values) => values[i] !== values[i - 1]);
    this.firstRows = indicesWhere(weights.length, isNew);
    this.nodeOfRow = new Uint32Array(weights.length);
    this.nodeWeights = Float64Array.from(this.firstRows, (first, node) => {
      const end = this.firstRows.at(node + 1);
      this.nodeOfRow.fill(node, first, end);
      return sum(weights.subarray(first, end));
    });
    using nodes = loaded(machine, { ...pickRows(points, this.firstRows), weights: this.nodeWeights });
    this.graph = graphOf(nodes, GRAPH);
    this.dataset = loaded(machine, points);
  }

  static *of(machine: Machine, data: Prepared, preparation: Preparation, seed: number): Steps<Space> {
    const all = yield* scaledPoints(machine, data.searched, scalingOf(data, preparation.scale, preparation.transform));
    const isWide = all.columns.length > MAX_DISTANCE_COMPONENTS;
    const points = isWide ? yield* alongComponents(machine, all, MAX_DISTANCE_COMPONENTS) : all;
    yield;
    return new Space(machine, preparation, points, seed);
  }

  [Symbol.dispose](): void {
    this.dataset[Symbol.dispose]();
  }

  roundGroups(clusters: number): Uint16Array {
    return kMeansRuns(this.dataset, clusters, seededRandom(this.seed), 1)[0];
  }

  /** Spectral clustering, or its pieces at a higher count joined, if that halves the cut. */
  async graphGroups(job: Job, clusters: number): Promise<Uint16Array> {
    const { graph } = this;
    let labels = await this.spectralGroups(job, clusters);
    if (clusters < USUAL_MAX_CLUSTERS && USUAL_MAX_CLUSTERS <= graph.nodes) {
      const pieces = await this.spectralGroups(job, USUAL_MAX_CLUSTERS);
      const groups = mergedPieces(linksBetween(graph, pieces, USUAL_MAX_CLUSTERS), clusters);
      const joined = pieces.map((piece) => groups[piece - 1]);
      const [before, after] = [labels, joined].map((own) => normalisedCut(linksBetween(graph, own, clusters)));
      if (after < before / 2) labels = joined;
    }
    return Uint16Array.from(this.nodeOfRow, (node) => labels[node]);
  }

  /** How much harder the graph is to cut into one more piece. */
  async eigengap(job: Job, clusters: number): Promise<number> {
    const spectrum = await this.spectrumFor(job, clusters);
    const cost = ({ value }: Spectrum[number]): number => 1 - value + GRAPH.background / 10;
    return clusters < spectrum.length ? Math.log(cost(spectrum[clusters]) / cost(spectrum[clusters - 1])) : 0;
  }

  /** The mean over the groups of the share of its edges that leave one, over the share that would by chance. */
  cut(labels: Uint16Array, clusters: number): number {
    const links = this.links(labels, clusters);
    const volumes = links.map(sum);
    const leaks = volumes.map((volume, j) => (1 - links[j][j] / volume) / (1 - volume / sum(volumes)));
    return sum(leaks.map((leak) => (Number.isFinite(leak) ? Math.max(0, leak) : 1))) / clusters;
  }

  /** How many pairs of groups touch. */
  borders(labels: Uint16Array, clusters: number): number {
    const strengths = this.links(labels, clusters).flatMap((own, j) => [...own.subarray(0, j)]);
    return strengths.filter((strength) => (strength * labels.length) / 2 >= TOUCHING_ROWS).length;
  }

  private links(labels: Uint16Array, clusters: number): Float64Array[] {
    return linksBetween(
      this.graph,
      Uint16Array.from(this.firstRows, (row) => labels[row]),
      clusters,
    );
  }

  private spectralGroups(job: Job, clusters: number): Promise<Uint16Array> {
    return cached(this.spectral, clusters, async () => {
      const columns = embedding((await this.spectrumFor(job, clusters)).slice(0, clusters));
      return kMeans(this.machine, { columns, weights: this.nodeWeights }, clusters, this.seed);
    });
  }

  /** Counts share a spectrum by tens, so that none depends on which others were tried. */
  private spectrumFor(job: Job, clusters: number): Promise<Spectrum> {
    const size = 1 + USUAL_MAX_CLUSTERS * Math.ceil(clusters / USUAL_MAX_CLUSTERS);
    return cached(this.spectra, size, () => paced(job, spectrumOf(this.graph, size)));
  }
}
