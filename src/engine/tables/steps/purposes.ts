// A step knows what the columns that it makes are for, so their roles are not guessed from names and values.
import { dequal } from 'dequal';
import { factsOf } from '@core/data/column-facts';
import { having, plainSpec, SINGLE_ROLES, type ColumnSpec } from '@shared/tables/columns';
import type { Column } from '../reading/column';

interface Guesses {
  specs: ColumnSpec[];
  reasons: string[];
  doubtfulCodes: number[][];
}

function varies({ values }: Column): boolean {
  const { min, max } = factsOf(values ?? new Float64Array());
  return min < max;
}

export function withPurposes<Own extends Guesses>(columns: Column[], guesses: Own): Own {
  if (!columns.some(({ purpose }) => purpose)) return guesses;
  const [specs, reasons, doubtfulCodes] = [[...guesses.specs], [...guesses.reasons], [...guesses.doubtfulCodes]];
  const hasKey = columns.some(({ purpose }) => purpose?.role === 'rowName');
  columns.forEach((column, k) => {
    const [{ purpose }, guess] = [column, specs[k]];
    if (hasKey && guess.role === 'rowName') specs[k] = { ...guess, role: 'ignored' };
    if (!purpose || (purpose.role === 'aside' && guess.role !== 'feature')) return;
    [reasons[k], doubtfulCodes[k]] = [purpose.reason, []];
    if (purpose.role === 'aside') specs[k] = { ...guess, role: 'describing' };
    else if (purpose.role === 'rowName') specs[k] = plainSpec(k, 'rowName', column.values ? 'number' : 'text');
    else if (varies(column)) specs[k] = plainSpec(k, purpose.role, 'number');
    else [specs[k], reasons[k]] = [plainSpec(k, 'ignored', 'number'), 'it has the same value in every row'];
  });
  return { ...guesses, specs, reasons, doubtfulCodes };
}

/**
 * A step leaves the roles of the other columns as they were. Guessed anew, a survey whose answers have been centred
 * would show no battery, and age and region would be clustered beside them.
 */
export function withInheritedRoles<Own extends Guesses>(
  columns: Column[],
  guesses: Own,
  earlier: Column[],
  before: Guesses,
): Own {
  const [specs, reasons] = [[...guesses.specs], [...guesses.reasons]];
  const places = new Map(earlier.map(({ name }, k) => [name, k]));
  const kept = new Set<number>();
  columns.forEach(({ name, purpose }, k) => {
    const place = places.get(name);
    if (place === undefined || !dequal(purpose, earlier[place].purpose)) return;
    const { role, type } = before.specs[place];
    // A filter may leave a column with one value, or with numbers alone.
    if (type !== specs[k].type || role === 'ignored' || specs[k].role === 'ignored') return;
    [specs[k], reasons[k]] = [{ ...specs[k], role }, before.reasons[place]];
    kept.add(k);
  });
  const filled = SINGLE_ROLES.filter((role) => having(specs, role).some(({ place }) => kept.has(place)));
  const yielding = (spec: ColumnSpec): ColumnSpec =>
    kept.has(spec.place) || !filled.includes(spec.role)
      ? spec
      : { ...spec, role: spec.role === 'rowName' ? 'ignored' : 'describing' };
  return { ...guesses, specs: specs.map(yielding), reasons };
}
