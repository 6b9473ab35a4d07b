import { MAX_CLUSTERS } from '@core/data/prepare';
import { labelCount, type Model } from '@core/model';
import { DISTANCES, MISSING_RULES } from '@core/settings';
import { resolvedSettingsSchema } from './settings/fit';
import { z } from './zod';

export const COLOR_SPACES = ['lab', 'oklab', 'rgb'] as const;
/** A grey image is clustered by its levels, whatever space is asked for. */
export const imageSpaceSchema = z.enum([...COLOR_SPACES, 'grey8', 'grey16']);
export type ImageSpace = z.infer<typeof imageSpaceSchema>;

export const isGreySpace = (space: ImageSpace): boolean => space === 'grey8' || space === 'grey16';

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

export const namesAndColumnsFit = ({
  model,
  columns,
  names,
}: {
  model: Model;
  columns: string[];
  names: string[];
}): boolean => columns.length === model.scaling.offsets.length && names.length === labelCount(model);

export const MODEL_FORMAT = 'sfumato-model';
export const MODEL_VERSION = 1;

export const savedModelSchema = z
  .object({
    format: z.literal(MODEL_FORMAT),
    version: z.literal(MODEL_VERSION),
    image: z.object({ space: imageSpaceSchema, smooth: z.boolean() }).nullable(),
    columns: z.array(z.string()),
    names: z.array(z.string()),
    settings: resolvedSettingsSchema,
    model: modelSchema,
  })
  .refine(namesAndColumnsFit, 'its names or columns do not match its centres')
  .refine(
    ({ image, columns }) => !image || columns.length === (isGreySpace(image.space) ? 1 : 3),
    'its columns do not match its colour space',
  );

export type SavedModel = z.infer<typeof savedModelSchema>;
