// Checks of a fit's settings taken together: as asked for, as a change, and as a model keeps them.
import { MAX_CLUSTERS } from '@core/features/prepare';
import { capabilitiesOf, METHODS, SCALES, TRANSFORMS, type Settings } from '@core/settings';
import { capitalised } from '../wording/format';
import { METHOD_NAMES } from '../wording/labels';
import { z } from '../zod';
import { whole } from './checks';
import { FIT_SETTINGS } from './fit';
import { changeSchemaOf, shapeOf } from './setting';

/** Why these settings have no meaning together, or null if they have. */
function conflictIn({ method, distance, clusters, minClusters, maxClusters, centers }: Settings): string | null {
  const { takesAnyDistance, hasNoiseCluster } = capabilitiesOf({ method });
  if (method !== 'auto' && !takesAnyDistance && distance !== 'euclidean') {
    return `${capitalised(METHOD_NAMES[method])} learns the shapes of its clusters, so it cannot use Manhattan or Chebyshev.`;
  }
  if (maxClusters !== 'auto' && minClusters > maxClusters)
    return `The fewest clusters to try (${minClusters}) cannot exceed the most (${maxClusters}).`;
  if (hasNoiseCluster && (centers?.length ?? (clusters === 'auto' ? maxClusters : clusters)) === MAX_CLUSTERS) {
    return `The noise cluster counts as one, which leaves room for ${MAX_CLUSTERS - 1} others.`;
  }
  return null;
}

const fields = z.object(shapeOf(FIT_SETTINGS));

export const settingsSchema: z.ZodType<Settings> = fields.superRefine((settings, context) => {
  const conflict = conflictIn(settings);
  if (conflict) context.addIssue(conflict);
});

export const settingsChangeSchema = changeSchemaOf(FIT_SETTINGS);

export const resolvedSettingsSchema = fields.extend({
  clusters: whole('The cluster count', 1, MAX_CLUSTERS),
  fuzziness: z.number().gt(1),
  method: z.enum(METHODS),
  scale: z.enum(SCALES),
  transform: z.enum(TRANSFORMS).default('none'),
  tolerance: z.number().min(0),
});
