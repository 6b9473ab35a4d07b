import { range } from '@core/arrays';
import type { Prepared } from '@core/data/prepare';
import { fact, warning, type Note } from '@shared/note';
import { having } from '@shared/tables/columns';
import type { TableRecipe } from '@shared/tables/recipe';
import { counted, listed, shortened } from '@shared/wording/format';
import type { Table } from './reading/read-table';
import { suggestColumns } from './roles';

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

function leftOutNote(table: Table, { columns, saved }: TableRecipe): Note[] {
  const suggested = suggestColumns(table);
  const features = new Set([...having(columns, 'feature'), ...having(columns, 'weight')].map(({ place }) => place));
  const leftOut = range(table.columns.length).filter((k) => !features.has(k));
  const reason = (k: number): string =>
    suggested.specs[k].role !== 'feature' ? suggested.reasons[k] : saved ? 'the model does not use it' : 'by choice';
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
  ...having(recipe.columns, 'feature').flatMap(({ place }) => cellNotes(table, place)),
  ...rowNotes(table, recipe, data),
  ...leftOutNote(table, recipe),
];
