import { serve } from '../../../threads/serve';
import { readBatch } from './batch';

serve(readBatch, (blocks) =>
  blocks
    .flatMap((block) => (block ? [block.forms, block.values, block.lines, block.lengths] : []))
    .map(({ buffer }) => buffer),
);
