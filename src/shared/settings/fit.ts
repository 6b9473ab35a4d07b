// The one schema for the form, the IPC, the command line and saved files.
import { MAX_CLUSTERS } from '@core/data/prepare';
import { DISTANCES, METHODS, MISSING_RULES, SCALES, STARTS, STOP_RULES, type Settings } from '@core/settings';
import { listed } from '../wording/format';
import { z } from '../zod';

const refusing = (rule: string) => ({
  error: ({ input }: { input: unknown }) => `${rule}, not ${String(input) || 'nothing'}.`,
});

const isWhole = (value: unknown, least: number, most: number): boolean =>
  typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most;

const whole = (name: string, least: number, most: number) =>
  z.custom<number>(
    (value) => isWhole(value, least, most),
    refusing(`${name} must be a whole number from ${least} to ${most}`),
  );

const autoOr = (rule: string, accepts: (value: number) => boolean) =>
  z.custom<number | 'auto'>(
    (value) => value === 'auto' || (typeof value === 'number' && Number.isFinite(value) && accepts(value)),
    refusing(rule),
  );

export const oneOf = <const T extends readonly string[]>(name: string, choices: T) =>
  z.enum(choices, refusing(`${name} must be one of ${listed(choices, 9)}`));

export const settingsFields = z.object({
  clusters: autoOr(`The cluster count must be auto or a whole number from 1 to ${MAX_CLUSTERS}`, (c) =>
    isWhole(c, 1, MAX_CLUSTERS),
  ),
  minClusters: whole('The fewest clusters to try', 2, MAX_CLUSTERS),
  maxClusters: whole('The most clusters to try', 2, MAX_CLUSTERS),
  fuzziness: autoOr(
    'Memberships are not defined at a fuzziness of 1 or less. It must be auto or a number above 1',
    (m) => m > 1,
  ),
  scale: oneOf('The scaling', ['auto', ...SCALES]),
  distance: oneOf('The distance', DISTANCES),
  method: oneOf('The method', METHODS),
  noiseDistance: autoOr('The noise distance must be auto or a number above 0', (delta) => delta > 0),
  missing: oneOf('The rule for missing values', MISSING_RULES),
  init: oneOf('The start', STARTS),
  candidates: whole('The number of candidates', 1, 100),
  centers: z
    .array(z.array(z.number('Each starting centre needs a number for every feature.')))
    .min(1)
    .max(MAX_CLUSTERS, `There can be ${MAX_CLUSTERS} starting centres at most.`)
    .nullable(),
  restarts: whole('The number of starts', 1, 1000),
  seed: whole('The seed', 0, 2 ** 32 - 1),
  stop: oneOf('The stop rule', STOP_RULES),
  tolerance: autoOr('The tolerance must be auto or a number from 0 up', (tolerance) => tolerance >= 0),
  maxIterations: whole('The iteration limit', 1, 1_000_000),
});

/** Why these settings have no meaning together, or null if they have. */
export function conflictIn({ method, distance, clusters, minClusters, maxClusters, centers }: Settings): string | null {
  if (method === 'gk' && distance !== 'euclidean') {
    return 'Gustafson-Kessel learns a distance for each cluster, so it cannot use Manhattan or Chebyshev.';
  }
  if (minClusters > maxClusters)
    return `The fewest clusters to try (${minClusters}) cannot exceed the most (${maxClusters}).`;
  if (method === 'noise' && (centers?.length ?? (clusters === 'auto' ? maxClusters : clusters)) === MAX_CLUSTERS) {
    return `The noise cluster counts as one, which leaves room for ${MAX_CLUSTERS - 1} others.`;
  }
  return null;
}

export const settingsSchema: z.ZodType<Settings> = settingsFields.superRefine((settings, context) => {
  const conflict = conflictIn(settings);
  if (conflict) context.addIssue(conflict);
});

export const resolvedSettingsSchema = settingsFields.extend({
  clusters: whole('The cluster count', 1, MAX_CLUSTERS),
  fuzziness: z.number().gt(1),
  scale: z.enum(SCALES),
  tolerance: z.number().min(0),
});

/** The first thing wrong with a value, as a sentence, or null. */
export const problemWith = (schema: z.ZodType, value: unknown): string | null =>
  schema.safeParse(value).error?.issues[0].message ?? null;
