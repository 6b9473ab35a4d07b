import { BETWEEN_MARGIN } from '@core/assignment';
import { LEFT_OUT } from './color-index';
import type { Picture } from './picture';

/** Memberships for pictures are kept in 16 bits. */
export const FULL = 65535;

/** The window is a square this many pixels out from its centre. */
const REACH = 2;
const MARGIN = BETWEEN_MARGIN * FULL;
/** A class with more than this leads every other by the margin. */
const SURE = (FULL + MARGIN) / 2 + 1;

/** The median of each class's memberships around a pixel. Pixels that are left out take no part. */
export class MedianFilter {
  /** After `classAt`: the class whose median came within the margin of the winner's, or -1. */
  rival = -1;
  /** Where each neighbour's memberships begin. */
  private readonly neighbours = new Int32Array((2 * REACH + 1) ** 2);
  private readonly sorted = new Int32Array(this.neighbours.length);
  private count = 0;
  /** Each pixel's class plus 1 where its colour is sure of it, and 0 elsewhere. */
  private readonly sureClasses: Uint8Array;

  /** `memberships` has each colour's classes one after another. */
  constructor(
    private readonly picture: Picture,
    private readonly memberships: Uint16Array,
    private readonly classes: number,
  ) {
    const { colorOf, counts } = picture;
    const byColor = new Uint8Array(counts.length);
    for (let at = 0; at < memberships.length; at++)
      if (memberships[at] > SURE) byColor[Math.floor(at / classes)] = (at % classes) + 1;
    this.sureClasses = new Uint8Array(colorOf.length);
    for (let at = 0; at < colorOf.length; at++)
      if (colorOf[at] !== LEFT_OUT) this.sureClasses[at] = byColor[colorOf[at]];
  }

  /** The class with the highest median. A tie goes to the pixel's `own`. */
  classAt(pixel: number, own: number): number {
    this.rival = -1;
    if (this.hasMajority(pixel, own + 1)) return own;
    this.findNeighbours(pixel);
    let [best, highest, second] = [own, this.median(own), -Infinity];
    for (let k = 0; k < this.classes; k++) {
      // Counting is far cheaper than sorting, and rules out most classes.
      if (k === own || 2 * this.countAbove(k, Math.max(second, highest - MARGIN)) < this.count) continue;
      const median = this.median(k);
      if (median > highest) [this.rival, second, best, highest] = [best, highest, k, median];
      else if (median > second) [this.rival, second] = [k, median];
    }
    if (highest - second >= MARGIN) this.rival = -1;
    return best;
  }

  /** Writes the medians, scaled to add up to 1. Returns false if all are 0. */
  writeMemberships(pixel: number, shares: Float64Array): boolean {
    this.findNeighbours(pixel);
    let total = 0;
    for (let k = 0; k < shares.length; k++) total += shares[k] = this.median(k);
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
    let sure = 0;
    for (let first = pixel - corner; first <= pixel + corner; first += width) {
      for (let at = first; at <= first + 2 * REACH; at++) sure += Number(sureClasses[at] === label);
    }
    return 2 * sure > this.neighbours.length;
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

  private countAbove(k: number, limit: number): number {
    const { memberships, neighbours, count } = this;
    const floor = Math.floor(limit);
    let above = 0;
    for (let n = 0; n < count; n++) above += (floor - memberships[neighbours[n] + k]) >>> 31;
    return above;
  }

  private median(k: number): number {
    const { memberships, neighbours, sorted, count } = this;
    for (let n = 0; n < count; n++) {
      const value = memberships[neighbours[n] + k];
      let at = n;
      for (; at > 0 && sorted[at - 1] > value; at--) sorted[at] = sorted[at - 1];
      sorted[at] = value;
    }
    return (sorted[(count - 1) >> 1] + sorted[count >> 1]) / 2;
  }
}
