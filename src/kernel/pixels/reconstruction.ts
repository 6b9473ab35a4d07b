// Opening by reconstruction, by Vincent's hybrid algorithm: a sweep each way, then a queue.
// Planes hold 32-bit levels inside a frame, so that every pixel has eight neighbours. The frame and the pixels that are
// left out hold -1, and take no part. Pixels go by their offsets in bytes, and a range of them is whole vectors.

let ceiling: usize = 0;
let marker: usize = 0;
/** A ring with room for every pixel, and a byte for each that says whether it is in the ring. */
let queue: usize = 0;
let queued: usize = 0;
let planeBytes: usize = 0;
let row: usize = 0;
let head: usize = 0;
let tail: usize = 0;

export function setPlanes(
  ceilingAt: usize,
  markerAt: usize,
  queueAt: usize,
  queuedAt: usize,
  bytes: usize,
  rowBytes: usize,
): void {
  ceiling = ceilingAt;
  marker = markerAt;
  queue = queueAt;
  queued = queuedAt;
  planeBytes = bytes;
  row = rowBytes;
}

// Read as unsigned, -1 is never the least.
function leastOfThree(at: usize): v128 {
  return i32x4.min_u(i32x4.min_u(v128.load(at - 4), v128.load(at)), v128.load(at + 4));
}

/** The marker starts as the least of each pixel's 3 × 3 square. */
export function erode(from: usize, to: usize): void {
  for (let at = from; at < to; at += 16) {
    const own = ceiling + at;
    const least = i32x4.min_u(i32x4.min_u(leastOfThree(own - row), leastOfThree(own)), leastOfThree(own + row));
    v128.store(marker + at, i32x4.min_s(least, v128.load(own)));
  }
}

/** Raises each pixel to its highest neighbour behind it in the scan, as far as the ceiling allows. */
export function sweep(from: usize, to: usize, isForward: bool): void {
  const step: usize = isForward ? 4 : -4;
  const behind: usize = isForward ? -row : row;
  let own = marker + (isForward ? from : to - 4);
  const toCeiling = ceiling - marker;
  let level = load<i32>(own - step);
  for (let left = (to - from) >> 2; left > 0; left--, own += step) {
    const highest = max(
      max(load<i32>(own + behind - 4), load<i32>(own + behind)),
      max(load<i32>(own + behind + 4), load<i32>(own)),
    );
    level = min(max(level, highest), load<i32>(own + toCeiling));
    store<i32>(own, level);
  }
}

function enqueue(at: usize): void {
  if (load<u8>(queued + (at >> 2))) return;
  store<u8>(queued + (at >> 2), 1);
  store<usize>(queue + tail, at);
  tail = tail + 4 == planeBytes ? 0 : tail + 4;
}

function canRaise(levels: v128, next: usize): v128 {
  return i32x4.lt_s(v128.load(marker + next), i32x4.min_s(levels, v128.load(ceiling + next)));
}

/** After the backward sweep, queues the pixels that can still raise a neighbour which it had already passed. */
export function findFront(from: usize, to: usize): void {
  for (let at = from; at < to; at += 16) {
    const levels = v128.load(marker + at);
    const below = v128.or(
      v128.or(canRaise(levels, at + row - 4), canRaise(levels, at + row)),
      canRaise(levels, at + row + 4),
    );
    for (let lanes = i32x4.bitmask(v128.or(canRaise(levels, at + 4), below)); lanes; lanes &= lanes - 1)
      enqueue(at + 4 * ctz(lanes));
  }
}

function raiseThree(levels: v128, first: usize): void {
  for (let lanes = i32x4.bitmask(canRaise(levels, first)) & 7; lanes; lanes &= lanes - 1) {
    const next = first + 4 * ctz(lanes);
    store<i32>(marker + next, min(i32x4.extract_lane(levels, 0), load<i32>(ceiling + next)));
    enqueue(next);
  }
}

/** Lets at most `steps` queued pixels raise their neighbours. Returns whether any are left. */
export function spread(steps: i32): bool {
  for (; steps > 0 && head != tail; steps--) {
    const at = load<usize>(queue + head);
    head = head + 4 == planeBytes ? 0 : head + 4;
    store<u8>(queued + (at >> 2), 0);
    const levels = v128.load32_splat(marker + at);
    raiseThree(levels, at - row - 4);
    raiseThree(levels, at - 4);
    raiseThree(levels, at + row - 4);
  }
  if (head == tail) head = tail = 0;
  return head != tail;
}

/** The ceiling becomes the negative of the marker, for the closing that follows an opening. */
export function invert(from: usize, to: usize, white: i32): void {
  for (let at = from; at < to; at += 16) {
    const levels = v128.load(marker + at);
    v128.store(ceiling + at, v128.or(i32x4.sub(i32x4.splat(white), levels), i32x4.shr_s(levels, 31)));
  }
}
