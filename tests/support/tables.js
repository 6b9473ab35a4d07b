import { AUTO_READING } from '@shared/recipe';
import { sourceOf } from '@engine/source';
import { suggestRoles } from '@engine/tables/roles';
import { job } from './fitting.js';

/** A table as the product reads it: `values` by column name, and the names that have each role. */
export async function read(content, reading = {}) {
  const source = sourceOf(job, { name: 'table', bytes: Buffer.from(content) });
  const table = await source.table({ ...AUTO_READING, ...reading });
  const names = table.columns.map(({ name }) => name);
  const { roles } = suggestRoles(table);
  return {
    names,
    values: Object.fromEntries(table.columns.map(({ name, values }) => [name, values && [...values]])),
    features: roles.features.map((k) => names[k]),
    rowName: names[roles.rowName],
    knownClass: names[roles.knownClass],
    weight: names[roles.weight],
  };
}
