// Answered by the engine, about how a table is read.
import { readingSchema } from '../settings/reading';
import type { TableOverview } from '../tables/overview';
import { call } from './call';

export const readingCalls = {
  reread: call(readingSchema)<TableOverview>(),
};
