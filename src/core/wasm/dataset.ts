import { joined, rowsOf } from '../arrays';
import type { Assignment } from '../assignment';
import type { Partition } from '../data/adjusted-rand';
import type { Points } from '../data/points';
import { clusterCenters } from '../data/statistics';
import { plainGeometry, powerOf, type Geometry, type Scaling } from '../geometry';
import { atOnce, type Steps } from '../job';
import { Cost, Field, Metric, Tally, Task } from '@kernel/protocol';
import { Blocks } from './blocks';
import type { Region } from './heap';
import { MEMBERSHIP_WORK, type Machine } from './machine';

const METRICS = { euclidean: Metric.Euclidean, manhattan: Metric.Manhattan, chebyshev: Metric.Chebyshev };

const ROWS_AT_ONCE = 64;
const CENTERS_AT_ONCE = 16;

/** J, and each cluster's sums as its task lays them out. */
export interface Sums {
  objective: number;
  clusters: Float64Array[];
}

/** For one row after another, the numbers of its nearest rows and their squared distances. */
export interface Nearest {
  rows: Uint32Array;
  squares: Float32Array;
}

/** Each L scaled to a determinant of 1, negated, with its diagonal inverted: the form that the kernel solves with. */
function solverForm(shapes: Float64Array, columns: number): Float64Array {
  const solver = new Float64Array(shapes.length);
  for (let start = 0; start < shapes.length; start += columns * columns) {
    let logVolume = 0;
    for (let k = 0; k < columns; k++) logVolume += Math.log(Math.abs(shapes[start + k * (columns + 1)]));
    const size = Math.exp(logVolume / columns);
    for (let at = 0; at < columns * columns; at++) {
      solver[start + at] = at % (columns + 1) === 0 ? size / shapes[start + at] : -shapes[start + at] / size;
    }
  }
  return solver;
}

/** Points loaded into the kernel, in the working space. Callers see arrays, never addresses. */
export class Dataset implements Disposable {
  readonly rows: number;
  readonly columns: number;
  readonly weights: Float64Array;
  readonly hasGaps: boolean;
  private readonly blocks: Blocks;
  private membershipWeights: Region | null = null;

  /** Skipped rows are loaded as zeros, so that their gaps do not slow the others. */
  constructor(
    readonly machine: Machine,
    points: Points,
    scaling: Scaling,
    skipped?: Uint8Array,
  ) {
    this.weights = points.weights;
    this.rows = points.weights.length;
    this.columns = points.columns.length;
    this.blocks = new Blocks(machine, this.rows, this.columns + 1);
    const { offsets, spreads, unit, logs } = scaling;
    const strips = points.columns.map((values, k) => ({
      values,
      log: logs?.[k],
      offset: offsets[k],
      step: spreads[k] * unit,
    }));
    this.hasGaps = this.blocks.load([...strips, { values: points.weights }], skipped);
  }

  [Symbol.dispose](): void {
    this.blocks[Symbol.dispose]();
    this.membershipWeights?.[Symbol.dispose]();
  }

  /** Every row, one after another. */
  rowMajor(): Float64Array {
    return this.blocks.rowMajor();
  }

  column(k: number): Float64Array {
    return this.blocks.column(k);
  }

  /** One column after another, each in the same array. */
  *eachColumn(): Generator<Float64Array> {
    const values = new Float64Array(this.rows);
    for (let k = 0; k < this.columns; k++) yield this.blocks.column(k, values);
  }

  row(i: number): Float64Array {
    return this.blocks.rowMajor(i, i + 1);
  }

  /** The groups' weighted means, one after another. */
  centersOf({ labels, clusters }: Partition): Float64Array {
    return clusterCenters(this.eachColumn(), this.weights, labels, clusters);
  }

  /** J, and then the slots of one cluster after another. */
  means(geometry: Geometry): Float64Array {
    const width = (this.machine.fields[Field.Width] = this.columns + (this.hasGaps ? this.columns : 1));
    return this.run(Task.Means, [geometry], 1 + (geometry.centers.length / this.columns) * width);
  }

  moments(geometry: Geometry): Sums {
    return this.sums(Task.Moments, geometry, 1 + (this.columns * (this.columns + 3)) / 2);
  }

  /** The noise cluster, if any, has a tally too. The same pass gives the rows' assignment. */
  tally(geometry: Geometry): [Assignment, Sums] {
    return this.blocks.ranking(() => this.sums(Task.Tally, geometry, Tally.Count, this.groupsOf(geometry)));
  }

  /** Keeps the membership weights for `membershipWeightsOf`. */
  sides(geometry: Geometry): Sums {
    this.keepWeightsFor(geometry);
    return this.sums(Task.Sides, geometry, this.columns + (this.hasGaps ? this.columns : 1));
  }

  /** Keeps the membership weights for `chebyshevCost`. */
  keepMembershipWeights(geometry: Geometry): Sums {
    this.keepWeightsFor(geometry);
    return this.sums(Task.MembershipWeights, geometry, 2);
  }

  membershipWeightsOf(cluster: number): Float64Array {
    return this.machine.view(this.keptAddress(cluster), this.rows);
  }

  /** The slots of `Cost` for a cluster with its centre at `center`. */
  chebyshevCost(cluster: number, center: Float64Array, softness: number): Float64Array {
    this.machine.fields[Field.Output] = this.keptAddress(cluster);
    this.machine.fields[Field.Threshold] = softness;
    const geometry = plainGeometry(center, 'chebyshev');
    return this.run(Task.ChebyshevCost, [geometry], 1 + Cost.Gradient + this.columns).subarray(1);
  }

  /**
   * Weighted sums of plain distances: for each centre, from all the rows, and for each set of centres, every row's from
   * that set. `sets` has a number for each centre, which rises by ones.
   */
  totalDistances(
    geometry: Geometry,
    { weights, sets, hasGaps }: { weights: Float64Array; sets: Uint16Array; hasGaps: boolean },
  ): { ofCenters: Float64Array; ofRows: Float64Array[] } {
    const { machine } = this;
    const count = weights.length;
    const padded = (machine.fields[Field.Width] = CENTERS_AT_ONCE * Math.ceil(count / CENTERS_AT_ONCE));
    const centers = new Float64Array(padded * this.columns);
    centers.set(geometry.centers);
    using region = machine.reserve(2 * padded);
    const records = machine.view((machine.fields[Field.CenterSets] = region.address), 2 * padded);
    for (let j = 0; j < padded; j++) {
      records[2 * j] = j < count ? weights[j] : 0;
      records[2 * j + 1] = sets[Math.min(j, count - 1)] - sets[0];
    }
    let slots: Float64Array = new Float64Array();
    const ofRows = this.blocks.planes(1 + sets[count - 1] - sets[0], () => {
      slots = this.run(Task.TotalDistances, [{ ...geometry, centers }], 1 + padded, this.hasGaps || hasGaps);
    });
    return { ofCenters: slots.subarray(1, 1 + count), ofRows };
  }

  /** For each centre, every row's D. */
  distances(geometry: Geometry): Float64Array[] {
    return this.planes(Task.WriteDistances, { ...geometry, noiseDistance: 0 });
  }

  /** The same with no copy. The planes lie in the kernel, and last only while they are read. */
  withDistances<Found>(geometry: Geometry, read: (planes: Float64Array[]) => Found): Found {
    const count = geometry.centers.length / this.columns;
    const write = (): void => void this.run(Task.WriteDistances, [{ ...geometry, noiseDistance: 0 }], 1);
    return this.blocks.output(count, write, read);
  }

  /** For one row after another, its `count` nearest rows in order, with itself among them. Rows must have no gaps. */
  nearestRows(count: number): Nearest {
    return atOnce(this.nearestAmong(this.rowMajor(), count));
  }

  /** The same among other rows, which lie one after another. There must be at least `count` of them. */
  *nearestAmong(others: Float64Array, count: number): Steps<Nearest> {
    const { machine, rows, columns } = this;
    using lists = machine.reserve(count * this.blocks.planeLength);
    const words = new Uint32Array(machine.numbers.buffer, lists.address, 2 * count * this.blocks.planeLength);
    words.fill(0xffffffff);
    for (let first = 0; first * columns < others.length; first += ROWS_AT_ONCE) {
      yield;
      machine.fields[Field.Output] = lists.address;
      machine.fields[Field.Width] = count;
      machine.fields[Field.FirstCenter] = first;
      this.run(Task.Nearest, [plainGeometry(others.subarray(first * columns, (first + ROWS_AT_ONCE) * columns))], 1);
    }
    const [numbers, bits] = [new Uint32Array(count * rows), new Uint32Array(count * rows)];
    for (let at = 0; at < numbers.length; at++) {
      numbers[at] = words[2 * at];
      bits[at] = words[2 * at + 1];
    }
    return { rows: numbers, squares: new Float32Array(bits.buffer) };
  }

  /** For each cluster and then noise, every row's membership. */
  memberships(geometry: Geometry): Float64Array[] {
    return this.planes(Task.WriteMemberships, geometry);
  }

  assignment(geometry: Geometry): Assignment {
    return this.blocks.ranking(() => this.run(Task.Rank, [geometry], 1))[0];
  }

  /** For each direction, every row's dot product with it. A gap counts as 0. */
  products(directions: ArrayLike<number>[]): Float64Array[] {
    return this.planes(Task.WriteProducts, plainGeometry(joined(directions)));
  }

  /** Each direction times the matrix sum w x x^T, which is never built. A gap counts as 0. */
  scatter(directions: ArrayLike<number>[]): Float64Array[] {
    return this.sums(Task.Scatter, plainGeometry(joined(directions)), this.columns).clusters;
  }

  /** Whether any row with weight changes a membership by `threshold` or more. */
  membershipsDiffer(before: Geometry, after: Geometry, threshold: number): boolean {
    this.machine.fields[Field.Threshold] = threshold;
    this.run(Task.Compare, [before, after], 1);
    return this.machine.fields[Field.Moved] !== 0;
  }

  private groupsOf({ centers, noiseDistance }: Geometry): number {
    return centers.length / this.columns + (noiseDistance > 0 ? 1 : 0);
  }

  private keptAddress(cluster: number): number {
    if (!this.membershipWeights) throw new Error('No pass has kept its membership weights.');
    return this.membershipWeights.address + cluster * this.blocks.planeLength * 8;
  }

  private keepWeightsFor(geometry: Geometry): void {
    this.membershipWeights?.[Symbol.dispose]();
    this.membershipWeights = this.machine.reserve((geometry.centers.length / this.columns) * this.blocks.planeLength);
    this.machine.fields[Field.Output] = this.membershipWeights.address;
  }

  private planes(task: Task, geometry: Geometry): Float64Array[] {
    return this.blocks.planes(this.groupsOf(geometry), () => this.run(task, [geometry], 1));
  }

  private sums(task: Task, geometry: Geometry, width: number, count = geometry.centers.length / this.columns): Sums {
    this.machine.fields[Field.Width] = width;
    const slots = this.run(task, [geometry], 1 + count * width);
    return { objective: slots[0], clusters: rowsOf(slots.subarray(1), width) };
  }

  private run(task: Task, geometries: Geometry[], slots: number, hasGaps = this.hasGaps): Float64Array {
    const { machine, columns } = this;
    const { fields } = machine;
    const { distance, fuzziness, noiseDistance, centers, shapes } = geometries[0];
    const each = centers.length + (shapes?.length ?? 0);
    using space = machine.reserve(geometries.length * each);
    for (let i = 0, at = space.address / 8; i < geometries.length; i++, at += each) {
      const own = geometries[i];
      machine.numbers.set(own.centers, at);
      if (own.shapes) machine.numbers.set(solverForm(own.shapes, columns), at + centers.length);
    }
    fields[Field.Task] = task;
    fields[Field.Metric] = shapes ? Metric.Shaped : METRICS[distance];
    fields[Field.Columns] = columns;
    fields[Field.Coded] = 0;
    fields[Field.Clusters] = task === Task.TotalDistances ? CENTERS_AT_ONCE : centers.length / columns;
    fields[Field.HasGaps] = Number(hasGaps);
    this.blocks.aim();
    fields[Field.Centers] = space.address;
    fields[Field.Shapes] = space.address + centers.length * 8;
    fields[Field.OtherCenters] = fields[Field.Centers] + each * 8;
    fields[Field.OtherShapes] = fields[Field.Shapes] + each * 8;
    fields[Field.Fuzziness] = fuzziness;
    fields[Field.Noise] = noiseDistance ** powerOf(distance);
    return machine.run(slots, (centers.length / columns) * (columns + MEMBERSHIP_WORK) + (shapes?.length ?? 0) / 2);
  }
}
