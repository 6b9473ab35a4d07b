// Answered by the engine, for a table or an image.
import type { Stability } from '@core/measures/stability';
import type { Sweep } from '@core/select/sweep';
import { recipeSchema } from '../recipe';
import { resultSchema, type Result } from '../result';
import { z } from '../zod';
import { call } from './call';

const count = z.int().min(2).max(255);

export const fitCalls = {
  fit: call(recipeSchema)<Result>({ isLatestOnly: true }),
  sweep: call(resultSchema, count, count)<Sweep>({ isLatestOnly: true }),
  stability: call(resultSchema)<Stability>({ isLatestOnly: true }),
};
