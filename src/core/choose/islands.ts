// Whether the rows thin out between groups. Groups with no valley or gap between them are one island, and one island
// is one cloud.
import { combined, dot, gather, indicesWhere, range, sum } from '../arrays';
import type { Points } from '../data/points';
import { clusterMeans, columnStatistics, type ColumnStatistics } from '../data/statistics';
import { whitened } from '../features/components';
import type { Prepared } from '../features/prepare';
import { findingTraits, tieShareOf } from '../features/traits';
import type { Scaling } from '../geometry';
import type { Steps } from '../job';
import { graphOf, linksBetween, type Graph } from '../neighbours/graph';
import { seededRandom } from '../random';
import type { Machine } from '../wasm/machine';
import { GRAPH, MIN_CLUSTER_ROWS, TOUCHING_ROWS, VALLEY_DEPTH, VALLEY_ERRORS } from './policy';
import { alongComponents, componentsFor, loaded, scaledPoints } from './space';

/** Bands at even steps from one group's mean to another's. Wide ones find a gentle dip, and narrow ones a thin cut. */
const BANDS = [
  { steps: 2, halfWidth: 0.3 },
  { steps: 4, halfWidth: 0.15 },
  { steps: 10, halfWidth: 0.05 },
];

function massNear(places: Float64Array, weights: Float64Array, middle: number, halfWidth: number): number {
  let mass = 0;
  for (let i = 0; i < places.length; i++) if (Math.abs(places[i] - middle) <= halfWidth) mass += weights[i];
  return mass;
}

/** `places` run from 0 at one mean to 1 at the other. */
function hasValley(places: Float64Array, weights: Float64Array): boolean {
  const oneRow = sum(weights) / weights.length;
  return BANDS.some(({ steps, halfWidth }) => {
    const counts = range(steps + 1).map((step) => massNear(places, weights, step / steps, halfWidth) / oneRow);
    return counts.slice(1, -1).some((count, before) => {
      const peak = Math.min(Math.max(...counts.slice(0, before + 1)), Math.max(...counts.slice(before + 2)));
      return count <= VALLEY_DEPTH * peak && peak - count > VALLEY_ERRORS * Math.sqrt(peak + count);
    });
  });
}

/**
 * Each value is spread over its step, since the space between two recorded values is no valley. A gap takes another
 * row's value, since gaps at the mean would be a peak.
 */
function blurredColumn(
  values: Float64Array,
  { min, deviation }: ColumnStatistics,
  step: number,
  sines: Float64Array,
): Float64Array {
  // The seed comes from the column's values, and so goes with it to any place or unit.
  let signature = 0;
  for (let i = 0; i < values.length; i++) signature += sines[i] * (values[i] - min) || 0;
  const random = seededRandom(Math.round(Math.abs(1000 * (signature / deviation) || 0)));
  const present = values.includes(NaN) ? values.filter((value) => value === value) : values;
  const blurred = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) {
    const filled = values[i] === values[i] ? values[i] : present[Math.floor(random() * present.length)];
    blurred[i] = filled + step * (random() - 0.5);
  }
  return blurred;
}

function* blurred(data: Prepared): Steps<Points> {
  const [{ columns, weights }, traits] = [data.searched, yield* findingTraits(data)];
  const sines = weights.map((_, i) => Math.sin(i));
  const spread: Float64Array[] = [];
  for (const [k, values] of columns.entries()) {
    yield;
    spread.push(blurredColumn(values, data.statistics[k], traits[k].step, sines));
  }
  return { columns: spread, weights };
}

export class Islands {
  private graph?: Graph;

  private constructor(
    private readonly machine: Machine,
    private readonly data: Prepared,
    private readonly scaling: Scaling,
    /** The blurred rows, along their leading principal components. */
    readonly points: Points,
  ) {}

  /** For labels of the searched rows. */
  static *of(machine: Machine, data: Prepared, scaling: Scaling): Steps<Islands> {
    const points = yield* scaledPoints(machine, yield* blurred(data), scaling);
    const { columns, weights } = yield* alongComponents(machine, points, componentsFor(points.weights.length));
    const { deviation } = columnStatistics(columns[0], weights);
    return new Islands(machine, data, scaling, {
      columns: columns.map((values) => combined([values], [1 / (deviation || 1)])),
      weights,
    });
  }

  /** A sensor that rests at one value for most of the time, and jumps from it, does not break the others' curve. */
  withoutRestingColumns(): Steps<Islands> {
    const { machine, data, scaling } = this;
    const { columns, weights } = data.searched;
    const kept = columns.map((values) => (tieShareOf(values, weights) > 1 / 2 ? values.map(() => NaN) : values));
    return Islands.of(machine, { ...data, searched: { columns: kept, weights } }, scaling);
  }

  /** Without `byValleys`, only groups that do not touch are apart. */
  count(labels: Uint16Array, clusters: number, byValleys = true): number {
    const { weights } = this.points;
    const members = range(clusters).map((j) => indicesWhere(labels.length, (i) => labels[i] === j + 1));
    const links = linksBetween(this.neighbours(), labels, clusters);
    // In these columns the groups are round on the whole, so a valley shows along the line between two means.
    const columns = whitened(this.points.columns, weights, {
      residualOf(values) {
        const own = clusterMeans(values, weights, labels, clusters);
        return values.map((value, i) => value - own[labels[i] - 1]);
      },
      ridge: 1e-4,
    });
    const means = columns.map((values) => clusterMeans(values, weights, labels, clusters));
    const areJoined = (a: number, b: number): boolean => {
      if ((links[a][b] * labels.length) / 2 < TOUCHING_ROWS) return false;
      if (!byValleys || columns.length === 0) return true;
      const [from, line] = [means.map((own) => own[a]), means.map((own) => own[b] - own[a])];
      const [start, length] = [dot(from, line), dot(line, line)];
      const rows = Uint32Array.of(...members[a], ...members[b]);
      const places = gather(combined(columns, line), rows).map((place) => (place - start) / length);
      return !hasValley(places, gather(weights, rows));
    };
    const left = new Set(range(clusters).filter((j) => members[j].length > MIN_CLUSTER_ROWS));
    let islands = 0;
    for (const first of left) {
      islands++;
      left.delete(first);
      const island = [first];
      for (const reached of island)
        for (const other of left) if (areJoined(reached, other) && left.delete(other)) island.push(other);
    }
    return Math.max(1, islands);
  }

  private neighbours(): Graph {
    if (this.graph) return this.graph;
    using dataset = loaded(this.machine, this.points);
    return (this.graph = graphOf(dataset, GRAPH));
  }
}
