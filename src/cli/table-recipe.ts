// The flags that say how a table is read, and which columns have which role.
import { dequal } from 'dequal';
import Papa from 'papaparse';
import { requireColumns } from '@engine/tables/roles';
import type { TableReader } from '@engine/tables/table-reader';
import { AUTO_READING, READING_SETTINGS, type Reading } from '@shared/settings/reading';
import type { Flag } from '@shared/settings/setting';
import { FEATURES_FLAG, LABEL_FLAG, WEIGHT_FLAG } from '@shared/tables/column-flags';
import { withRole } from '@shared/tables/columns';
import { withColumns, type TableRecipe } from '@shared/tables/recipe';
import { flagsOf, UsageError, withGiven, type Given } from './flags';

/** For fitting and for applying a model alike. */
export const READING_FLAGS: Flag[] = [WEIGHT_FLAG, LABEL_FLAG, ...flagsOf(READING_SETTINGS, AUTO_READING)];

/** Only for fitting, since a model fixes its features. */
export const FEATURE_FLAGS: Flag[] = [FEATURES_FLAG];

/** The flag that mends a fault, by the fault's code, where the message names only the setting. */
export const READING_HINTS: Partial<Record<string, string>> = {
  'unclear-decimal': 'Use --decimal point or --decimal comma.',
  'no-features': 'Use --columns.',
};

export const readingFrom = (given: Given, base = AUTO_READING): Reading => withGiven(READING_SETTINGS, base, given);

/** A name that holds a comma is quoted, as in a CSV. */
function namesFrom(list: string): string[] {
  const names = Papa.parse<string[]>(list, { delimiter: ',' })
    .data.flat()
    .map((name) => name.trim());
  if (names.length === 0 || new Set(names).size < names.length)
    throw new UsageError('--columns needs one or more names, each only once.');
  return names;
}

/** A project's recipe, or else the suggested one, with the roles that the flags name in place of its own. */
export async function tableRecipe(reader: TableReader, given: Given, stored: TableRecipe | null): Promise<TableRecipe> {
  const reading = readingFrom(given, stored?.reading);
  const recipe = stored && dequal(reading, stored.reading) ? stored : await reader.firstRecipe(reading);
  const table = await reader.table(reading);
  const [weight, label, features] = [WEIGHT_FLAG, LABEL_FLAG, FEATURES_FLAG].map((flag) => given.last(flag));
  let { columns } = recipe;
  if (weight !== undefined) columns = withRole(columns, 'weight', requireColumns(table, [weight]));
  if (label !== undefined) columns = withRole(columns, 'knownClass', requireColumns(table, [label]));
  if (features !== undefined) {
    const places = requireColumns(table, namesFrom(features));
    // A column that is named twice is clustered as well as compared with, or used as the weight.
    const named = columns.filter(
      ({ place, role }) =>
        places.includes(place) && ((role === 'weight' && weight) || (role === 'knownClass' && label)),
    );
    columns = [...withRole(columns, 'feature', places), ...named];
  }
  const settings = stored ? { ...stored.settings, ...(recipe !== stored && { centers: null }) } : recipe.settings;
  return withColumns({ ...recipe, settings, saved: features === undefined ? recipe.saved : null }, columns);
}
