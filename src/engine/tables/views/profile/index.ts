import type { Profiles } from '@shared/tables/profiles';
import { remember } from '../../../remember';
import type { Analysis } from '../../analysis';
import { groupProfiles } from './groups';

/** All that names and traits are made from. The library behind its tests is large, so it loads only when it is needed. */
export const columnProfilesOf = async (analysis: Analysis): Promise<Profiles> =>
  (await import('./measure')).measure(analysis);

/** Over all the rows that have a cluster. */
export const profilesOf = remember(
  2,
  ({ result }: Analysis) => [result.id, result.recipe.columns],
  async (analysis): Promise<Profiles> => {
    const profiles = await columnProfilesOf(analysis);
    await analysis.job.pause();
    return { ...profiles, groups: groupProfiles(analysis, analysis.data.points.weights) };
  },
);
