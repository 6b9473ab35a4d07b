import type { Assignment } from '@core/assignment';
import type { Points } from '@core/data/points';
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { groupCount, membershipsOf, slicesOf, type Model } from '@core/model';
import { TRANSPARENT, type Picture } from './picture';

/** Memberships for pictures are kept in 16 bits. */
const FULL = 65535;
const MOST_MEMBERSHIPS = 600e6;
/** Smoothing takes the median over a square this many pixels out from the centre. */
const REACH = 2;
const ROWS_AT_ONCE = 32;

/** The median of the first `count` values, which it sorts. */
function median(values: Uint16Array, count: number): number {
  for (let i = 1; i < count; i++) {
    const value = values[i];
    let at = i;
    for (; at > 0 && values[at - 1] > value; at--) values[at] = values[at - 1];
    values[at] = value;
  }
  return (values[(count - 1) >> 1] + values[count >> 1]) / 2;
}

/** A model laid over a picture: each pixel's label and memberships. */
export class Segmentation {
  readonly groups: number;
  private planes: Uint16Array[] | null = null;
  private labels: Uint8Array | null = null;
  private readonly neighbours = new Int32Array((2 * REACH + 1) ** 2);
  private readonly scratch = new Uint16Array(this.neighbours.length);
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
    this.groups = groupCount(model);
    this.shares = new Float64Array(this.groups);
  }

  /** From 1, or 0 where transparent. */
  labelAt(pixel: number): number {
    if (this.labels) return this.labels[pixel];
    const color = this.picture.colorOf[pixel];
    if (color === TRANSPARENT) return 0;
    const own = this.byColor.labels[color];
    if (!this.isSmooth || this.hasMajority(pixel, own)) return own;
    const shares = this.membershipsAt(pixel);
    return shares.reduce((best, share, j) => (share > shares[best] ? j : best), own - 1) + 1;
  }

  /** For a pixel that is not transparent. The array is overwritten by the next call. */
  membershipsAt(pixel: number): Float64Array {
    const { shares, scratch, neighbours } = this;
    const planes = (this.planes ??= this.colorMemberships());
    const count = this.isSmooth ? this.findNeighbours(pixel) : 0;
    let total = 0;
    for (let j = 0; count > 0 && j < shares.length; j++) {
      for (let n = 0; n < count; n++) scratch[n] = planes[j][neighbours[n]];
      total += shares[j] = median(scratch, count);
    }
    // Where three regions meet, every median can be 0, and the pixel's own colour decides.
    const color = this.picture.colorOf[pixel];
    for (let j = 0; j < shares.length; j++) shares[j] = total > 0 ? shares[j] / total : planes[j][color] / FULL;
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

  /** If most neighbours are over half in one cluster, so is their median, and no other can be. */
  private hasMajority(pixel: number, label: number): boolean {
    const { labels, certainty } = this.byColor;
    const count = this.findNeighbours(pixel);
    let sure = 0;
    for (let n = 0; n < count; n++)
      if (labels[this.neighbours[n]] === label && certainty[this.neighbours[n]] > 0.501) sure++;
    return 2 * sure > count;
  }

  /** Fills `neighbours` with the colours around a pixel, and returns how many there are. */
  private findNeighbours(pixel: number): number {
    const { width, height, colorOf } = this.picture;
    const x = pixel % width;
    const y = (pixel - x) / width;
    const [left, right] = [Math.max(0, x - REACH), Math.min(width - 1, x + REACH)];
    let count = 0;
    for (let row = Math.max(0, y - REACH); row <= Math.min(height - 1, y + REACH); row++) {
      for (let at = row * width + left; at <= row * width + right; at++)
        if (colorOf[at] !== TRANSPARENT) this.neighbours[count++] = colorOf[at];
    }
    return count;
  }

  private colorMemberships(): Uint16Array[] {
    const colors = this.points.weights.length;
    if (colors * this.groups > MOST_MEMBERSHIPS) {
      throw new InputError(
        'too-large',
        'This image has too many colours to map the memberships of so many clusters. Use fewer clusters.',
      );
    }
    const planes = Array.from({ length: this.groups }, () => new Uint16Array(colors));
    for (const { first, slice } of slicesOf(this.model, this.points)) {
      membershipsOf(this.job.machine, this.model, slice).forEach((plane, j) => {
        for (let i = 0; i < plane.length; i++) planes[j][first + i] = Math.round(FULL * plane[i]);
      });
    }
    return planes;
  }
}
