// The adaptive method's step: from the kernel's sums to the mixture that fits them best.
import { Order } from '@kernel/protocol';
import { addScaled, sum } from '../arrays';
import { flooredFactor } from '../data/cholesky';
import type { MixtureData, MixtureSums } from '../wasm/mixture-data';
import type { Form } from './forms';
import type { Mixture } from '../geometry';

/** What keeps estimates from few or tied rows sound. */
export interface Regularisation {
  /** The least variance along each column. */
  floors: number[];
  /** Added to each variance of a full covariance. */
  ridge?: number;
  /** A cluster's own shape is mixed with the pooled one, which counts as this many rows. */
  pooledRows: number;
  /** The number of levels in each coded column. */
  levelCounts: number[];
}

/** A cluster's chances of levels are mixed with equal chances, which count as this many rows. */
const EVEN_ROWS = 1;
const LEAST_MASS = 1e-10;

/** A cluster's sums of squares about its mean, and the weight behind each column's. */
interface Scatter {
  squares: Float64Array;
  masses: Float64Array;
}

function addScatter(target: Scatter, factor: number, { squares, masses }: Scatter): void {
  addScaled(target.squares, factor, squares);
  addScaled(target.masses, factor, masses);
}

export class Estimator {
  private readonly order: Order;
  /** Without gaps, a shared spread is the whole table's scatter less that of the centres: a much cheaper pass. */
  private readonly whole: Float64Array | null = null;
  // A search makes thousands of steps on a few rows, where new arrays would cost more than the arithmetic.
  private readonly scatters: Scatter[] = [];
  private readonly pooled: Scatter;
  private readonly means: Float64Array;

  /** `proportions` are the variances of a round cluster, up to a factor. */
  constructor(
    readonly data: MixtureData,
    readonly form: Form,
    private readonly regularisation: Regularisation,
    readonly proportions: number[],
  ) {
    const full = form.isFull ? Order.Products : Order.Squares;
    this.order = form.isShared && !data.hasGaps ? Order.First : full;
    this.pooled = this.newScatter();
    this.means = new Float64Array(data.columns);
    if (this.order === Order.First)
      this.whole = data
        .sums(this.blank(1), full)
        .slots.subarray(1 + data.columns)
        .subarray(0, this.pooled.squares.length);
  }

  /** Clusters that all look like the whole of the standardised data. */
  private blank(clusters: number): Mixture {
    const { columns, levels } = this.data;
    const { isFull } = this.form;
    return {
      isFull,
      isShared: true,
      shares: new Float64Array(clusters).fill(1 / clusters),
      centers: new Float64Array(clusters * columns),
      spreads: new Float64Array(isFull ? columns * columns : columns).map((_, at) =>
        Number(!isFull || at % (columns + 1) === 0),
      ),
      chances: new Float64Array(clusters * levels).fill(1),
    };
  }

  /** The mixture of hard labels, from 1. */
  fromLabels(labels: Uint16Array, clusters: number): Mixture {
    const once = (from: Mixture): Mixture => this.fitted(from, this.data.sums(from, this.order, labels));
    const first = once(this.blank(clusters));
    // The first round filled the gaps from the whole table.
    return this.data.hasGaps && this.form.isFull ? once(first) : first;
  }

  /** The objective and the entropy are those of the mixture that was passed. */
  step(mixture: Mixture): { objective: number; entropy: number; next: Mixture } {
    const sums = this.data.sums(mixture, this.order);
    return { objective: sums.objective, entropy: sums.entropy, next: this.fitted(mixture, sums) };
  }

  private fitted(from: Mixture, { slots, width }: MixtureSums): Mixture {
    const { levels } = this.data;
    const shares = new Float64Array(slots.length / width);
    const centers = from.centers.slice();
    const chances = new Float64Array(shares.length * levels);
    for (let j = 0; j < shares.length; j++) {
      shares[j] = Math.max(slots[j * width], LEAST_MASS);
      this.move(centers, j, slots, j * width);
      this.writeChances(slots, (j + 1) * width - levels, chances, j * levels);
    }
    const total = sum(shares);
    for (let j = 0; j < shares.length; j++) shares[j] /= total;
    const { isFull, isShared } = this.form;
    return { isFull, isShared, shares, centers, spreads: this.spreadsOf(shares.length, total), chances };
  }

  private newScatter(): Scatter {
    const { columns } = this.data;
    const length = this.form.isFull ? (columns * (columns + 1)) / 2 : columns;
    return { squares: new Float64Array(length), masses: new Float64Array(columns) };
  }

  /**
   * Moves a centre to its cluster's mean, and writes its scatter. Its slots start at `first`. For Order.First the squares
   * are only minus those of the centre.
   */
  private move(centers: Float64Array, j: number, slots: Float64Array, first: number): void {
    const { order, means } = this;
    const { columns, hasGaps } = this.data;
    const { squares, masses } = (this.scatters[j] ??= this.newScatter());
    for (let k = 0, at = j * columns; k < columns; k++, at++) {
      masses[k] = slots[order === Order.Squares && hasGaps ? first + 1 + 2 * columns + k : first];
      means[k] = masses[k] > LEAST_MASS ? slots[first + 1 + k] / masses[k] : 0;
      if (masses[k] > LEAST_MASS) centers[at] = order === Order.Products && hasGaps ? centers[at] + means[k] : means[k];
    }
    const { isFull } = this.form;
    for (let a = 0, at = 0; a < columns; a++) {
      for (let b = isFull ? 0 : a; b <= a; b++, at++) {
        squares[at] = (order === Order.First ? 0 : slots[first + 1 + columns + at]) - masses[a] * means[a] * means[b];
      }
    }
  }

  private spreadsOf(clusters: number, total: number): Float64Array {
    const { pooled, scatters, form } = this;
    const { columns } = this.data;
    if (this.whole) pooled.squares.set(this.whole);
    else pooled.squares.fill(0);
    pooled.masses.fill(LEAST_MASS);
    for (let j = 0; j < clusters; j++) addScatter(pooled, 1, scatters[j]);
    const size = form.isFull ? columns * columns : columns;
    const spreads = new Float64Array(form.isShared ? size : clusters * size);
    if (form.isShared) this.writeSpread(pooled, spreads, 0);
    const share = Math.max(this.regularisation.pooledRows, LEAST_MASS) / total;
    for (let j = 0; j < clusters && !form.isShared; j++) {
      addScatter(scatters[j], share, pooled);
      this.writeSpread(scatters[j], spreads, j * size);
    }
    return spreads;
  }

  private writeSpread({ squares, masses }: Scatter, out: Float64Array, first: number): void {
    const { proportions } = this;
    const { columns } = this.data;
    const { floors, ridge = 0 } = this.regularisation;
    if (this.form.isFull) {
      const covariance = out.subarray(first, first + columns * columns);
      for (let a = 0, at = 0; a < columns; a++) {
        for (let b = 0; b <= a; b++) covariance[a * columns + b] = squares[at++] / masses[a];
        covariance[a * columns + a] += ridge;
      }
      flooredFactor(covariance, floors, covariance);
      return;
    }
    let size = 0;
    if (this.form.isRound) for (let k = 0; k < columns; k++) size += squares[k] / proportions[k];
    size /= sum(masses);
    for (let k = 0; k < columns; k++)
      out[first + k] = Math.max(floors[k], this.form.isRound ? size * proportions[k] : squares[k] / masses[k]);
  }

  private writeChances(masses: Float64Array, from: number, out: Float64Array, to: number): void {
    for (const count of this.regularisation.levelCounts) {
      let total = EVEN_ROWS;
      for (let level = 0; level < count; level++) total += masses[from + level];
      for (let level = 0; level < count; level++) out[to++] = (masses[from++] + EVEN_ROWS / count) / total;
    }
  }
}
