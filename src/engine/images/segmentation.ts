import { BETWEEN_MARGIN } from '@core/assignment';
import type { Points } from '@core/data/points';
import { placesIn, summedPlanes } from '@core/groups/groups';
import type { UnionLabels } from '@core/groups/unions';
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { membershipsOf, softened, type Model } from '@core/model';
import { LEFT_OUT, lookUp } from './color-index';
import { colorLabels, colorSlices, type ClassModel } from './color-labels';
import { FULL, MedianFilter } from './median-filter';
import type { Picture } from './picture';
import { PIXELS_AT_ONCE } from './raster';

const MAX_MEMBERSHIPS = 600e6;

export interface PixelCounts {
  /** Each cluster's pixels. */
  sizes: number[];
  /** The pixels that went to one class, the row, with another close behind. */
  contested: number[][];
}

/** A pixel's membership in each class. The array is overwritten by the next call. */
export type MembershipsAt = (pixel: number) => Float64Array;

/** A model laid over a picture: each pixel's cluster, class and memberships. */
export class Segmentation {
  /** By label: the class, or -1 for label 0. */
  readonly classOfLabel: Int16Array;
  readonly classes: number;
  private readonly sizes: Float64Array;
  private readonly contested: Float64Array;
  private labels: Uint8Array | null = null;
  private filter: MedianFilter | null = null;
  private memberships: Uint16Array | null = null;
  /** For taught classes: each cluster's membership at every pixel, out of 255. */
  private planes: Uint8Array[] | null = null;

  private constructor(
    readonly picture: Picture,
    readonly classed: ClassModel,
    readonly byColor: UnionLabels,
  ) {
    this.classes = classed.classes.length;
    this.classOfLabel = Int16Array.from([-1, ...placesIn(classed.classes)]);
    this.sizes = new Float64Array(this.classOfLabel.length);
    this.contested = new Float64Array(this.classes ** 2);
  }

  static async of(
    job: Job,
    picture: Picture,
    classed: ClassModel,
    isSmooth: boolean,
    points?: Points,
  ): Promise<Segmentation> {
    const segmentation = new Segmentation(picture, classed, await colorLabels(job, classed, { ...picture, points }));
    if (isSmooth) await segmentation.labelByNeighbours(job);
    else segmentation.countByColor();
    return segmentation;
  }

  static async ofPlanes(job: Job, picture: Picture, classed: ClassModel, planes: Uint8Array[]): Promise<Segmentation> {
    const segmentation = new Segmentation(picture, classed, { labels: new Uint8Array(), rivals: new Uint8Array() });
    const labels = new Uint8Array(picture.colorOf.length);
    for (let from = 0; from < labels.length; from += PIXELS_AT_ONCE) {
      await job.pause();
      segmentation.labelByPlanes(planes, labels, from, Math.min(from + PIXELS_AT_ONCE, labels.length));
    }
    [segmentation.planes, segmentation.labels] = [planes, labels];
    return segmentation;
  }

  /** Whether pixels of one colour have the same memberships, whatever lies around them. */
  get isByColor(): boolean {
    return this.filter === null && this.planes === null;
  }

  get counts(): PixelCounts {
    const { classes } = this;
    return {
      sizes: [...this.sizes.subarray(1)],
      contested: Array.from({ length: classes }, (_, k) => [
        ...this.contested.subarray(k * classes, (k + 1) * classes),
      ]),
    };
  }

  /** The cluster from 1, or 0 for a pixel that is left out. */
  labelAt(pixel: number): number {
    if (this.labels) return this.labels[pixel];
    const color = this.picture.colorOf[pixel];
    return color === LEFT_OUT ? 0 : this.byColor.labels[color];
  }

  /** From 0, or -1 for a pixel that is left out. */
  classAt(pixel: number): number {
    return this.classOfLabel[this.labelAt(pixel)];
  }

  /** Fills `out` with the labels of the pixels from `from` on. */
  writeLabels(from: number, out: Uint8Array): void {
    if (this.labels) out.set(this.labels.subarray(from, from + out.length));
    else lookUp(this.picture.colorOf.subarray(from, from + out.length), this.byColor.labels, out);
  }

  async labelMap(job: Job): Promise<Uint8Array> {
    if (this.labels) return this.labels;
    const labels = new Uint8Array(this.picture.colorOf.length);
    for (let from = 0; from < labels.length; from += PIXELS_AT_ONCE) {
      await job.pause();
      this.writeLabels(from, labels.subarray(from, from + PIXELS_AT_ONCE));
    }
    return (this.labels = labels);
  }

  /** For pixels that are not left out. */
  async membershipsAt(job: Job): Promise<MembershipsAt> {
    const { filter, picture, classes, planes, classOfLabel } = this;
    const shares = new Float64Array(classes);
    if (planes)
      return (pixel) => {
        let total = 0;
        for (let j = 0; j < planes.length; j++) total += planes[j][pixel];
        shares.fill(0);
        for (let j = 0; j < planes.length; j++) shares[classOfLabel[j + 1]] += planes[j][pixel] / total;
        return shares;
      };
    const memberships = await this.colorMemberships(job);
    return (pixel) => {
      // Where three regions meet, every median can be 0, and the pixel's own colour decides.
      if (filter?.writeMemberships(pixel, shares)) return shares;
      const first = picture.colorOf[pixel] * classes;
      for (let k = 0; k < classes; k++) shares[k] = memberships[first + k] / FULL;
      return shares;
    };
  }

  /** For each colour, its membership in each class, one after another and out of FULL. */
  async colorMemberships(job: Job): Promise<Uint16Array> {
    return (this.memberships ??= await this.membershipsUnder(job, this.classed.model));
  }

  private async membershipsUnder(job: Job, model: Model): Promise<Uint16Array> {
    const { classes, classed } = this;
    const cells = this.picture.counts.length * classes;
    if (cells > MAX_MEMBERSHIPS)
      throw new InputError(
        'too-large',
        'This image has too many colours to map the memberships of so many classes. Use fewer.',
      );
    const memberships = new Uint16Array(cells);
    for await (const { first, points } of colorSlices(job, classed, this.picture)) {
      summedPlanes(membershipsOf(job.machine, model, points), classed.classes).forEach((plane, k) => {
        for (let i = 0, at = first * classes + k; i < plane.length; i++, at += classes)
          memberships[at] = FULL * plane[i] + 0.5;
      });
    }
    return memberships;
  }

  private count(label: number, rival: number, pixels: number): void {
    this.sizes[label] += pixels;
    if (rival >= 0) this.contested[this.classOfLabel[label] * this.classes + rival] += pixels;
  }

  private countByColor(): void {
    const { labels, rivals } = this.byColor;
    const { counts } = this.picture;
    for (let color = 0; color < counts.length; color++) this.count(labels[color], rivals[color] - 1, counts[color]);
  }

  /** A pixel goes to the class whose memberships add up to most, and to the highest cluster of that. */
  private labelByPlanes(planes: Uint8Array[], labels: Uint8Array, from: number, to: number): void {
    const [{ colorOf }, { classes }] = [this.picture, this.classed];
    // Above this, a cluster leads all the others together by the margin, however their memberships were rounded.
    const sure = (255 * (1 + BETWEEN_MARGIN) + planes.length) / 2;
    for (let pixel = from; pixel < to; pixel++) {
      if (colorOf[pixel] === LEFT_OUT) continue;
      let best = -1;
      let second = -1;
      let cluster = 0;
      let rival = -1;
      for (let k = 0, winner = -1; k < classes.length; k++) {
        const own = classes[k];
        let highest = own[0];
        let total = planes[highest][pixel];
        for (let n = 1; n < own.length; n++) {
          total += planes[own[n]][pixel];
          if (planes[own[n]][pixel] > planes[highest][pixel]) highest = own[n];
        }
        if (total > best) {
          second = best;
          rival = winner;
          best = total;
          winner = k;
          cluster = highest;
        } else if (total > second) {
          second = total;
          rival = k;
        }
      }
      this.count((labels[pixel] = cluster + 1), best - second < 255 * BETWEEN_MARGIN ? rival : -1, 1);
      // The pixels that follow are mostly sure of the same cluster.
      const first = pixel;
      const plane = planes[cluster];
      while (pixel + 1 < to && plane[pixel + 1] > sure && colorOf[pixel + 1] !== LEFT_OUT)
        labels[++pixel] = cluster + 1;
      this.count(cluster + 1, -1, pixel - first);
    }
  }

  private async labelByNeighbours(job: Job): Promise<void> {
    const [{ classes }, softer] = [this, softened(this.classed.model)];
    const filter = new MedianFilter(this.picture, await this.colorMemberships(job), classes);
    const soft = softer && new MedianFilter(this.picture, await this.membershipsUnder(job, softer), classes);
    const labels = new Uint8Array(this.picture.colorOf.length);
    const step = PIXELS_AT_ONCE / 8;
    for (let from = 0; from < labels.length; from += step) {
      await job.pause();
      job.report({ stage: 'Smoothing the classes', fraction: from / labels.length });
      this.labelRange(filter, soft, labels, from, Math.min(from + step, labels.length));
    }
    [this.filter, this.labels] = [filter, labels];
  }

  /** `soft` has the memberships of the softened model, if there is one. */
  private labelRange(
    filter: MedianFilter,
    soft: MedianFilter | null,
    labels: Uint8Array,
    from: number,
    to: number,
  ): void {
    const { classOfLabel, byColor } = this;
    const { colorOf } = this.picture;
    const firstLabels = this.classed.classes.map(([first]) => first + 1);
    const isMerged = this.classed.classes.map(({ length }) => length > 1);
    for (let pixel = from; pixel < to; pixel++) {
      if (colorOf[pixel] === LEFT_OUT) continue;
      let label = byColor.labels[colorOf[pixel]];
      const winner = filter.classAt(pixel, classOfLabel[label]);
      if (winner !== classOfLabel[label]) {
        // A pixel that changes class takes the cluster that the class has there.
        if (isMerged[winner]) label = byColor.labels[filter.mostTypicalColor(pixel, winner)];
        if (winner !== classOfLabel[label]) label = firstLabels[winner];
      }
      const softWinner = soft ? soft.classAt(pixel, winner) : winner;
      this.count((labels[pixel] = label), softWinner === winner ? (soft ?? filter).rival : softWinner, 1);
    }
  }
}
