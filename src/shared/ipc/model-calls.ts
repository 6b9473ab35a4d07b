// Answered by main, which asks the user for a model or for starting centres.
import { recipeSchema, type Recipe } from '../recipe';
import type { ColumnMatching } from '../tables/matching';
import { z } from '../zod';
import { call } from './call';

export const modelCalls = {
  chooseModel: call(recipeSchema)<Recipe | ColumnMatching>(),
  chooseCenters: call(z.array(z.string()))<number[][]>(),
};
