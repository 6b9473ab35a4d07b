import { recipeSchema } from './recipe';
import { reportOptionsSchema, USUAL_REPORT } from './report-options';
import { resultSchema, type Result } from './result';
import { z } from './zod';

/** All that the user has made from one source file. */
export const workSchema = z.object({
  recipe: recipeSchema,
  runs: z.array(resultSchema),
  shownId: z.string().nullable(),
  report: reportOptionsSchema,
});
export type Work = z.infer<typeof workSchema>;

export const workAround = (result: Result, report = USUAL_REPORT): Work => ({
  recipe: result.recipe,
  runs: [result],
  shownId: result.id,
  report,
});

export const shownRun = ({ runs, shownId }: Work): Result | null => runs.find(({ id }) => id === shownId) ?? null;

/** The shown run, and then the others from the newest to the oldest. */
export const newestFirst = ({ runs, shownId }: Work): Result[] =>
  runs.toReversed().sort((a, b) => Number(b.id === shownId) - Number(a.id === shownId));
