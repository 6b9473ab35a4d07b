// The kernel's entry points, and the hand-out of chunks to threads.
import { whole } from './pass';
import { Field } from './protocol';
import { addMultiple } from './strips';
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

/** Adds the other chunks' sums to the first one's, in order. */
export function mergeChunks(chunks: usize): void {
  const sums = whole(Field.Slots);
  const stride = whole(Field.SlotsBytes);
  for (let chunk: usize = 1; chunk < chunks; chunk++) addMultiple(sums + chunk * stride, 1, sums, stride / 2);
}

export function helpedChunks(): i32 {
  return atomic.load<i32>(HELPED);
}
