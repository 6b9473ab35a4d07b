// A column's values, read as its spec says.
import { factsOf } from '@core/data/column-facts';
import type { Variable } from '@core/features/encoding';
import { InputError } from '@core/input-error';
import { having, MAX_LEVELS, type ColumnSpec } from '@shared/tables/columns';
import { listed, shortened } from '@shared/wording/format';
import { levelsOf } from './columns/levels';
import { withoutCodes } from './columns/missing-codes';
import type { Column } from './reading/column';
import { readMarked } from './reading/marked';
import type { Frame } from './frame';
import { suggestColumns } from './roles';

/** Beyond these, a range or its inverse cannot be worked out. */
const LARGEST = 1e300;
const SMALLEST = 1e-300;

/** Whether a column that was taken for words or times of day can be read as numbers, if the user says so. */
export const canBeNumbers = ({ numbers, words }: Column): boolean =>
  numbers !== null || 2 * words.filter((word) => Number.isFinite(readMarked(word)?.value)).length > words.length;

function markedNumbers({ source, rows, asides }: Frame, k: number): Float64Array {
  const values = new Float64Array(rows).map((_, row) => {
    const marked = readMarked(String(source.at(row).cells[k]));
    return marked ? marked.value * (marked.mark === 'below' ? 0.5 : 1) : NaN;
  });
  for (const row of asides) values[row] = NaN;
  return values;
}

export function numbersOf(table: Frame, k: number): Float64Array {
  const { name, kind, numbers, unclearRow, marks } = table.columns[k];
  if (kind === 'empty') return new Float64Array(table.rows).fill(NaN);
  if (kind === 'mixed')
    throw new InputError(
      'mixed-units',
      `"${name}" mixes the units ${listed(marks.mixedUnits)}. Convert its values to one unit, or leave it out.`,
    );
  if (!numbers && canBeNumbers(table.columns[k])) return markedNumbers(table, k);
  if (!numbers || kind === 'date')
    throw new InputError(
      'not-numeric',
      `"${name}" holds ${kind === 'date' ? 'dates or times of day' : 'text'}, and no numbers to cluster or to use as weights.`,
    );
  if (kind !== 'unclear') return numbers;
  const example = String(table.source.at(unclearRow).cells[k]).trim();
  throw new InputError(
    'unclear-decimal',
    `In "${name}", ${example} on ${table.source.place(unclearRow)} could have a decimal mark or a thousands mark, and nothing in the file says which. Set the decimal mark to point or comma.`,
  );
}

function checkSize(name: string, values: Float64Array): void {
  const { min, max } = factsOf(values);
  const largest = Math.max(0, -min, max);
  if (largest < LARGEST && (largest === 0 || largest >= SMALLEST)) return;
  throw new InputError(
    'extreme-values',
    `"${name}" has values of about ${largest.toExponential(0)}, which are too ${largest > 1 ? 'large' : 'small'} to calculate with. Give it another unit, so that they lie between 1e-300 and 1e300.`,
  );
}

/** Numbers stay numbers, unless they are codes for levels or have been put in an order. */
const hasLevels = (table: Frame, { place, type, levels }: ColumnSpec): boolean =>
  levels !== null ||
  type === 'category' ||
  type === 'flag' ||
  (type !== 'number' && table.columns[place].kind === 'text');

function valuesOf(table: Frame, spec: ColumnSpec): Omit<Variable, 'name'> {
  const column = table.columns[spec.place];
  if (spec.type === 'date')
    throw new InputError('not-numeric', `"${column.name}" holds dates or times of day, which are not clustered.`);
  if (!hasLevels(table, spec)) {
    const values = withoutCodes(numbersOf(table, spec.place), spec.missingCodes);
    checkSize(column.name, values);
    return { values, levels: null };
  }
  const levels = levelsOf(column, table.rows, spec);
  if (levels) return { values: Float64Array.from(levels.codes).map((code) => code || NaN), levels: levels.names };
  throw new InputError(
    'not-numeric',
    `"${column.name}" has more than ${MAX_LEVELS} different values, which are too many for a category.`,
  );
}

/** Rows that are left out are missing. */
export function variableOf(table: Frame, spec: ColumnSpec): Variable {
  const { values, levels } = valuesOf(table, spec);
  const own = table.leftOut.length > 0 ? values.slice() : values;
  if (levels) for (const row of table.asides) own[row] = NaN;
  for (const row of table.leftOut) own[row] = NaN;
  return { name: table.columns[spec.place].name, values: own, levels };
}

export function weightsOf(table: Frame, spec: ColumnSpec | undefined, features: Variable[]): Float64Array {
  if (!spec) return new Float64Array(table.rows).fill(1);
  return withoutCodes(numbersOf(table, spec.place), spec.missingCodes).map((weight, row) => {
    if (weight >= 0) return weight;
    // A total, or a row that was left out, has no values to weigh.
    if (features.every(({ values }) => Number.isNaN(values[row]))) return 0;
    const fault = weight < 0 ? `negative (${weight})` : 'blank or not a number';
    throw new InputError(
      'bad-weight',
      `The weight in "${table.columns[spec.place].name}" on ${table.source.place(row)} is ${fault}. Every weight must be 0 or more.`,
    );
  });
}

export function noFeatures(table: Frame): InputError {
  const { specs, reasons } = suggestColumns(table);
  if (having(specs, 'feature').length > 0)
    return new InputError('no-features', 'No column is chosen. Make at least one a feature.');
  const passed = table.columns.flatMap(({ name, kind }, k) =>
    kind === 'number' || kind === 'mixed' ? [`"${shortened(name, 40)}" (${reasons[k]})`] : [],
  );
  if (passed.length > 0)
    return new InputError(
      'no-features',
      `No numeric column looks like a measurement: ${listed(passed)}. Choose the columns to cluster yourself.`,
    );
  const names = listed(table.columns.map(({ name }) => `"${shortened(name, 40)}"`));
  return new InputError(
    'no-numbers',
    `The table has no numeric column or category to cluster. It was read as having ${names}.`,
  );
}
