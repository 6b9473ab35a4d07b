// All that a reading thread does.
import { parentPort } from 'node:worker_threads';
import { readBatch, type Batch } from './batch';

parentPort?.on('message', (batch: Batch) => {
  const blocks = readBatch(batch);
  const arrays = blocks.flatMap((block) => (block ? [block.forms, block.values, block.lines, block.lengths] : []));
  parentPort?.postMessage(
    { number: batch.number, blocks },
    arrays.map(({ buffer }) => buffer),
  );
});
