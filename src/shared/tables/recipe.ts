import { dequal } from 'dequal';
import type { Note } from '../note';
import { settingsSchema } from '../settings/fit-schemas';
import { readingSchema, type Reading } from '../settings/reading';
import { z } from '../zod';
import { columnSpecSchema, having, type ColumnSpec } from './columns';
import { rulesOf } from './reading-rules';
import { tableModelSchema } from './saved-model';
import { lessonSchema, steeringStepSchema } from './steering';
import { prepares, reshapes, stepSchema, type FrameStep } from './steps';

export const tableRecipeSchema = z.object({
  kind: z.literal('table'),
  reading: readingSchema,
  steps: z.array(stepSchema),
  /** The features are clustered in this order. A column that is not listed is ignored. */
  columns: z.array(columnSpecSchema),
  settings: settingsSchema,
  /** With these, or a teaching column, the fit has a group for each name. */
  lessons: z.array(lessonSchema).default([]),
  steering: z.array(steeringStepSchema).default([]),
  /** With a saved model, the recipe applies it and fits nothing. */
  saved: tableModelSchema.nullable(),
});
export type TableRecipe = z.infer<typeof tableRecipeSchema>;

/** What decides which lines are rows. A decimal mark or an encoding does not. */
const rowsOf = ({ layout, includeHidden, ...rest }: Reading): unknown[] | null =>
  layout && [
    layout.sheet,
    layout.separator,
    layout.firstLine,
    layout.lastLine,
    includeHidden,
    rulesOf(rest).readsAsShown,
  ];

const haveSameLines = ({ reading: a }: TableRecipe, { reading: b }: TableRecipe): boolean =>
  a.layout && b.layout ? dequal(rowsOf(a), rowsOf(b)) : dequal(a, b);

/** What decides which rows have which identities. A key's values, and so its rows, change when it is recoded. */
function identitiesOf({ steps }: TableRecipe): unknown[] {
  const keys = steps.flatMap((step) => ('key' in step ? [step.key] : []));
  const turning = steps.findLastIndex(({ kind }) => kind === 'transpose');
  return steps.flatMap((step, at): unknown[] => {
    // Turned rows are counted among the columns that were turned.
    if (step.kind === 'transpose') return [[step.kind, step.key, step.without]];
    if (step.kind === 'average') return at < turning ? [step.sets] : [];
    if (step.kind === 'recode') return keys.includes(step.column) ? [step] : [];
    return 'key' in step ? [step.key] : [];
  });
}

/** Whether the rows are the same kind of thing under both recipes. */
export const haveSameKeys = (a: TableRecipe, b: TableRecipe): boolean => dequal(identitiesOf(a), identitiesOf(b));

/** Whether a row's identity means the same row under both recipes, though one of them may have filtered it out. */
export const haveSameIds = (a: TableRecipe, b: TableRecipe): boolean => haveSameLines(a, b) && haveSameKeys(a, b);

/** The steps up to the last that drops rows. Before a reshaping, leaving rows out may drop a key. */
function droppingSteps({ steps }: TableRecipe): FrameStep[] {
  const reshaping = steps.findLastIndex(reshapes);
  const drops = ({ kind }: FrameStep, at: number): boolean =>
    kind === 'where' || kind === 'straight' || (kind === 'leaveOut' && at < reshaping);
  return steps.slice(0, steps.findLastIndex(drops) + 1).filter((step, at) => prepares(step) || at < reshaping);
}

/** Whether a row's number means the same row under both recipes. */
export const haveSameRows = (a: TableRecipe, b: TableRecipe): boolean =>
  haveSameIds(a, b) && dequal(droppingSteps(a), droppingSteps(b));

/** Rows are left out right where they get their identities: by the first step for the file's own, or else after the last reshaping. */
export const shownRowsStep = ({ steps }: TableRecipe): number => steps.findLastIndex(reshapes) + 1;

/** `at` is 0 for the file's rows, or `shownRowsStep`. */
export function leftOutIds({ steps }: TableRecipe, at = 0): number[] {
  const step = steps.at(at);
  return step?.kind === 'leaveOut' ? step.ids : [];
}

/** With these rows left out there, and no others. */
export function withLeftOut(recipe: TableRecipe, rows: number[], at = 0): TableRecipe {
  const ids = [...new Set(rows)].sort((a, b) => a - b);
  const own: FrameStep[] = ids.length > 0 ? [{ kind: 'leaveOut', ids }] : [];
  return { ...recipe, steps: recipe.steps.toSpliced(at, Number(recipe.steps.at(at)?.kind === 'leaveOut'), ...own) };
}

/** With more of the rows that are shown left out. */
export function leavingOut(recipe: TableRecipe, ids: Iterable<number>): TableRecipe {
  const at = shownRowsStep(recipe);
  return withLeftOut(recipe, [...leftOutIds(recipe, at), ...ids], at);
}

export const withNoneLeftOut = (recipe: TableRecipe): TableRecipe => ({
  ...recipe,
  steps: recipe.steps.filter(prepares),
});

/** Starting centres have a value for each feature, so they end when the features change. */
export function withColumns(recipe: TableRecipe, columns: ColumnSpec[]): TableRecipe {
  const features = (specs: ColumnSpec[]) =>
    having(specs, 'feature').map(({ place, type, levels }) => [place, type, levels]);
  return dequal(features(columns), features(recipe.columns))
    ? { ...recipe, columns }
    : { ...recipe, columns, settings: { ...recipe.settings, centers: null } };
}

/** A recipe under another reading, with a note of each choice that could not be kept. */
export interface Reread {
  recipe: TableRecipe;
  notes: Note[];
}
