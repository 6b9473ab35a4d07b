import { remember } from '../../../remember';
import type { Analysis } from '../../analysis';

/** Over all the rows that have a cluster. The library behind its tests is large, so it loads only when it is needed. */
export const profilesOf = remember(
  2,
  ({ result }: Analysis) => [result.id, result.recipe.columns],
  async (analysis) => (await import('./measure')).measure(analysis),
);
