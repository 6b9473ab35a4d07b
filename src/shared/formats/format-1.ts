// Format 1 as it was released. This file is frozen, and imports nothing that may change.
import { z } from '../zod';

const numbers = z.array(z.number());
const matrix = z.array(numbers);
const texts = z.array(z.string());
const place = z.int().min(0);
const numberOrAuto = z.union([z.number(), z.literal('auto')]);
/** JSON writes a J past the largest float as null. */
const objective = z.number().nullable();
const validity = z.record(z.string(), z.number().nullable());
const space = z.enum(['lab', 'oklab', 'rgb', 'grey8', 'grey16']);
const distance = z.enum(['euclidean', 'manhattan', 'chebyshev']);
const missing = z.enum(['partial', 'drop']);

const settings = z.object({
  clusters: numberOrAuto,
  minClusters: z.int(),
  maxClusters: z.int(),
  fuzziness: numberOrAuto,
  scale: z.enum(['auto', 'none', 'z', 'range', 'robust']),
  distance,
  method: z.enum(['fcm', 'gk', 'noise']),
  noiseDistance: numberOrAuto,
  missing,
  init: z.enum(['kmeans++', 'farthest', 'random']),
  candidates: z.int(),
  centers: matrix.nullable(),
  restarts: z.int(),
  seed: z.int(),
  stop: z.enum(['memberships', 'centers']),
  tolerance: numberOrAuto,
  maxIterations: z.int(),
});

const fitted = z.object({
  columns: texts,
  names: texts,
  settings,
  model: z.object({
    distance,
    fuzziness: z.number(),
    missing,
    scaling: z.object({ offsets: numbers, spreads: numbers, unit: z.number() }),
    centers: matrix,
    shapes: matrix.nullable(),
    noiseDistance: z.number().nullable(),
    reach: z.number(),
  }),
});

export const savedModel1 = fitted.extend({
  format: z.literal('sfumato-model'),
  version: z.literal(1),
  image: z.object({ space, smooth: z.boolean() }).nullable(),
});

const tableRecipe = z.object({
  kind: z.literal('table'),
  reading: z.object({
    sheet: z.string().nullable(),
    encoding: z.string(),
    separator: z.enum(['auto', 'comma', 'semicolon', 'tab', 'pipe', 'spaces', 'none']),
    decimal: z.enum(['auto', 'point', 'comma']),
    headerRow: numberOrAuto,
  }),
  roles: z.object({
    features: z.array(place),
    rowName: place.nullable(),
    knownClass: place.nullable(),
    weight: place.nullable(),
  }),
  settings,
  saved: savedModel1.nullable(),
});

const imageRecipe = z.object({
  kind: z.literal('image'),
  colorSpace: z.enum(['lab', 'oklab', 'rgb']),
  smooth: z.boolean(),
  settings,
  saved: savedModel1.nullable(),
});

const recipe = z.discriminatedUnion('kind', [tableRecipe, imageRecipe]);

const result = fitted.extend({
  id: z.string(),
  recipe,
  rows: z.object({ read: z.int(), used: z.int() }),
  sizes: numbers,
  fuzzySizes: numbers,
  between: z.number(),
  objective,
  performanceIndex: z.number(),
  history: z.array(objective),
  iterations: z.int(),
  converged: z.boolean(),
  validity,
  silhouette: z.array(z.object({ mean: z.number(), widths: numbers })),
  overlap: matrix,
  isSampled: z.boolean(),
  notes: z.array(
    z.object({
      code: z.string(),
      kind: z.enum(['choice', 'fact', 'warning']),
      message: z.string(),
      fix: z.object({ label: z.string(), settings: settings.partial() }).optional(),
    }),
  ),
  sweep: z
    .object({
      scale: z.enum(['none', 'z', 'range', 'robust']),
      fuzziness: z.number(),
      rows: z.array(z.object({ clusters: z.int(), objective, validity, merit: z.number(), collapsed: z.boolean() })),
      suggested: z.int(),
      hasBonus: z.boolean(),
      isSampled: z.boolean(),
    })
    .nullable(),
  stability: z.object({ resamples: z.int(), jaccard: numbers }).nullable(),
  far: z.number().nullable(),
  knownClass: z.object({ column: z.string(), classes: texts, table: matrix, ari: z.number() }).nullable(),
  image: z.object({ space, palette: z.array(z.object({ levels: numbers, hex: z.string(), lab: numbers })) }).nullable(),
});

export const work1 = z.object({
  recipe,
  runs: z.array(result),
  shownId: z.string().nullable(),
  report: z.object({
    title: z.string(),
    notes: z.string(),
    sections: z.array(z.enum(['clusters', 'charts', 'doubtful', 'quality', 'omissions', 'methods'])),
    paper: z.enum(['A4', 'Letter']),
  }),
});

export type Fitted1 = z.infer<typeof fitted>;
export type SavedModel1 = z.infer<typeof savedModel1>;
export type TableRecipe1 = z.infer<typeof tableRecipe>;
export type ImageRecipe1 = z.infer<typeof imageRecipe>;
export type Result1 = z.infer<typeof result>;
export type Work1 = z.infer<typeof work1>;
