// Reads long text on several threads. It is cut at line ends, on the guess that none lies inside a quoted cell. Where
// the guess was wrong, this thread reads on from the last good cut, so the rows are the same on any number of threads.
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { range } from '@core/arrays';
import { blockOf, type Block } from '../block';
import type { Chunk } from '../grid';
import type { Dialect } from '../split';
import { CHUNK_CHARACTERS, endOfLine, linesFrom, partOf, textChunk } from '../text-grid';
import { readBatch, type Batch } from './batch';
import helperSource from './helper?thread';

const BATCH_CHUNKS = 8;
/** A helper has its next batch at hand when it ends one. */
const BATCHES_PER_HELPER = 2;
/** Beyond this many, gathering the blocks into columns is what takes the time. */
const MAX_HELPERS = 5;

type Blocks = (Block | null)[];

/** Gives the batches' blocks in order. This thread reads a batch too whenever the next is not ready. */
async function* inOrder(
  count: number,
  batchAt: (number: number) => Batch,
  helperCount: number,
): AsyncGenerator<Blocks> {
  const ready = new Map<number, Blocks>();
  const helpers = range(helperCount).map(() => ({
    worker: new Worker(helperSource, { eval: true }),
    owed: new Set<number>(),
    isUp: false,
  }));
  const lead = 2 * BATCHES_PER_HELPER * (helperCount + 1);
  let [given, wanted] = [0, 0];
  let wake = (): void => {};
  const hasMore = (): boolean => given < Math.min(count, wanted + lead);
  const feed = (): void => {
    for (const { worker, owed, isUp } of helpers) {
      while (isUp && owed.size < BATCHES_PER_HELPER && hasMore()) {
        owed.add(given);
        worker.postMessage(batchAt(given++));
      }
    }
  };
  for (const helper of helpers) {
    helper.worker.on('online', () => (helper.isUp = true));
    helper.worker.on('message', ({ number, blocks }: { number: number; blocks: Blocks }) => {
      helper.owed.delete(number);
      ready.set(number, blocks);
      feed();
      wake();
    });
    // What a helper failed at is read again here, where the fault can be told with its line.
    helper.worker.on('error', () => {
      helper.isUp = false;
      for (const number of helper.owed) ready.set(number, []);
      wake();
    });
  }
  try {
    for (; wanted < count; ready.delete(wanted++)) {
      feed();
      while (!ready.has(wanted)) {
        if (hasMore()) ready.set(given, readBatch(batchAt(given++)));
        else await new Promise<void>((resolve) => (wake = resolve));
        await setImmediate();
      }
      yield ready.get(wanted) ?? [];
    }
  } finally {
    for (const { worker } of helpers) void worker.terminate();
  }
}

export async function* sharedBlocks(
  texts: string[],
  dialect: Dialect,
  threads: number,
): AsyncGenerator<{ chunk: Chunk; block: Block }> {
  let linesBefore = 0;
  for (const text of texts) {
    const cuts: [start: number, end: number][] = [];
    for (let start = 0; start < text.length; start = cuts[cuts.length - 1][1] + 1)
      cuts.push([start, endOfLine(text, start + CHUNK_CHARACTERS)]);
    const cutsOf = (number: number) => cuts.slice(number * BATCH_CHUNKS, (number + 1) * BATCH_CHUNKS);
    const batchAt = (number: number): Batch => ({
      number,
      dialect,
      parts: cutsOf(number).map((cut) => partOf(text, ...cut)),
    });
    let [number, position] = [0, 0];
    for await (const blocks of inOrder(
      Math.ceil(cuts.length / BATCH_CHUNKS),
      batchAt,
      Math.min(threads - 1, MAX_HELPERS),
    )) {
      for (const [i, [start, end]] of cutsOf(number++).entries()) {
        if (end < position) continue;
        const guessed = start === position ? blocks.at(i) : null;
        const again = guessed ? null : linesFrom(text, position, end - position, dialect, linesBefore);
        const block = guessed ?? blockOf(again?.lines ?? []);
        yield { block, chunk: again?.chunk ?? textChunk(partOf(text, start, end), dialect) };
        linesBefore += block.lineCount;
        position = (again?.end ?? end) + 1;
      }
    }
  }
}
