import type { Assignment } from '@core/assignment';
import { TRANSPARENT, type Picture } from './picture';

/** The window is a square this many pixels out from its centre. */
const REACH = 2;

/** The median of each group's memberships around a pixel. Transparent pixels take no part. */
export class MedianFilter {
  /** Where each neighbour's memberships begin. */
  private readonly neighbours = new Int32Array((2 * REACH + 1) ** 2);
  private readonly sorted = new Int32Array(this.neighbours.length);
  private count = 0;
  /** Each pixel's label where it has over half the membership, and 0 elsewhere. */
  private readonly sureLabels: Uint8Array;

  constructor(
    private readonly picture: Picture,
    { labels, certainty }: Assignment,
    private readonly memberships: Uint16Array,
    private readonly groups: number,
  ) {
    const { colorOf } = picture;
    const byColor = new Uint8Array(labels.length).map((_, color) => (certainty[color] > 0.501 ? labels[color] : 0));
    this.sureLabels = new Uint8Array(colorOf.length);
    for (let at = 0; at < colorOf.length; at++)
      if (colorOf[at] !== TRANSPARENT) this.sureLabels[at] = byColor[colorOf[at]];
  }

  /** The group with the highest median. A tie goes to the pixel's `own`. */
  labelAt(pixel: number, own: number): number {
    if (this.hasMajority(pixel, own)) return own;
    this.findNeighbours(pixel);
    let best = own - 1;
    let highest = this.median(best);
    for (let j = 0; j < this.groups; j++) {
      // Counting is far cheaper than sorting, and rules out most groups.
      const median = j !== own - 1 && 2 * this.countAbove(j, highest) >= this.count ? this.median(j) : 0;
      if (median > highest) [best, highest] = [j, median];
    }
    return best + 1;
  }

  /** Writes the medians, scaled to add up to 1. Returns false if all are 0. */
  writeMemberships(pixel: number, shares: Float64Array): boolean {
    this.findNeighbours(pixel);
    let total = 0;
    for (let j = 0; j < shares.length; j++) total += shares[j] = this.median(j);
    for (let j = 0; j < shares.length; j++) shares[j] /= total;
    return total > 0;
  }

  /** If most neighbours are over half in one group, so is their median, and no other can be. */
  private hasMajority(pixel: number, label: number): boolean {
    const { sureLabels } = this;
    const { width } = this.picture;
    const [x, corner] = [pixel % width, REACH * width + REACH];
    if (x < REACH || x >= width - REACH || pixel < corner || pixel + corner >= sureLabels.length) return false;
    let sure = 0;
    for (let first = pixel - corner; first <= pixel + corner; first += width) {
      for (let at = first; at <= first + 2 * REACH; at++) sure += Number(sureLabels[at] === label);
    }
    return 2 * sure > this.neighbours.length;
  }

  private findNeighbours(pixel: number): void {
    const { neighbours, groups } = this;
    const { width, height, colorOf } = this.picture;
    const x = pixel % width;
    const y = (pixel - x) / width;
    const left = Math.max(0, x - REACH);
    const right = Math.min(width - 1, x + REACH);
    let count = 0;
    for (let row = Math.max(0, y - REACH); row <= Math.min(height - 1, y + REACH); row++) {
      for (let at = row * width + left; at <= row * width + right; at++) {
        if (colorOf[at] !== TRANSPARENT) neighbours[count++] = colorOf[at] * groups;
      }
    }
    this.count = count;
  }

  private countAbove(group: number, limit: number): number {
    const { memberships, neighbours, count } = this;
    const floor = Math.floor(limit);
    let above = 0;
    for (let n = 0; n < count; n++) above += (floor - memberships[neighbours[n] + group]) >>> 31;
    return above;
  }

  private median(group: number): number {
    const { memberships, neighbours, sorted, count } = this;
    for (let n = 0; n < count; n++) {
      const value = memberships[neighbours[n] + group];
      let at = n;
      for (; at > 0 && sorted[at - 1] > value; at--) sorted[at] = sorted[at - 1];
      sorted[at] = value;
    }
    return (sorted[(count - 1) >> 1] + sorted[count >> 1]) / 2;
  }
}
