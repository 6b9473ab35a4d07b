import { range, rowsOf } from '../arrays';
import type { Points } from '../data/points';
import type { Scaling } from '../data/scaling';
import { powerOf, type Geometry } from '../geometry';
import { BLOCK_ROWS, Cost, Field, Metric, Tally, Task } from '@kernel/protocol';
import type { Region } from './heap';
import type { Machine } from './machine';

const METRICS = { euclidean: Metric.Euclidean, manhattan: Metric.Manhattan, chebyshev: Metric.Chebyshev };

/** J, and each cluster's sums as its task lays them out. */
export interface Sums {
  objective: number;
  clusters: Float64Array[];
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
  private readonly blocks: number;
  private readonly data: Region;
  private pulls: Region | null = null;

  /** Skipped rows are loaded as zeros, so that their gaps do not slow the others. */
  constructor(
    private readonly machine: Machine,
    points: Points,
    scaling: Scaling,
    skipped?: Uint8Array,
  ) {
    this.weights = points.weights;
    this.rows = points.weights.length;
    this.columns = points.columns.length;
    this.blocks = Math.ceil(this.rows / BLOCK_ROWS);
    this.data = machine.reserve(this.blocks * BLOCK_ROWS * (this.columns + 1));
    points.columns.forEach((column, k) =>
      this.loadStrips(k, column, scaling.offsets[k], scaling.spreads[k] * scaling.unit),
    );
    this.loadStrips(this.columns, points.weights, 0, 1);
    const cells = this.cells();
    for (let row = skipped?.indexOf(1) ?? -1; row >= 0; row = skipped?.indexOf(1, row + 1) ?? -1) {
      for (let strip = 0; strip <= this.columns; strip++) cells[this.cellIndex(row, strip)] = 0;
    }
    this.hasGaps = cells.includes(NaN);
  }

  [Symbol.dispose](): void {
    this.data[Symbol.dispose]();
    this.pulls?.[Symbol.dispose]();
  }

  /** Every row, one after another. */
  rowMajor(): Float64Array {
    const { rows, columns } = this;
    const cells = this.cells();
    const values = new Float64Array(rows * columns);
    for (let i = 0; i < rows; i++)
      for (let k = 0; k < columns; k++) values[i * columns + k] = cells[this.cellIndex(i, k)];
    return values;
  }

  column(k: number): Float64Array {
    const cells = this.cells();
    const values = new Float64Array(this.rows);
    for (let i = 0; i < values.length; i++) values[i] = cells[this.cellIndex(i, k)];
    return values;
  }

  row(i: number): number[] {
    const cells = this.cells();
    return range(this.columns).map((k) => cells[this.cellIndex(i, k)]);
  }

  means(geometry: Geometry): Sums {
    return this.sums(Task.Means, geometry, this.columns + (this.hasGaps ? this.columns : 1));
  }

  moments(geometry: Geometry): Sums {
    return this.sums(Task.Moments, geometry, 1 + (this.columns * (this.columns + 3)) / 2);
  }

  /** The noise cluster, if any, has a tally too. */
  tally(geometry: Geometry): Sums {
    return this.sums(Task.Tally, geometry, Tally.Count, this.groupsOf(geometry));
  }

  /** Keeps the pulls for `pullsOn`. */
  sides(geometry: Geometry): Sums {
    this.writePullsFor(geometry);
    return this.sums(Task.Sides, geometry, this.columns + (this.hasGaps ? this.columns : 1));
  }

  /** Keeps the pulls for `chebyshevCost`. */
  keepPulls(geometry: Geometry): Sums {
    this.writePullsFor(geometry);
    return this.sums(Task.Pulls, geometry, 2);
  }

  pullsOn(cluster: number): Float64Array {
    return this.machine.view(this.pullsAddress(cluster), this.rows);
  }

  /** The slots of `Cost` for a cluster with its centre at `center`. */
  chebyshevCost(cluster: number, center: Float64Array, softness: number): Float64Array {
    this.machine.job[Field.Output] = this.pullsAddress(cluster);
    this.machine.job[Field.Threshold] = softness;
    const geometry: Geometry = { distance: 'chebyshev', fuzziness: 2, noiseDistance: 0, centers: center, shapes: null };
    return this.run(Task.ChebyshevCost, [geometry], 1 + Cost.Gradient + this.columns).subarray(1);
  }

  /** For each centre, the weighted sum of its plain distances from all rows. */
  totalDistances(geometry: Geometry, centersHaveGaps: boolean): Float64Array {
    const slots = 1 + geometry.centers.length / this.columns;
    return this.run(Task.TotalDistances, [geometry], slots, this.hasGaps || centersHaveGaps).subarray(1);
  }

  /** For each centre, every row's D. */
  distances(geometry: Geometry): Float64Array[] {
    return this.planes(Task.WriteDistances, { ...geometry, noiseDistance: 0 });
  }

  /** For each cluster and then noise, every row's membership. */
  memberships(geometry: Geometry): Float64Array[] {
    return this.planes(Task.WriteMemberships, geometry);
  }

  /** Whether any row with weight changes a membership by `threshold` or more. */
  membershipsDiffer(before: Geometry, after: Geometry, threshold: number): boolean {
    this.machine.job[Field.Threshold] = threshold;
    this.run(Task.Compare, [before, after], 1);
    return this.machine.job[Field.Moved] !== 0;
  }

  private cells(): Float64Array {
    return this.machine.view(this.data.address, this.data.bytes / 8);
  }

  private cellIndex(row: number, strip: number): number {
    const inBlock = row % BLOCK_ROWS;
    return (row - inBlock) * (this.columns + 1) + strip * BLOCK_ROWS + inBlock;
  }

  private loadStrips(strip: number, values: Float64Array, offset: number, step: number): void {
    const cells = this.cells();
    for (let first = 0; first < values.length; first += BLOCK_ROWS) {
      const shift = this.cellIndex(first, strip) - first;
      const end = Math.min(first + BLOCK_ROWS, values.length);
      for (let i = first; i < end; i++) cells[shift + i] = (values[i] - offset) / step;
    }
    const last = this.cellIndex(values.length - 1, strip);
    cells.fill(0, last + 1, last + 1 + this.planeLength - values.length);
  }

  private groupsOf({ centers, noiseDistance }: Geometry): number {
    return centers.length / this.columns + (noiseDistance > 0 ? 1 : 0);
  }

  private get planeLength(): number {
    return this.blocks * BLOCK_ROWS;
  }

  private pullsAddress(cluster: number): number {
    if (!this.pulls) throw new Error('No pass has kept its pulls.');
    return this.pulls.address + cluster * this.planeLength * 8;
  }

  private writePullsFor(geometry: Geometry): void {
    this.pulls?.[Symbol.dispose]();
    this.pulls = this.machine.reserve((geometry.centers.length / this.columns) * this.planeLength);
    this.machine.job[Field.Output] = this.pulls.address;
  }

  private planes(task: Task, geometry: Geometry): Float64Array[] {
    const count = this.groupsOf(geometry);
    using output = this.machine.reserve(count * this.planeLength);
    this.machine.job[Field.Output] = output.address;
    this.run(task, [geometry], 1);
    return range(count).map((j) => this.machine.view(output.address + j * this.planeLength * 8, this.rows).slice());
  }

  private sums(task: Task, geometry: Geometry, width: number, count = geometry.centers.length / this.columns): Sums {
    this.machine.job[Field.Width] = width;
    const slots = this.run(task, [geometry], 1 + count * width);
    return { objective: slots[0], clusters: rowsOf(slots.subarray(1), width) };
  }

  private run(task: Task, geometries: Geometry[], slots: number, hasGaps = this.hasGaps): Float64Array {
    const { machine, columns } = this;
    const { job } = machine;
    const [{ distance, fuzziness, noiseDistance, centers, shapes }] = geometries;
    const each = centers.length + (shapes?.length ?? 0);
    using space = machine.reserve(geometries.length * each);
    const written = machine.view(space.address, geometries.length * each);
    geometries.forEach((geometry, i) => {
      written.set(geometry.centers, i * each);
      if (geometry.shapes) written.set(solverForm(geometry.shapes, columns), i * each + centers.length);
    });
    job[Field.Task] = task;
    job[Field.Metric] = shapes ? Metric.Shaped : METRICS[distance];
    job[Field.Columns] = columns;
    job[Field.Clusters] = centers.length / columns;
    job[Field.HasGaps] = Number(hasGaps);
    job[Field.Data] = this.data.address;
    job[Field.Blocks] = this.blocks;
    job[Field.PlaneBytes] = this.planeLength * 8;
    job[Field.Centers] = space.address;
    job[Field.Shapes] = space.address + centers.length * 8;
    job[Field.OtherCenters] = job[Field.Centers] + each * 8;
    job[Field.OtherShapes] = job[Field.Shapes] + each * 8;
    job[Field.Fuzziness] = fuzziness;
    job[Field.Noise] = noiseDistance ** powerOf(distance);
    return machine.run(slots);
  }
}
