import type { Assignment } from '@core/assignment';
import type { Points } from '@core/data/points';
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { labelCount, membershipsOf, slicesOf, type Model } from '@core/model';
import { MedianFilter } from './median-filter';
import { TRANSPARENT, type Picture } from './picture';

/** Memberships for pictures are kept in 16 bits. */
const FULL = 65535;
const MAX_MEMBERSHIPS = 600e6;
const ROWS_AT_ONCE = 32;

/** A model laid over a picture: each pixel's label and memberships. */
export class Segmentation {
  readonly groups: number;
  /** For each colour, its memberships one after another. */
  private memberships: Uint16Array | null = null;
  private labels: Uint8Array | null = null;
  private filter: MedianFilter | null = null;
  private readonly shares: Float64Array;

  /** `points` and `byColor` have a row for each of the picture's colours. */
  constructor(
    private readonly job: Job,
    readonly picture: Picture,
    private readonly model: Model,
    private readonly points: Points,
    private readonly byColor: Assignment,
    private readonly isSmooth: boolean,
  ) {
    this.groups = labelCount(model);
    this.shares = new Float64Array(this.groups);
  }

  /** From 1, or 0 where transparent. */
  labelAt(pixel: number): number {
    if (this.labels) return this.labels[pixel];
    const color = this.picture.colorOf[pixel];
    if (color === TRANSPARENT) return 0;
    const own = this.byColor.labels[color];
    return this.isSmooth ? this.medianFilter().labelAt(pixel, own) : own;
  }

  /** For a pixel that is not transparent. The array is overwritten by the next call. */
  membershipsAt(pixel: number): Float64Array {
    const { shares, groups } = this;
    // Where three regions meet, every median can be 0, and the pixel's own colour decides.
    if (this.isSmooth && this.medianFilter().writeMemberships(pixel, shares)) return shares;
    const memberships = this.colorMemberships();
    const first = this.picture.colorOf[pixel] * groups;
    for (let j = 0; j < groups; j++) shares[j] = memberships[first + j] / FULL;
    return shares;
  }

  async labelMap(job = this.job): Promise<Uint8Array> {
    if (this.labels) return this.labels;
    const labels = new Uint8Array(this.picture.colorOf.length);
    const step = ROWS_AT_ONCE * this.picture.width;
    for (let from = 0; from < labels.length; from += step) {
      await job.pause();
      job.report({ stage: 'Labelling the pixels', fraction: from / labels.length });
      this.labelRange(labels, from, Math.min(from + step, labels.length));
    }
    return (this.labels = labels);
  }

  private labelRange(labels: Uint8Array, from: number, to: number): void {
    for (let pixel = from; pixel < to; pixel++) labels[pixel] = this.labelAt(pixel);
  }

  private medianFilter(): MedianFilter {
    return (this.filter ??= new MedianFilter(this.picture, this.byColor, this.colorMemberships(), this.groups));
  }

  private colorMemberships(): Uint16Array {
    if (this.memberships) return this.memberships;
    const { groups } = this;
    const colors = this.points.weights.length;
    if (colors * groups > MAX_MEMBERSHIPS) {
      throw new InputError(
        'too-large',
        'This image has too many colours to map the memberships of so many clusters. Use fewer clusters.',
      );
    }
    const memberships = new Uint16Array(colors * groups);
    for (const { first, slice } of slicesOf(this.model, this.points)) {
      membershipsOf(this.job.machine, this.model, slice).forEach((plane, j) => {
        for (let i = 0; i < plane.length; i++) memberships[(first + i) * groups + j] = Math.round(FULL * plane[i]);
      });
    }
    return (this.memberships = memberships);
  }
}
