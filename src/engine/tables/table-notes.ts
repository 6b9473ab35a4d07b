import { range } from '@core/arrays';
import type { Prepared } from '@core/data/prepare';
import { counted, listed, shortened } from '@shared/wording/format';
import { fact, warning } from '@shared/wording/notes';
import type { TableRecipe } from '@shared/recipe';
import type { Note } from '@shared/result';
import type { Table } from './reading/read-table';
import { suggestRoles } from './roles';

function cellNotes(table: Table, k: number): Note[] {
  const { name, unreadable, zeroDashes } = table.columns[k];
  const examples = unreadable.rows.map(
    (row) => `"${shortened(String(table.source.at(row).cells[k]), 30)}" on ${table.source.place(row)}`,
  );
  const lead = unreadable.count > examples.length ? 'among them ' : '';
  return [
    ...(unreadable.count
      ? [
          warning(
            'unreadable-cells',
            `In "${name}", ${counted(unreadable.count, 'cell')} could not be read as a number and counted as missing: ${lead}${listed(examples)}.`,
          ),
        ]
      : []),
    ...(zeroDashes
      ? [
          fact(
            'dashes-as-zero',
            `In "${name}", a dash among the amounts was read as 0, as Excel means it (${counted(zeroDashes, 'cell')}).`,
          ),
        ]
      : []),
  ];
}

function leftOutNote(table: Table, { roles, saved }: TableRecipe): Note[] {
  const suggested = suggestRoles(table);
  const features = new Set([...roles.features, roles.weight]);
  const leftOut = range(table.columns.length).filter((k) => !features.has(k));
  const reason = (k: number): string =>
    !suggested.roles.features.includes(k) ? suggested.reasons[k] : saved ? 'the model does not use it' : 'by choice';
  return leftOut.length
    ? [
        fact(
          'columns-left-out',
          `Not clustered: ${listed(
            leftOut.map((k) => `"${table.columns[k].name}" (${reason(k)})`),
            20,
          )}.`,
        ),
      ]
    : [];
}

function rowNotes(table: Table, { settings }: TableRecipe, { skippedRows, partialRows, missing }: Prepared): Note[] {
  const skipped = skippedRows - table.totalRows.length;
  const rule =
    settings.method === 'gk' ? 'Gustafson-Kessel needs complete rows' : 'rows with missing values are dropped';
  return [
    ...table.totalRows.map((row) => fact('total-row', `The total on ${table.source.place(row)} was left out.`)),
    ...(skipped
      ? [
          fact(
            'rows-left-out',
            `${counted(skipped, 'row')} got no cluster, ${missing === 'drop' ? `because ${rule}` : 'having no values in the clustered columns'}.`,
          ),
        ]
      : []),
    ...(partialRows
      ? [
          fact(
            'missing-values',
            `${counted(partialRows, 'row')} with missing values ${partialRows > 1 ? 'were' : 'was'} clustered on the columns present.`,
          ),
        ]
      : []),
  ];
}

/** What was left out, missing or read in a particular way. */
export const tableNotes = (table: Table, recipe: TableRecipe, data: Prepared): Note[] => [
  ...recipe.roles.features.flatMap((k) => cellNotes(table, k)),
  ...rowNotes(table, recipe, data),
  ...leftOutNote(table, recipe),
];
