import { BLOCK_ROWS, Field, Head, Metric, Order, STRIP_BYTES, Task } from '@kernel/protocol';
import type { Mixture } from '../geometry';
import type { Assignment } from '../assignment';
import { Blocks } from './blocks';
import { MEMBERSHIP_WORK, type Machine } from './machine';
import { layoutOf, lengthOf, writeRecords } from './mixture-records';

/** Rows in the adaptive method's working space. */
export interface MixtureRows {
  measured: Float64Array[];
  /** Each cell is a level's number, counted from 1 through all these columns, or 0 for a gap. */
  coded: Float64Array[];
  levels: number;
  weights: Float64Array;
}

export interface MixtureSums {
  /** Minus the log-likelihood, without its constants. */
  objective: number;
  entropy: number;
  /** For one cluster after another, the `width` slots that `Order` lists. The last are its levels' membership weights. */
  slots: Float64Array;
  width: number;
}

/** Rows loaded into the kernel for the adaptive method. */
export class MixtureData implements Disposable {
  readonly columns: number;
  readonly levels: number;
  readonly weights: Float64Array;
  readonly hasGaps: boolean;
  private readonly coded: number;
  private readonly blocks: Blocks;

  constructor(
    private readonly machine: Machine,
    readonly rows: MixtureRows,
    skipped?: Uint8Array,
  ) {
    const { measured, coded, levels, weights } = rows;
    this.columns = measured.length;
    this.coded = coded.length;
    this.levels = levels;
    this.weights = weights;
    const strips = [...measured, ...coded, weights];
    this.blocks = new Blocks(machine, weights.length, strips.length);
    this.hasGaps = this.blocks.load(
      strips.map((values) => ({ values })),
      skipped,
    );
  }

  [Symbol.dispose](): void {
    this.blocks[Symbol.dispose]();
  }

  /** With `labels`, a row belongs wholly to the cluster of its label, from 1, and to none if that is 0. */
  sums(mixture: Mixture, order: Order, labels?: Uint16Array): MixtureSums {
    const { machine, columns } = this;
    const { fields } = machine;
    const squares = (this.hasGaps ? 3 : 2) * columns;
    const moments = order === Order.First ? columns : order === Order.Squares ? squares : (columns * (columns + 3)) / 2;
    const width = 2 + moments + this.levels;
    const { planeLength } = this.blocks;
    using plane = labels && machine.reserve(planeLength / 4);
    if (plane) new Uint16Array(machine.numbers.buffer, plane.address, planeLength).fill(0, labels.length).set(labels);
    fields[Field.Width] = width;
    fields[Field.LevelSlotsAt] = 1 + moments;
    const slots = this.run(Task.MixtureSums, [mixture], mixture.shares.length * width, order, plane?.address);
    return { objective: slots[Head.Objective], entropy: slots[Head.Entropy], slots: slots.subarray(Head.Count), width };
  }

  /** For each cluster, every row's membership. */
  memberships(mixture: Mixture): Float64Array[] {
    return this.blocks.planes(mixture.shares.length, () => this.run(Task.MixtureMemberships, [mixture]));
  }

  assignment(mixture: Mixture): Assignment {
    return this.blocks.ranking(() => this.run(Task.MixtureRank, [mixture]))[0];
  }

  /** For each cluster, every row's -2 ln (share times density), without its constants. */
  costs(mixture: Mixture): Float64Array[] {
    return this.blocks.planes(mixture.shares.length, () => this.run(Task.MixtureCosts, [mixture]));
  }

  /** Whether any row with weight changes a membership by `threshold` or more. */
  membershipsDiffer(before: Mixture, after: Mixture, threshold: number): boolean {
    this.machine.fields[Field.Threshold] = threshold;
    this.run(Task.MixtureCompare, [before, after]);
    return this.machine.fields[Field.Moved] !== 0;
  }

  private metricFor({ isFull, isShared }: Mixture, order: Order): Metric {
    if (!isFull) return Metric.Diagonal;
    return isShared && !this.hasGaps && order !== Order.Products ? Metric.SharedShape : Metric.Shaped;
  }

  private run(task: Task, mixtures: Mixture[], slots = 0, order = Order.First, labels = 0): Float64Array {
    const { machine, columns, hasGaps } = this;
    const { fields } = machine;
    const metric = this.metricFor(mixtures[0], order);
    const layout = layoutOf(metric, columns, this.levels, hasGaps);
    const each = lengthOf(mixtures[0], layout);
    using space = machine.reserve(mixtures.length * each);
    // Labels take the place of the records, unless gaps are to be filled.
    for (let i = 0; i < mixtures.length && (!labels || (hasGaps && order === Order.Products)); i++)
      writeRecords(machine.numbers, space.address / 8 + i * each, mixtures[i], layout);
    this.blocks.aim();
    fields[Field.Task] = task;
    fields[Field.Metric] = metric;
    fields[Field.Order] = order;
    fields[Field.Labels] = labels;
    fields[Field.Columns] = columns;
    fields[Field.Coded] = this.coded;
    fields[Field.Clusters] = mixtures[0].shares.length;
    fields[Field.HasGaps] = Number(hasGaps);
    fields[Field.Noise] = 0;
    fields[Field.Fuzziness] =
      task === Task.MixtureMemberships || task === Task.MixtureRank ? (mixtures[0].softness ?? 1) : 1;
    fields[Field.Centers] = space.address;
    fields[Field.OtherCenters] = space.address + each * 8;
    fields[Field.RecordBytes] = layout.length * 8;
    fields[Field.Levels] = 1 + this.levels;
    const forGaps = hasGaps && metric === Metric.Shaped ? (columns + 1) * (4 * BLOCK_ROWS + 8 * columns) : 0;
    const work =
      mixtures[0].shares.length * (columns + this.coded + MEMBERSHIP_WORK) +
      (mixtures[0].isFull ? mixtures[0].spreads.length / 2 : 0);
    return machine.run(Head.Count + slots, work, this.coded * STRIP_BYTES + forGaps);
  }
}
