import { BETWEEN_MARGIN } from '@core/assignment';
import { LEFT_OUT, lookUp } from './color-index';
import type { Picture } from './picture';
import { pixelKernel } from './pixel-kernel';

/** Memberships for pictures are kept in 16 bits. */
export const FULL = 65535;

/** The window is a square this many pixels out from its centre. */
const REACH = 2;
const WINDOW = (2 * REACH + 1) ** 2;
const MARGIN = BETWEEN_MARGIN * FULL;
/** A class with more than this leads every other by the margin. */
const SURE = (FULL + MARGIN) / 2 + 1;

/** The median of each class's memberships around a pixel. Pixels that are left out take no part. */
export class MedianFilter {
  /** After `classAt`: the class whose median came within the margin of the winner's, or -1. */
  rival = -1;
  /** Where each neighbour's memberships begin. */
  private readonly neighbours: Int32Array;
  /** Twice each class's median, after `findMedians`. */
  private readonly medians: Int32Array;
  private readonly findMedians: () => void;
  private readonly memberships: Uint16Array;
  private count = 0;
  /** Each pixel's class plus 1 where its colour is sure of it, and 0 elsewhere. */
  private readonly sureClasses: Uint8Array;
  /** The last count of sure neighbours, and the pixel and the label that it was for. */
  private sure = 0;
  private countedAt = -1;
  private countedLabel = 0;

  /** `memberships` has each colour's classes one after another. */
  constructor(
    private readonly picture: Picture,
    memberships: Uint16Array,
    private readonly classes: number,
  ) {
    const { kernel, buffer, addresses } = pixelKernel(memberships.byteLength, 4 * WINDOW, 16 * WINDOW, 4 * classes);
    const [table, neighbours, scratch, medians] = addresses;
    this.memberships = new Uint16Array(buffer, table, memberships.length);
    this.memberships.set(memberships);
    this.neighbours = new Int32Array(buffer, neighbours, WINDOW);
    this.medians = new Int32Array(buffer, medians, classes);
    this.findMedians = () => kernel.medians(table, neighbours, this.count, classes, scratch, medians);
    const { colorOf, counts } = picture;
    const byColor = new Uint8Array(counts.length);
    for (let at = 0; at < memberships.length; at++)
      if (memberships[at] > SURE) byColor[Math.floor(at / classes)] = (at % classes) + 1;
    this.sureClasses = new Uint8Array(colorOf.length);
    lookUp(colorOf, byColor, this.sureClasses);
  }

  /** The class with the highest median. A tie goes to the pixel's `own`. */
  classAt(pixel: number, own: number): number {
    this.rival = -1;
    if (this.hasMajority(pixel, own + 1)) return own;
    this.findNeighbours(pixel);
    this.findMedians();
    const { medians } = this;
    let best = own;
    for (let k = 0; k < medians.length; k++) if (medians[k] > medians[best]) best = k;
    for (let k = 0, floor = medians[best] - 2 * MARGIN; k < medians.length; k++) {
      if (k === best || medians[k] <= floor) continue;
      floor = medians[k];
      this.rival = k;
    }
    return best;
  }

  /** Writes the medians, scaled to add up to 1. Returns false if all are 0. */
  writeMemberships(pixel: number, shares: Float64Array): boolean {
    this.findNeighbours(pixel);
    this.findMedians();
    let total = 0;
    for (let k = 0; k < shares.length; k++) total += shares[k] = this.medians[k];
    for (let k = 0; k < shares.length; k++) shares[k] /= total;
    return total > 0;
  }

  /** The colour, among those around a pixel, that belongs most to a class. */
  mostTypicalColor(pixel: number, k: number): number {
    const { memberships, neighbours } = this;
    this.findNeighbours(pixel);
    let best = neighbours[0];
    for (let n = 1; n < this.count; n++)
      if (memberships[neighbours[n] + k] > memberships[best + k]) best = neighbours[n];
    return best / this.classes;
  }

  /** If most neighbours are sure of one class, so is their median. */
  private hasMajority(pixel: number, label: number): boolean {
    const { sureClasses } = this;
    const { width } = this.picture;
    const [x, corner] = [pixel % width, REACH * width + REACH];
    if (x < REACH || x >= width - REACH || pixel < corner || pixel + corner >= sureClasses.length) return false;
    // The next pixel's window shares four of this one's columns.
    const isNext = pixel === this.countedAt + 1 && label === this.countedLabel;
    let sure = isNext ? this.sure - this.sureInColumn(pixel - REACH - 1, label) : 0;
    for (let dx = isNext ? REACH : -REACH; dx <= REACH; dx++) sure += this.sureInColumn(pixel + dx, label);
    this.sure = sure;
    this.countedAt = pixel;
    this.countedLabel = label;
    return 2 * sure > WINDOW;
  }

  private sureInColumn(middle: number, label: number): number {
    const { sureClasses } = this;
    const { width } = this.picture;
    let sure = 0;
    for (let at = middle - REACH * width; at <= middle + REACH * width; at += width)
      sure += ((sureClasses[at] ^ label) - 1) >>> 31;
    return sure;
  }

  private findNeighbours(pixel: number): void {
    const { neighbours, classes } = this;
    const { width, height, colorOf } = this.picture;
    const x = pixel % width;
    const y = (pixel - x) / width;
    const left = Math.max(0, x - REACH);
    const right = Math.min(width - 1, x + REACH);
    let count = 0;
    for (let row = Math.max(0, y - REACH); row <= Math.min(height - 1, y + REACH); row++) {
      for (let at = row * width + left; at <= row * width + right; at++) {
        if (colorOf[at] !== LEFT_OUT) neighbours[count++] = colorOf[at] * classes;
      }
    }
    this.count = count;
  }
}
