// A recipe is everything that the user asked for. With the source file, it decides the result.
import { DEFAULT_SETTINGS, type Settings } from '@core/settings';
import { COLOR_SPACES, savedModelSchema } from './saved-model';
import { oneOf, settingsSchema } from './settings/fit';
import { z } from './zod';

export const SEPARATORS = ['comma', 'semicolon', 'tab', 'pipe', 'spaces', 'none'] as const;
const DECIMALS = ['point', 'comma'] as const;
export const ENCODINGS = [
  'utf-8',
  'utf-16le',
  'utf-16be',
  'windows-1252',
  'windows-1250',
  'windows-1251',
  'macintosh',
  'shift_jis',
  'gbk',
  'euc-kr',
] as const;

export type Separator = (typeof SEPARATORS)[number];
export type Decimal = (typeof DECIMALS)[number];
export type Encoding = (typeof ENCODINGS)[number];

export const readingSchema = z.object({
  sheet: z.string().nullable(),
  encoding: oneOf('The encoding', ['auto', ...ENCODINGS]),
  separator: oneOf('The separator', ['auto', ...SEPARATORS]),
  decimal: oneOf('The decimal mark', ['auto', ...DECIMALS]),
  /** The line that holds the column names, or 0 for none. */
  headerRow: z.custom<number | 'auto'>(
    (line) => line === 'auto' || (Number.isInteger(line) && Number(line) >= 0),
    'The header row must be auto, a line number, or 0 for none.',
  ),
});
export type Reading = z.infer<typeof readingSchema>;

export const AUTO_READING: Reading = {
  sheet: null,
  encoding: 'auto',
  separator: 'auto',
  decimal: 'auto',
  headerRow: 'auto',
};

const column = z.int().min(0);

/** Columns by their place in the table. */
const rolesSchema = z.object({
  features: z.array(column),
  rowName: column.nullable(),
  knownClass: column.nullable(),
  weight: column.nullable(),
});
export type Roles = z.infer<typeof rolesSchema>;

/** With a saved model, the recipe applies it and fits nothing. */
const common = { settings: settingsSchema, saved: savedModelSchema.nullable() };

const tableRecipeSchema = z.object({ kind: z.literal('table'), reading: readingSchema, roles: rolesSchema, ...common });
export const imageRecipeSchema = z.object({
  kind: z.literal('image'),
  colorSpace: oneOf('The colour space', COLOR_SPACES),
  smooth: z.boolean(),
  ...common,
});
export const recipeSchema = z.discriminatedUnion('kind', [tableRecipeSchema, imageRecipeSchema]);

export type TableRecipe = z.infer<typeof tableRecipeSchema>;
export type ImageRecipe = z.infer<typeof imageRecipeSchema>;
export type Recipe = TableRecipe | ImageRecipe;

/** Equal for two recipes that give the file the same rows. */
export const readingKey = (recipe: Recipe): string => JSON.stringify(recipe.kind === 'table' && recipe.reading);

export const IMAGE_SETTINGS: Settings = { ...DEFAULT_SETTINGS, clusters: 5, scale: 'none' };

export const IMAGE_RECIPE: ImageRecipe = {
  kind: 'image',
  colorSpace: 'lab',
  smooth: false,
  settings: IMAGE_SETTINGS,
  saved: null,
};
