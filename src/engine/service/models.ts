import type { Job } from '@core/job';
import { ofKind } from '@shared/of-kind';
import type { Recipe } from '@shared/recipe';
import { readModel } from '../files/model-file';
import type { Source } from '../source';
import { recipeApplying } from '../tables/apply-model';
import { readCenters } from '../tables/read-centers';

export const modelService = (source: () => Source) => ({
  withModel: async (_: Job, recipe: Recipe, path: string): Promise<Recipe> => {
    const [open, saved] = [source(), await readModel(path)];
    return open.kind === 'table'
      ? recipeApplying(open.reader, ofKind('table', recipe), ofKind('table', saved))
      : open.withModel(recipe, ofKind('image', saved));
  },
  centers: (job: Job, path: string, features: string[]) => readCenters(job, path, features),
});
