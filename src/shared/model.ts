// The schemas of what the core fits.
import { MAX_CLUSTERS } from '@core/data/prepare';
import type { Encoding } from '@core/encoding/encoding';
import { labelCount, type Model } from '@core/model';
import { DISTANCES, MISSING_RULES } from '@core/settings';
import { resolvedSettingsSchema } from './settings/fit';
import { z } from './zod';

function isConsistent({ scaling, centers, shapes }: Model): boolean {
  const columns = scaling.offsets.length;
  const isShape = (shape: number[]): boolean =>
    shape.length === columns ** 2 && shape.every((value, at) => value !== 0 || at % (columns + 1) !== 0);
  return (
    [scaling.spreads, ...centers].every((row) => row.length === columns) &&
    (!shapes || (shapes.length === centers.length && shapes.every(isShape)))
  );
}

export const modelSchema: z.ZodType<Model> = z
  .object({
    distance: z.enum(DISTANCES),
    fuzziness: z.number().gt(1),
    missing: z.enum(MISSING_RULES),
    scaling: z.object({
      offsets: z.array(z.number()).min(1),
      spreads: z.array(z.number().positive()),
      unit: z.number().positive(),
    }),
    centers: z.array(z.array(z.number())).min(1).max(MAX_CLUSTERS),
    shapes: z.array(z.array(z.number())).nullable(),
    noiseDistance: z.number().positive().nullable(),
    reach: z.number().min(0),
  })
  .refine(isConsistent, 'its centres, scaling and shapes differ in size');

export const encodingSchema: z.ZodType<Encoding> = z.object({
  features: z.array(
    z.discriminatedUnion('kind', [
      z.object({ name: z.string(), kind: z.literal('amount') }),
      z.object({ name: z.string(), kind: z.literal('category'), levels: z.array(z.string()) }),
    ]),
  ),
});

/** What a result and a saved model both hold. */
export const fittedShape = {
  /** The features of a table, or the channels of an image. */
  columns: z.array(z.string()),
  /** One for each cluster, then one for the noise cluster. */
  names: z.array(z.string()),
  settings: resolvedSettingsSchema,
  model: modelSchema,
};

export const MODEL_FORMAT = 'sfumato-model';
export const FORMAT_VERSION = 2;

export const savedModelShape = { format: z.literal(MODEL_FORMAT), version: z.literal(FORMAT_VERSION), ...fittedShape };

export const MISMATCH = 'its names or columns do not match its centres';

export const hasSize = ({ model, names }: { model: Model; names: string[] }, dimensions: number): boolean =>
  dimensions === model.scaling.offsets.length && names.length === labelCount(model);
