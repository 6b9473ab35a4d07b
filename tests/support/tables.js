import { sourceOf } from '@engine/source';
import { suggestColumns } from '@engine/tables/roles';
import { AUTO_READING } from '@shared/settings/reading';
import { having } from '@shared/tables/columns';
import { job } from './fitting.js';

/** A table as the product reads it: `values` by column name, and the names that have each role. */
export async function read(content, reading = {}) {
  const source = sourceOf(job, { name: 'table', bytes: Buffer.from(content) });
  const table = await source.reader.table({ ...AUTO_READING, ...reading });
  const names = table.columns.map(({ name }) => name);
  const { specs } = suggestColumns(table);
  const namesOf = (role) => having(specs, role).map(({ place }) => names[place]);
  return {
    names,
    values: Object.fromEntries(table.columns.map(({ name, values }) => [name, values && [...values]])),
    features: namesOf('feature'),
    rowName: namesOf('rowName')[0],
    knownClass: namesOf('knownClass')[0],
    weight: namesOf('weight')[0],
  };
}
