import { capabilitiesOf, impliedMethod, type Settings } from '@core/settings';
import { FIT_SETTINGS } from '@shared/settings/fit';
import { settingsSchema } from '@shared/settings/fit-schemas';
import type { Flag, SourceKind } from '@shared/settings/setting';
import { checked, flagsOf, isAnyGiven, UsageError, withGiven, type Given } from './flags';

export const CENTERS_FLAG: Flag = {
  name: '--centers',
  argument: 'file',
  help: 'a table of starting centres, in the original units; sets the count',
};
export const STABILITY_FLAG: Flag = { name: '--stability', help: 'also test each cluster on 100 resamples' };

export const fitFlags = (usual: Settings, kind: SourceKind): Flag[] => [
  ...flagsOf(FIT_SETTINGS, usual, kind),
  CENTERS_FLAG,
  STABILITY_FLAG,
];

export const asksForFit = (given: Given): boolean => isAnyGiven(FIT_SETTINGS, given) || given.has(CENTERS_FLAG);

/** `base` with the flags applied. `centersInFile` is what `--centers` names, once that has been read. */
export function settingsFrom(given: Given, base: Settings, centersInFile: number[][] | null = null): Settings {
  const { clusters, centers, noiseDistance, method, shape, fuzziness, distance } = FIT_SETTINGS;
  if (given.has(CENTERS_FLAG) && given.has(centers.flag)) throw new UsageError('Give --centers or --start, not both.');
  const asked = withGiven(FIT_SETTINGS, base, given);
  const named = {
    ...(given.has(fuzziness.flag) && { fuzziness: asked.fuzziness }),
    ...(given.has(distance.flag) && { distance: asked.distance }),
    centers: centersInFile ?? asked.centers,
  };
  const isOpen = asked.method === 'auto' && !given.has(method.flag);
  const implied = isOpen && (given.has(shape.flag) ? { method: 'adaptive' } : impliedMethod(named));
  const settings = checked(settingsSchema, { ...asked, ...named, ...implied });
  const { hasFuzziness, hasNoiseCluster } = capabilitiesOf(settings);
  if (given.has(shape.flag) && hasFuzziness) throw new UsageError('--shape has a meaning only with --method adaptive.');
  if (named.fuzziness && named.fuzziness !== 'auto' && !hasFuzziness)
    throw new UsageError('The adaptive method has no fuzziness. Leave out -m, or use --method fcm.');
  if (settings.centers && given.has(clusters.flag) && settings.clusters !== settings.centers.length)
    throw new UsageError(`There are ${settings.centers.length} starting centres, which sets the count. Leave out -c.`);
  if (given.has(noiseDistance.flag) && !hasNoiseCluster)
    throw new UsageError('--noise-distance has a meaning only with --method noise.');
  return settings;
}
