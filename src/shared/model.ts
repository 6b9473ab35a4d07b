// The schemas of what the core fits.
import { dequal } from 'dequal';
import type { SavedMixture } from '@core/mixture/saved';
import { widthOf } from '@core/features/view';
import { range, sum } from '@core/arrays';
import { MAX_CLUSTERS } from '@core/features/prepare';
import type { Encoding } from '@core/features/encoding';
import type { Model } from '@core/model';
import { DISTANCES, MISSING_RULES } from '@core/settings';
import { annotationSchema } from './annotation';
import { resolvedSettingsSchema } from './settings/fit-schemas';
import { z } from './zod';

/** A wide table's model has hundreds of thousands, which would be slow to parse one by one. */
const numbers = z.custom<number[]>((list) => Array.isArray(list) && list.every(Number.isFinite), 'expected numbers');
const positives = z.array(z.number().positive());
const place = z.int().min(0);
const logSchema = z.object({ shift: z.number(), least: z.number() }).refine(({ shift, least }) => least + shift > 0);
const measuredSchema = z.array(
  z.object({ dimension: place, log: logSchema.nullable(), mean: z.number(), spread: z.number().positive() }),
);

const mixtureSchema = z.object({
  view: z.object({
    measured: measuredSchema,
    axes: z.array(z.object({ direction: numbers, deviation: z.number().positive() })).nullable(),
    coded: z.array(z.object({ dimension: place, levels: z.int().min(1), values: numbers.nullable() })),
  }),
  isTilted: z.boolean(),
  shares: positives,
  centers: z.array(numbers),
  spreads: z.array(numbers),
  chances: z.array(positives),
  softness: z.number().min(1).optional(),
});

function isWholeMixture(
  { view, isTilted, shares, centers, spreads, chances }: SavedMixture,
  clusters: number,
  columns: number,
): boolean {
  const width = widthOf(view);
  const haveLength = (lists: unknown[][], wanted: number): boolean => lists.every(({ length }) => length === wanted);
  return (
    haveLength([shares, centers, chances], clusters) &&
    [1, clusters].includes(spreads.length) &&
    haveLength(centers, width) &&
    haveLength(spreads, isTilted ? width ** 2 : width) &&
    haveLength(chances, sum(view.coded.map(({ levels }) => levels))) &&
    haveLength(view.axes?.map(({ direction }) => direction) ?? [], view.measured.length) &&
    spreads.every((spread) => spread.every((value, at) => value > 0 || (isTilted && at % (width + 1) !== 0))) &&
    view.measured.every(({ dimension }) => dimension < columns) &&
    view.coded.every(({ dimension, levels, values }) =>
      values ? values.length === levels && dimension < columns : dimension + levels <= columns,
    )
  );
}

function isConsistent({ scaling, centers, shapes, mixture, envelope, fence }: Model): boolean {
  const columns = scaling.offsets.length;
  const isShape = (shape: number[]): boolean =>
    shape.length === columns ** 2 && shape.every((value, at) => value !== 0 || at % (columns + 1) !== 0);
  return (
    [mixture, envelope].every((own) => !own || isWholeMixture(own, centers.length, columns)) &&
    (fence?.columns ?? []).every(({ dimension }) => dimension < columns) &&
    [scaling.spreads, scaling.logs ?? scaling.offsets, ...centers].every((row) => row.length === columns) &&
    (!shapes || (shapes.length === centers.length && shapes.every(isShape)))
  );
}

/** Each plane is in one group, before every division and at the end. The outliers come last if the model can have any. */
function hasWholeGroups({ centers, groups, noiseDistance, fence, divisions = [], pins }: Model): boolean {
  let planes = centers.length + Number(noiseDistance !== null);
  let noise = noiseDistance === null ? [] : [centers.length];
  const areWhole = (parts: number[][]): boolean =>
    dequal(
      parts.flat().sort((a, b) => a - b),
      range(planes),
    );
  for (const { groups: parts, divided, model } of divisions) {
    if (!areWhole(parts) || divided >= parts.length || model.scaling.offsets.length !== centers[0].length) return false;
    planes = parts.length + model.groups.length - 1;
    noise = noise.map((plane) => parts.findIndex((part) => part.includes(plane)));
  }
  const outliers = noiseDistance !== null || fence ? [{ components: noise, isOutliers: true }] : [];
  const clusters = groups.slice(0, groups.length - outliers.length);
  return (
    dequal(groups.slice(clusters.length), outliers) &&
    areWhole(groups.map(({ components }) => components)) &&
    (!pins || pins.length === clusters.length) &&
    clusters.every(
      ({ components: { length }, center, isOutliers }, j) =>
        !isOutliers &&
        (center ? center.length === centers[0].length : length === 1 && divisions.length === 0) &&
        (length > 0 || pins?.[j] !== undefined),
    )
  );
}

const checked = (schema: z.ZodType<Model>): z.ZodType<Model> =>
  schema
    .refine(isConsistent, 'its centres, scaling and shapes differ in size')
    .refine(hasWholeGroups, 'its groups do not match its centres');

const undividedSchema = z.object({
  distance: z.enum(DISTANCES),
  fuzziness: z.number().gt(1),
  missing: z.enum(MISSING_RULES),
  scaling: z.object({
    logs: z.array(logSchema.nullable()).optional(),
    offsets: z.array(z.number()).min(1),
    spreads: z.array(z.number().positive()),
    unit: z.number().positive(),
  }),
  centers: z.array(z.array(z.number())).min(1).max(MAX_CLUSTERS),
  groups: z.array(
    z.object({ components: z.array(place), center: numbers.optional(), isOutliers: z.boolean().optional() }),
  ),
  shapes: z.array(z.array(z.number())).nullable(),
  noiseDistance: z.number().positive().nullable(),
  reach: z.number().min(0),
  mixture: mixtureSchema.optional(),
  envelope: mixtureSchema.optional(),
  mahalanobisReach: z.number().positive().optional(),
  fence: z.object({ columns: measuredSchema, radius: z.number().positive() }).optional(),
});

const divisionSchema = z.object({
  groups: z.array(z.array(place)),
  divided: place,
  isOfMembers: z.boolean().optional(),
  model: checked(undividedSchema),
});

export const modelSchema = checked(
  undividedSchema.extend({ divisions: z.array(divisionSchema).optional(), pins: z.array(numbers).optional() }),
);

const levels = z.array(z.string());

export const encodingSchema: z.ZodType<Encoding> = z.object({
  features: z.array(
    z.discriminatedUnion('kind', [
      z.object({ name: z.string(), kind: z.literal('amount'), log: logSchema.optional() }),
      z.object({ name: z.string(), kind: z.literal('scale'), levels }),
      z.object({ name: z.string(), kind: z.literal('flag'), levels: levels.length(2) }),
      z.object({ name: z.string(), kind: z.literal('category'), levels, pooled: levels.optional() }),
    ]),
  ),
  byShape: z.boolean().optional(),
  skipsFlat: z.boolean().optional(),
  leastValues: z.int().min(1).optional(),
});

/** What a result and a saved model both hold. */
export const fittedShape = {
  /** The features of a table, or the channels of an image. */
  columns: z.array(z.string()),
  /** One for each of the model's groups. */
  names: z.array(z.string()),
  /** One for each name, or none at all. */
  annotations: z.array(annotationSchema).default([]),
  settings: resolvedSettingsSchema,
  model: modelSchema,
};

export const MODEL_FORMAT = 'sfumato-model';
export const FORMAT_VERSION = 3;

export const savedModelShape = { format: z.literal(MODEL_FORMAT), version: z.literal(FORMAT_VERSION), ...fittedShape };

export const MISMATCH = 'its names or columns do not match its centres';

export const hasSize = ({ model, names }: { model: Model; names: string[] }, dimensions: number): boolean =>
  dimensions === model.scaling.offsets.length && names.length === model.groups.length;
