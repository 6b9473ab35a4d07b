// Answered by the engine, about several runs.
import { resultSchema, type Result } from '../result';
import { z } from '../zod';
import { call } from './call';

export interface Comparison {
  /** A row for each group of the shown run, a column for each of the other's. */
  table: number[][];
  ari: number;
  moved: number;
  /** The first rows that moved, with their labels in the other run and in the shown one. */
  examples: { row: number; name: string; from: number; to: number }[];
}

export const runCalls = {
  compare: call(resultSchema, resultSchema)<Comparison>(),
  /** The result with the names that its groups have in the earlier runs. The first of those counts most. */
  inheritNames: call(resultSchema, z.array(resultSchema))<Result>(),
};
