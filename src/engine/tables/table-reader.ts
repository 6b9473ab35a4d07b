import type { Variable } from '@core/encoding/encoding';
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { DEFAULT_SETTINGS } from '@shared/settings/fit';
import type { Reading } from '@shared/settings/reading';
import { having, placeOf, type ColumnSpec } from '@shared/tables/columns';
import type { TableRecipe } from '@shared/tables/recipe';
import type { TableResult } from '@shared/tables/result';
import { fact } from '@shared/note';
import { listed } from '@shared/wording/format';
import type { Work } from '@shared/work';
import { kindOf } from '../files/kind';
import type { SourceFile } from '../files/source-file';
import { remember } from '../remember';
import { agreementWith, classesOf } from './known-class';
import { readTable, type Table } from './reading/read-table';
import { textGrid } from './reading/text-grid';
import { openBook } from './reading/workbook/book';
import { sheetGrid } from './reading/workbook/sheet-grid';
import { MAX_CLASSES, suggestColumns } from './roles';
import { noFeatures, variableOf, weightsOf } from './variables';

/**
 * A table's file, as rows and columns. Reading runs under the reader's own job, since other calls may be waiting for
 * it when one is cancelled.
 */
export class TableReader {
  constructor(
    private readonly job: Job,
    private readonly file: SourceFile,
  ) {}

  readonly table = remember(
    1,
    (reading: Reading) => reading,
    async (reading) => {
      const { bytes } = this.file;
      const grid = kindOf(bytes) === 'workbook' ? sheetGrid(openBook(bytes), reading.sheet) : textGrid(bytes, reading);
      const table = await readTable(this.job, grid, reading);
      if (table.columns.some(({ kind }) => kind === 'number' || kind === 'unclear')) return table;
      const names = listed(table.columns.map(({ name }) => `"${name.slice(0, 40)}"`));
      throw new InputError('no-numbers', `The table has no numeric column to cluster. It was read as having ${names}.`);
    },
  );

  private readonly classes = remember(
    1,
    (reading: Reading, k: number) => [reading, k],
    async (reading, k) => classesOf(this.job, await this.table(reading), k),
  );

  /** A column of numbers or of levels, with a value for every row of the table. */
  async variable(recipe: TableRecipe, spec: ColumnSpec): Promise<Variable> {
    return variableOf(this.job, await this.tableFor(recipe), spec);
  }

  /** What a fit needs: the features in their order, and each row's weight. */
  async features(recipe: TableRecipe): Promise<{ variables: Variable[]; weights: Float64Array }> {
    const table = await this.tableFor(recipe);
    const variables: Variable[] = [];
    for (const spec of having(recipe.columns, 'feature')) variables.push(await variableOf(this.job, table, spec));
    if (variables.length === 0) throw noFeatures(table);
    return { variables, weights: weightsOf(table, placeOf(recipe.columns, 'weight'), variables) };
  }

  async firstRecipe(reading: Reading): Promise<TableRecipe> {
    const { specs } = suggestColumns(await this.table(reading));
    return { kind: 'table', reading, columns: specs, settings: DEFAULT_SETTINGS, saved: null };
  }

  /** The result, compared with the known class if its recipe names one. */
  async withKnownClass(
    result: TableResult,
    labels: () => Promise<Uint16Array>,
    weights: Float64Array,
  ): Promise<TableResult> {
    const { reading, columns } = result.recipe;
    const place = placeOf(columns, 'knownClass');
    if (place === null) return result;
    const { name } = (await this.table(reading)).columns[place];
    const classes = await this.classes(reading, place);
    if (classes)
      return { ...result, knownClass: agreementWith(name, classes, await labels(), result.names.length, weights) };
    const message = `"${name}" is not compared with the clusters: a known class needs 1 to ${MAX_CLASSES} values.`;
    return { ...result, notes: [...result.notes, fact('no-classes', message)] };
  }

  /** The file without the sheets and cells that this work does not read. */
  trimmed(_job: Job, _work: Work): Promise<Uint8Array> {
    return Promise.resolve(this.file.bytes);
  }

  private async tableFor({ reading, columns }: TableRecipe): Promise<Table> {
    const table = await this.table(reading);
    if (columns.every(({ place }) => place < table.columns.length)) return table;
    throw new InputError('no-column', 'A chosen column is not in the table. Choose the columns again.');
  }
}
