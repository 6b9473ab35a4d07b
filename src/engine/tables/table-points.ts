import type { Points } from '@core/data/points';
import { InputError } from '@core/input-error';
import { listed } from '@shared/wording/format';
import type { Roles } from '@shared/recipe';
import type { Table } from './reading/read-table';
import { suggestRoles } from './roles';

function numbersOf(table: Table, k: number): Float64Array {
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

function weightsOf(table: Table, k: number, features: Float64Array[]): Float64Array {
  return numbersOf(table, k).map((weight, row) => {
    if (weight >= 0) return weight;
    // A note or a total under the table has no values to weigh.
    if (Number.isNaN(weight) && features.every((column) => Number.isNaN(column[row]))) return 0;
    const fault = weight < 0 ? `negative (${weight})` : 'blank or not a number';
    throw new InputError(
      'bad-weight',
      `The weight in "${table.columns[k].name}" on ${table.source.place(row)} is ${fault}. Every weight must be 0 or more.`,
    );
  });
}

function noFeatures(table: Table): InputError {
  const { roles, reasons } = suggestRoles(table);
  if (roles.features.length > 0)
    return new InputError('no-features', 'No column is chosen. Make at least one a feature.');
  const passed = table.columns.flatMap(({ name, kind }, k) => (kind === 'number' ? [`"${name}" (${reasons[k]})`] : []));
  return new InputError(
    'no-features',
    `No numeric column looks like a measurement: ${listed(passed)}. Choose the columns to cluster yourself.`,
  );
}

export function pointsOf(table: Table, { features, weight, rowName, knownClass }: Roles): Points {
  if ([...features, weight, rowName, knownClass].some((k) => k !== null && k >= table.columns.length)) {
    throw new InputError('no-column', 'A chosen column is not in the table. Choose the columns again.');
  }
  if (features.length === 0) throw noFeatures(table);
  const columns = features.map((k) => numbersOf(table, k));
  return {
    columns,
    weights: weight === null ? new Float64Array(table.rows).fill(1) : weightsOf(table, weight, columns),
  };
}
