// Pure questions about a list of runs.
import { dequal } from 'dequal';
import type { Sweep } from '@core/select/sweep';
import { SPACE_LABELS } from '@shared/images/spaces';
import { counted } from '@shared/wording/format';
import { DISTANCE_LABELS, METHOD_LABELS, SCALE_LABELS } from '@shared/wording/labels';
import type { Recipe } from '@shared/recipe';
import { isRenamed, type Result } from '@shared/result';

const MAX_RUNS = 40;

/** A run that is already listed keeps its place. A long list loses its oldest run that the user has not named. */
export function withRun(runs: Result[], run: Result): Result[] {
  if (runs.some(({ id }) => id === run.id)) return runs.map((old) => (old.id === run.id ? run : old));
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
      dequal(recipeFromSweep(recipe, sweep, 0), recipeFromSweep(result.recipe, sweep, 0))
    );
  };
  return result.sweep ?? runs.findLast(isAbout)?.sweep ?? null;
}

export const runTitle = ({ settings, recipe }: Result): string =>
  `${counted(settings.clusters, 'cluster')}, ${recipe.saved ? 'saved model' : `m ${settings.fuzziness}`}`;

export function runDetails(result: Result): string {
  const { settings, columns, recipe } = result;
  return [
    settings.method !== 'fcm' && METHOD_LABELS[settings.method],
    settings.distance !== 'euclidean' && DISTANCE_LABELS[settings.distance],
    result.kind === 'image' ? SPACE_LABELS[result.space] : SCALE_LABELS[settings.scale].replace(/ \(.*/, ''),
    recipe.kind === 'image' ? recipe.smooth && 'smoothed' : counted(columns.length, 'column'),
    settings.centers && 'given start',
    settings.seed !== 1 && `seed ${settings.seed}`,
  ]
    .filter(Boolean)
    .join(', ');
}
