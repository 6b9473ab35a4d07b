import type { Assignment } from '@core/assignment';
import { prepare, type Prepared } from '@core/data/prepare';
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { assignmentOf, farRows } from '@core/model';
import { DEFAULT_SETTINGS, missingRuleOf, type MissingRule } from '@core/settings';
import { listed } from '@shared/wording/format';
import { fact } from '@shared/wording/notes';
import type { Reading, Recipe, TableRecipe } from '@shared/recipe';
import type { Result } from '@shared/result';
import type { SavedModel } from '@shared/saved-model';
import type { SourceFile } from '../files/project-file';
import { remember } from '../remember';
import { applySaved, solve } from '../solve';
import { agreementWith, classesOf } from './known-class';
import { readTable, type Table } from './reading/read-table';
import { textGrid } from './reading/text-grid';
import { openBook } from './reading/workbook/book';
import { sheetGrid } from './reading/workbook/sheet-grid';
import { MAX_CLASSES, requireColumns, suggestRoles } from './roles';
import { tableNotes } from './table-notes';
import { pointsOf } from './table-points';

/** A result joined to the rows that it came from. */
export interface Analysis {
  job: Job;
  result: Result;
  recipe: TableRecipe;
  table: Table;
  data: Prepared;
  assignment: Assignment;
  /** Only for an applied model. */
  far: Uint8Array | null;
}

const missingRule = ({ saved, settings }: TableRecipe): MissingRule => saved?.model.missing ?? missingRuleOf(settings);

function asTable(recipe: Recipe): TableRecipe {
  if (recipe.kind !== 'table')
    throw new InputError('wrong-kind', 'These settings are for an image, and the file is a table.');
  return recipe;
}

/**
 * An open table file. It holds no results, only what is costly to work out again. That work runs under the
 * source's own job, since other calls may be waiting for it when one is cancelled.
 */
export class TableSource {
  readonly kind = 'table';

  constructor(
    private readonly job: Job,
    readonly file: SourceFile,
    private readonly isWorkbook: boolean,
  ) {}

  readonly table = remember(
    1,
    (reading: Reading) => reading,
    async (reading) => {
      const grid = this.isWorkbook
        ? sheetGrid(openBook(this.file.bytes), reading.sheet)
        : textGrid(this.file.bytes, reading);
      const table = await readTable(this.job, grid, reading);
      if (table.columns.some(({ kind }) => kind === 'number' || kind === 'unclear')) return table;
      const names = listed(table.columns.map(({ name }) => `"${name.slice(0, 40)}"`));
      throw new InputError('no-numbers', `The table has no numeric column to cluster. It was read as having ${names}.`);
    },
  );

  private readonly prepared = remember(
    1,
    (recipe: TableRecipe) => [recipe.reading, recipe.roles.features, recipe.roles.weight, missingRule(recipe)],
    async (recipe) => prepare(pointsOf(await this.table(recipe.reading), recipe.roles), missingRule(recipe)),
  );

  private readonly classes = remember(
    1,
    (reading: Reading, k: number) => [reading, k],
    async (reading, k) => classesOf(this.job, await this.table(reading), k),
  );

  private readonly assigned = remember(
    2,
    (result: Result) => result.id,
    async ({ recipe, model }) => {
      const { points } = await this.data(recipe);
      return {
        assignment: await assignmentOf(this.job, model, points),
        far: recipe.saved && (await farRows(this.job, model, points)),
      };
    },
  );

  data(recipe: Recipe): Promise<Prepared> {
    return this.prepared(asTable(recipe));
  }

  async analyse(result: Result): Promise<Analysis> {
    const recipe = asTable(result.recipe);
    return {
      job: this.job,
      result,
      recipe,
      table: await this.table(recipe.reading),
      data: await this.data(recipe),
      ...(await this.assigned(result)),
    };
  }

  async firstRecipe(reading: Reading): Promise<TableRecipe> {
    return {
      kind: 'table',
      reading,
      roles: suggestRoles(await this.table(reading)).roles,
      settings: DEFAULT_SETTINGS,
      saved: null,
    };
  }

  /** The recipe that applies a model, with its columns matched by name. */
  async withModel(current: Recipe, saved: SavedModel): Promise<TableRecipe> {
    if (saved.image)
      throw new InputError('wrong-kind', 'This model was fitted to an image, so it cannot be applied to a table.');
    const recipe = asTable(current);
    const features = requireColumns(await this.table(recipe.reading), saved.columns);
    return { ...recipe, saved, roles: { ...recipe.roles, features, weight: null } };
  }

  async fit(job: Job, asked: Recipe): Promise<Result> {
    const recipe = asTable(asked);
    const { roles, saved, reading } = recipe;
    const [table, data] = [await this.table(reading), await this.data(recipe)];
    const solution = saved ? await applySaved(job, data, saved, 'row') : await solve(job, data, recipe.settings);
    const result: Result = {
      ...solution,
      recipe,
      columns: roles.features.map((k) => table.columns[k].name),
      rows: { read: table.rows, used: table.rows - data.skippedRows },
      notes: [...solution.notes, ...tableNotes(table, recipe, data)],
      knownClass: null,
      image: null,
    };
    if (roles.knownClass === null) return result;
    const { name } = table.columns[roles.knownClass];
    const classes = await this.classes(reading, roles.knownClass);
    if (!classes)
      return {
        ...result,
        notes: [
          ...result.notes,
          fact(
            'no-classes',
            `"${name}" is not compared with the clusters: a known class needs 1 to ${MAX_CLASSES} values.`,
          ),
        ],
      };
    const { labels } = (await this.assigned(result)).assignment;
    return { ...result, knownClass: agreementWith(name, classes, labels, result.names.length, data.points.weights) };
  }
}
