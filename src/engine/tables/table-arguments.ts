import { READING_SETTINGS } from '@shared/settings/reading';
import { repeatingArguments, type Argument } from '@shared/settings/setting';
import { specArguments } from '@shared/tables/column-flags';
import type { TableRecipe } from '@shared/tables/recipe';
import type { Table } from './reading/read-table';
import { suggestColumns } from './roles';

/** The flags with which a command reads the table as this recipe does. */
export const tableArguments = (table: Table, { reading, columns, saved }: TableRecipe): Argument[] => [
  ...repeatingArguments(READING_SETTINGS, reading),
  ...specArguments(columns, suggestColumns(table).specs, table.columns, saved?.readAs ?? null),
];
