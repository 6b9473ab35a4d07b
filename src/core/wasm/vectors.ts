// Work on every pair of some long vectors, which pass through the kernel for it.
import { TILE_NUMBERS } from '@kernel/protocol';
import { range } from '../arrays';
import { eigenvectors } from '../data/eigenvectors';
import type { Region } from './heap';
import type { Machine } from './machine';

/** Vectors of one length, by their places. */
export class Vectors implements Disposable {
  private readonly region: Region;
  private readonly length: number;
  private readonly bytes: number;

  constructor(
    private readonly machine: Machine,
    vectors: Float64Array[],
  ) {
    this.length = vectors.at(0)?.length ?? 0;
    this.bytes = 8 * TILE_NUMBERS * Math.ceil(this.length / TILE_NUMBERS);
    this.region = machine.reserve((vectors.length * this.bytes) / 8);
    vectors.forEach((vector, k) => this.cleared(k).set(vector));
  }

  [Symbol.dispose](): void {
    this.region[Symbol.dispose]();
  }

  cleared(k: number): Float64Array {
    return this.machine.view(this.addressOf(k), this.bytes / 8).fill(0);
  }

  copy(k: number): Float64Array {
    return this.machine.view(this.addressOf(k), this.length).slice();
  }

  dot(a: number, b: number): number {
    return this.machine.routines.dotProduct(this.addressOf(a), this.addressOf(b), this.bytes);
  }

  /** The sum of the absolute differences. */
  gap(a: number, b: number): number {
    return this.machine.routines.totalGap(this.addressOf(a), this.addressOf(b), this.bytes);
  }

  addScaled(target: number, factor: number, k: number): void {
    this.machine.routines.addMultiple(this.addressOf(k), factor, this.addressOf(target), this.bytes);
  }

  private addressOf(k: number): number {
    return this.region.address + k * this.bytes;
  }
}

/** Gram-Schmidt. A vector that the earlier ones all but span is dropped. */
export function orthonormal(machine: Machine, vectors: Float64Array[]): Float64Array[] {
  // Each finished vector moves to an earlier place, so the first place starts empty.
  using held = new Vectors(machine, [...vectors.slice(0, 1), ...vectors]);
  let kept = 0;
  for (let k = 1; k <= vectors.length; k++) {
    const before = held.dot(k, k);
    for (let earlier = 0; earlier < kept; earlier++) held.addScaled(k, -held.dot(k, earlier), earlier);
    const left = held.dot(k, k);
    if (!(left > 1e-16 * before)) continue;
    held.cleared(kept);
    held.addScaled(kept++, 1 / Math.sqrt(left), k);
  }
  return range(kept).map((k) => held.copy(k));
}

/**
 * The best guesses at a symmetric matrix's leading eigenvectors that a basis holds, after Rayleigh and Ritz. `images` are
 * the matrix times the basis.
 */
export function ritzPairs(machine: Machine, basis: Float64Array[], images: Float64Array[], count = basis.length) {
  using held = new Vectors(machine, [...basis, ...images]);
  const { length } = basis;
  const matrix = basis.map(() => new Float64Array(length));
  for (let a = 0; a < length; a++) for (let b = 0; b <= a; b++) matrix[a][b] = matrix[b][a] = held.dot(a, length + b);
  const pairs = eigenvectors(matrix).slice(0, count);
  return pairs.map(({ value, vector: factors }) => {
    // The images have served, so the first one's place is free.
    held.cleared(length);
    for (let k = 0; k < length; k++) held.addScaled(length, factors[k], k);
    return { value, vector: held.copy(length) };
  });
}
