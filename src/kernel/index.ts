// The kernel's entry points, and the hand-out of chunks to threads.
import { whole } from './pass';
import { Field } from './protocol';
import { runChunk } from './tasks';

export { loadColumn } from './loading';
export { rank } from './ranking';
export { repel } from './repulsion';
export { addCenter, costWith } from './seeding';
export { addMultiple, dotProduct, totalGap } from './strips';
export { joinAll, weighPairs } from './ward';

// Counters, a cache line apart.
const ROUND: usize = 64;
const UNCLAIMED: usize = 128;
const UNFINISHED: usize = 192;
const HELPED: usize = 256;

/** Waking a thread costs as much as a small pass, so a thread looks this often before it sleeps. */
const SPINS = 70_000;

function awaitChange(counter: usize, seen: i32): void {
  for (let spin = 0; spin < SPINS; spin++) if (atomic.load<i32>(counter) != seen) return;
  atomic.wait<i32>(counter, seen, -1);
}

/** The pass cannot end while a claimed chunk is open, so a thread that comes late never reads a stale one. */
function work(thread: usize): void {
  for (let left = atomic.load<i32>(UNCLAIMED); left > 0; left = atomic.load<i32>(UNCLAIMED)) {
    if (atomic.cmpxchg<i32>(UNCLAIMED, left, left - 1) != left) continue;
    // Growing by nothing tells this thread's bounds checks what the host has added.
    if (<usize>memory.size() < whole(Field.Pages)) memory.grow(0);
    runChunk(left - 1, thread);
    if (thread > 0) atomic.add<i32>(HELPED, 1);
    if (atomic.sub<i32>(UNFINISHED, 1) == 1) atomic.notify(UNFINISHED, 1);
  }
}

/** A helper thread's whole life. */
export function serve(thread: usize): void {
  for (;;) {
    const round = atomic.load<i32>(ROUND);
    work(thread);
    awaitChange(ROUND, round);
  }
}

export function runAlone(chunks: usize): void {
  for (let chunk: usize = 0; chunk < chunks; chunk++) runChunk(chunk, 0);
}

export function runTogether(chunks: i32): void {
  atomic.store<i32>(UNFINISHED, chunks);
  atomic.store<i32>(UNCLAIMED, chunks);
  atomic.add<i32>(ROUND, 1);
  atomic.notify(ROUND, -1);
  work(0);
  for (let left = atomic.load<i32>(UNFINISHED); left > 0; left = atomic.load<i32>(UNFINISHED)) {
    awaitChange(UNFINISHED, left);
  }
}

/** Adds up the lanes of each slot and then the chunks in order, and leaves the sums side by side where the slots began. */
export function mergeSlots(chunks: usize, slots: usize): void {
  const sums = whole(Field.Slots);
  for (let chunk: usize = 0; chunk < chunks; chunk++) {
    const own = sums + chunk * whole(Field.SlotsBytes);
    // Two slots at a time. A chunk's padding has room for one more.
    for (let at: usize = 0; at < slots * 8; at += 16) {
      const first = v128.load(own + 2 * at);
      const second = v128.load(own + 2 * at, 16);
      const lanes = f64x2.add(f64x2.shuffle(first, second, 0, 2), f64x2.shuffle(first, second, 1, 3));
      v128.store(sums + at, f64x2.add(chunk > 0 ? v128.load(sums + at) : f64x2.splat(0), lanes));
    }
  }
}

export function helpedChunks(): i32 {
  return atomic.load<i32>(HELPED);
}
