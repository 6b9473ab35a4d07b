// Morphological opening and closing by reconstruction, which remove specks and leave edges where they are.
// Planes have a frame one pixel wide, so that every pixel has eight neighbours. The frame and transparent
// pixels hold OUTSIDE, and take no part.
import type { Job } from '@core/job';

export const OUTSIDE = -1;
/** Levels run from 0 to this. */
export const WHITE = 2 ** 30 - 1;

// Without branches, which noise makes unpredictable.
const lesser = (a: number, b: number): number => b + ((a - b) & ((a - b) >> 31));
const greater = (a: number, b: number): number => a - ((a - b) & ((a - b) >> 31));

const neighboursAt = (stride: number): Int32Array =>
  Int32Array.of(-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1);

function eroded(plane: Int32Array, stride: number): Int32Array {
  // Masked, OUTSIDE is never the least. Each column of three serves three pixels.
  const mask = 2 * WHITE + 1;
  const leastAround = (at: number): number =>
    lesser(lesser(plane[at - stride] & mask, plane[at] & mask), plane[at + stride] & mask);
  const result = plane.slice();
  for (let at = stride + 1, left = WHITE, middle = leastAround(at); at < plane.length - stride - 1; at++) {
    const right = leastAround(at + 1);
    result[at] = lesser(lesser(plane[at], left), lesser(middle, right));
    left = middle;
    middle = right;
  }
  return result;
}

/** Raises each pixel to its highest neighbour behind it in the scan, as far as the ceiling allows. */
function sweep(marker: Int32Array, ceiling: Int32Array, stride: number, direction: 1 | -1): void {
  const behind = direction * stride;
  for (let i = stride + 1; i < marker.length - stride - 1; i++) {
    const at = direction > 0 ? i : marker.length - 1 - i;
    const highest = greater(greater(marker[at - behind - 1], marker[at - behind]), marker[at - behind + 1]);
    marker[at] = lesser(greater(highest, greater(marker[at], marker[at - direction])), ceiling[at]);
  }
}

/** After the backward sweep, the pixels that can still raise a neighbour which it had already passed. */
function firstFront(marker: Int32Array, ceiling: Int32Array, stride: number): number[] {
  const front: number[] = [];
  for (let at = stride + 1; at < marker.length - stride - 1; at++) {
    const level = marker[at];
    const raises = (next: number): boolean => marker[next] !== ceiling[next] && marker[next] < level;
    if (raises(at + 1) || raises(at + stride - 1) || raises(at + stride) || raises(at + stride + 1)) front.push(at);
  }
  return front;
}

/** Spreads from the pixels in `front` to those that the sweeps left too low, and returns the ones it raised. */
function spread(marker: Int32Array, ceiling: Int32Array, around: Int32Array, front: number[]): number[] {
  const raised: number[] = [];
  for (const at of front) {
    for (let n = 0; n < 8; n++) {
      const next = at + around[n];
      if (marker[next] >= marker[at] || marker[next] === ceiling[next]) continue;
      marker[next] = Math.min(marker[at], ceiling[next]);
      raised.push(next);
    }
  }
  return raised;
}

/** Vincent's hybrid algorithm: a sweep each way, then a queue. */
async function opened(job: Job, plane: Int32Array, stride: number): Promise<Int32Array> {
  const marker = eroded(plane, stride);
  for (const direction of [1, -1] as const) {
    await job.pause();
    sweep(marker, plane, stride, direction);
  }
  const around = neighboursAt(stride);
  for (let front = firstFront(marker, plane, stride); front.length > 0; front = spread(marker, plane, around, front))
    await job.pause();
  return marker;
}

function invert(plane: Int32Array): Int32Array {
  for (let at = 0; at < plane.length; at++) if (plane[at] !== OUTSIDE) plane[at] = WHITE - plane[at];
  return plane;
}

export const openedAndClosed = async (job: Job, plane: Int32Array, stride: number): Promise<Int32Array> =>
  invert(await opened(job, invert(await opened(job, plane, stride)), stride));
