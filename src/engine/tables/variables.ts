import type { Variable } from '@core/encoding/encoding';
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { having, type ColumnSpec } from '@shared/tables/columns';
import { listed } from '@shared/wording/format';
import { classesOf } from './known-class';
import type { Table } from './reading/read-table';
import { suggestColumns } from './roles';

export function numbersOf(table: Table, k: number): Float64Array {
  const { name, kind, values, unclearRow } = table.columns[k];
  if (values) return values;
  if (kind === 'empty') return new Float64Array(table.rows).fill(NaN);
  if (kind !== 'unclear')
    throw new InputError(
      'not-numeric',
      `"${name}" holds ${kind === 'date' ? 'dates' : 'text'}, and only numbers can be clustered or used as weights.`,
    );
  const example = String(table.source.at(unclearRow).cells[k]).trim();
  throw new InputError(
    'unclear-decimal',
    `In "${name}", ${example} on ${table.source.place(unclearRow)} could have a decimal mark or a thousands mark, and nothing in the file says which. Set the decimal mark to point or comma.`,
  );
}

export function weightsOf(table: Table, k: number | null, features: Variable[]): Float64Array {
  if (k === null) return new Float64Array(table.rows).fill(1);
  return numbersOf(table, k).map((weight, row) => {
    if (weight >= 0) return weight;
    // A note or a total under the table has no values to weigh.
    if (Number.isNaN(weight) && features.every(({ values }) => Number.isNaN(values[row]))) return 0;
    const fault = weight < 0 ? `negative (${weight})` : 'blank or not a number';
    throw new InputError(
      'bad-weight',
      `The weight in "${table.columns[k].name}" on ${table.source.place(row)} is ${fault}. Every weight must be 0 or more.`,
    );
  });
}

export function noFeatures(table: Table): InputError {
  const { specs, reasons } = suggestColumns(table);
  if (having(specs, 'feature').length > 0)
    return new InputError('no-features', 'No column is chosen. Make at least one a feature.');
  const passed = table.columns.flatMap(({ name, kind }, k) => (kind === 'number' ? [`"${name}" (${reasons[k]})`] : []));
  return new InputError(
    'no-features',
    `No numeric column looks like a measurement: ${listed(passed)}. Choose the columns to cluster yourself.`,
  );
}

/** A column's values, read as its spec says. */
export async function variableOf(job: Job, table: Table, { place, type }: ColumnSpec): Promise<Variable> {
  const { name } = table.columns[place];
  const classes =
    type === 'category' || type === 'flag' || type === 'scale' ? await classesOf(job, table, place) : null;
  return classes
    ? { name, values: Float64Array.from(classes.codes, (code) => code || NaN), levels: classes.names }
    : { name, values: numbersOf(table, place), levels: null };
}
