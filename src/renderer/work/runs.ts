// Pure questions about a list of runs.
import { sum } from '@core/arrays';
import type { Sweep } from '@core/select/sweep';
import { counted } from '@shared/wording/format';
import { DISTANCE_LABELS, METHOD_LABELS, SCALE_LABELS, SPACE_LABELS } from '@shared/wording/labels';
import type { Recipe } from '@shared/recipe';
import { isRenamed, type Result } from '@shared/result';
import type { Comparison } from '@shared/tables/views';

const MAX_RUNS = 40;

/** Validation on the way through main may put an object's keys in another order. */
const canonical = (value: unknown): string =>
  JSON.stringify(value, (_, part: unknown) =>
    part && typeof part === 'object' && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => a.localeCompare(b)))
      : part,
  );

export const isSame = (a: unknown, b: unknown): boolean => a === b || canonical(a) === canonical(b);

/** A long list loses its oldest run that the user has not named. */
export function withRun(runs: Result[], run: Result): Result[] {
  const spare = runs.length >= MAX_RUNS ? runs.find((old) => !isRenamed(old)) : undefined;
  return [...runs.filter((old) => old !== spare), run];
}

/** The recipe that gives the very fit in a row of a sweep. */
export const recipeFromSweep = (recipe: Recipe, { scale, fuzziness }: Sweep, clusters: number): Recipe => ({
  ...recipe,
  settings: { ...recipe.settings, clusters, scale, fuzziness, centers: null },
});

/** An earlier sweep that is also about this result. */
export function sweepFor(result: Result, runs: Result[]): Sweep | null {
  const isAbout = ({ sweep, recipe }: Result): boolean => {
    const { scale, fuzziness } = result.recipe.settings;
    const isCompatible =
      (scale === recipe.settings.scale || scale === sweep?.scale) &&
      (fuzziness === recipe.settings.fuzziness || fuzziness === sweep?.fuzziness);
    return (
      sweep !== null &&
      isCompatible &&
      isSame(recipeFromSweep(recipe, sweep, 0), recipeFromSweep(result.recipe, sweep, 0))
    );
  };
  return result.sweep ?? runs.findLast(isAbout)?.sweep ?? null;
}

/** Whether each cluster has kept its number and most of its members, and so may keep its name. */
export const hasSameGroups = ({ table }: Comparison): boolean => table.every((row, j) => row[j] >= 0.8 * sum(row));

export const runTitle = ({ settings, recipe }: Result): string =>
  `${counted(settings.clusters, 'cluster')}, ${recipe.saved ? 'saved model' : `m ${settings.fuzziness}`}`;

export function runDetails({ settings, image, columns, recipe }: Result): string {
  return [
    settings.method !== 'fcm' && METHOD_LABELS[settings.method],
    settings.distance !== 'euclidean' && DISTANCE_LABELS[settings.distance],
    image ? SPACE_LABELS[image.space] : SCALE_LABELS[settings.scale].replace(/ \(.*/, ''),
    recipe.kind === 'image' ? recipe.smooth && 'smoothed' : counted(columns.length, 'column'),
    settings.centers && 'given start',
    settings.seed !== 1 && `seed ${settings.seed}`,
  ]
    .filter(Boolean)
    .join(', ');
}
