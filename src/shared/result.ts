import { sum } from '@core/arrays';
import { INDICES } from '@core/measures/validity';
import { SCALES } from '@core/settings';
import { recipeSchema } from './recipe';
import {
  imageSpaceSchema,
  MODEL_FORMAT,
  MODEL_VERSION,
  modelSchema,
  namesAndColumnsFit,
  type SavedModel,
} from './saved-model';
import { resolvedSettingsSchema, settingsFields } from './settings/fit';
import { z } from './zod';

/** Data in huge units can carry J past the largest float, which JSON writes as null. */
const objective = z.preprocess((value) => value ?? Infinity, z.union([z.number(), z.literal(Infinity)]));
const numbers = z.array(z.number());
const validitySchema = z.record(z.enum(INDICES), z.number().nullable());

const noteSchema = z.object({
  code: z.string(),
  /** A choice explains a setting, a fact tells what was done, and a warning casts doubt on the result. */
  kind: z.enum(['choice', 'fact', 'warning']),
  message: z.string(),
  fix: z.object({ label: z.string(), settings: settingsFields.partial() }).optional(),
});
export type Note = z.infer<typeof noteSchema>;

const sweepSchema = z.object({
  scale: z.enum(SCALES),
  fuzziness: z.number(),
  rows: z
    .array(
      z.object({ clusters: z.int(), objective, validity: validitySchema, merit: z.number(), collapsed: z.boolean() }),
    )
    .min(1),
  suggested: z.int(),
  hasBonus: z.boolean(),
  isSampled: z.boolean(),
});

/** One immutable value, which the screen, the terminal and every export read. Groups are the clusters, then noise. */
export const resultSchema = z
  .object({
    id: z.string(),
    recipe: recipeSchema,
    settings: resolvedSettingsSchema,
    model: modelSchema,
    columns: z.array(z.string()),
    /** One for each group. */
    names: z.array(z.string()),
    /** For an image, pixels. */
    rows: z.object({ read: z.int(), used: z.int() }),
    sizes: numbers,
    fuzzySizes: numbers,
    between: z.number(),
    objective,
    performanceIndex: z.number(),
    history: z.array(objective),
    iterations: z.int(),
    converged: z.boolean(),
    validity: validitySchema,
    silhouette: z.array(z.object({ mean: z.number(), widths: numbers })),
    overlap: z.array(numbers),
    isSampled: z.boolean(),
    notes: z.array(noteSchema),
    sweep: sweepSchema.nullable(),
    stability: z.object({ resamples: z.int(), jaccard: numbers }).nullable(),
    /** For an applied model: the rows beyond its reach. */
    far: z.number().nullable(),
    /** `table` has a row for each group and a column for each class. */
    knownClass: z
      .object({ column: z.string(), classes: z.array(z.string()), table: z.array(numbers), ari: z.number() })
      .nullable(),
    /** `levels` is sRGB from 0 to 255, or the grey level. */
    image: z
      .object({
        space: imageSpaceSchema,
        palette: z.array(z.object({ levels: numbers, hex: z.string().regex(/^#[0-9a-f]{6}$/), lab: numbers })),
      })
      .nullable(),
  })
  .refine(namesAndColumnsFit, 'its names or columns do not match its centres')
  .refine(
    ({ recipe, image, model, names, sizes, fuzzySizes, columns }) =>
      [sizes, fuzzySizes].every(({ length }) => length === names.length) &&
      (recipe.kind === 'image'
        ? image?.palette.length === model.centers.length
        : !image && recipe.roles.features.length === columns.length),
    'a run does not match its own clusters',
  );

export type Result = z.infer<typeof resultSchema>;

export const usualNames = (clusters: number, hasNoise: boolean): string[] => [
  ...Array.from({ length: clusters }, (_, j) => `Cluster ${j + 1}`),
  ...(hasNoise ? ['Outliers'] : []),
];

export const hasNoise = ({ model }: Result): boolean => model.noiseDistance !== null;

export const isRenamed = (result: Result): boolean =>
  usualNames(result.model.centers.length, hasNoise(result)).some((name, j) => name !== result.names[j]);

export const unitOf = ({ recipe }: Pick<Result, 'recipe'>): string => (recipe.kind === 'image' ? 'pixel' : 'row');

export const sharesOf = ({ sizes }: Result): number[] => {
  const total = sum(sizes);
  return sizes.map((size) => size / total);
};

export const savedModelOf = ({ recipe, image, columns, names, settings, model }: Result): SavedModel => ({
  format: MODEL_FORMAT,
  version: MODEL_VERSION,
  image: image && { space: image.space, smooth: recipe.kind === 'image' && recipe.smooth },
  columns,
  names,
  // Starting centres are often rows of the data, which a model should not give away.
  settings: { ...settings, centers: null },
  model,
});
