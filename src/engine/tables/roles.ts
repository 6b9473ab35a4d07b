// The role that each column gets before the user has said anything, with the reason.
import { range, sum } from '@core/arrays';
import { InputError } from '@core/input-error';
import { plainSpec, type ColumnSpec } from '@shared/tables/columns';
import { listed } from '@shared/wording/format';
import { MAX_TEXTS, type Column } from './reading/column';
import { unnamed, type Table } from './reading/read-table';

type Use = 'feature' | 'rowName' | 'knownClass' | 'ignored';

export const MAX_CLASSES = 100;
const MAX_LIKELY_CLASSES = 30;
const MOSTLY_EMPTY = 0.7;

const OUR_OUTPUT = /^(cluster(_name|_source\d*)?|membership_(\d+|noise)(_source\d*)?|far_from_centers)$/i;
const IDENTIFIER = /^(.* )?(id|uid|uuid|guid)$|^id |^(customer|user|order|product|row|item|client|patient|sample)id$/;
const SERIAL = /^(.* )?(no|nr|num|number|key)$|^(index|idx|row|obs|case|record|rownames?|)$/;
const CODE = /\b(zip|zipcode|postcode|postal|plz|code|sku|phone|telephone|fips|isbn|ean)\b/;
const CLASS = /^(.* )?(class|target|label|species|category|cultivar|diagnosis|outcome)$|^(group|type|segment|variety)$/;
const DATE = /^(.* )?(date|timestamp|datum)$/;
const MOMENT =
  /\b(date|datum|day|when|since|dob|born|birth|signup|joined|created|updated|modified|opened|closed|ordered|registered)\b/;
/** How dates look as numbers: a spreadsheet's days, yyyymmdd, and Unix seconds and milliseconds. */
const DATE_RANGES = [
  [10_000, 60_000],
  [19_000_101, 21_001_231],
  [6e8, 3e9],
  [6e11, 3e12],
];
const YEAR = /^(.* )?(year|jahr)$/;

/** "CustomerID", "customer_id" and "Customer ID" all give "customer id". */
const wordsOf = (name: string): string =>
  name
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();

function numericUse(
  { name, hasLeadingZeros }: Column,
  values: Float64Array,
  place: number,
  table: Table,
): [Use, string] {
  const first = values.find((value) => !Number.isNaN(value));
  const all = (test: (value: number, row: number) => boolean): boolean =>
    values.every((value, row) => Number.isNaN(value) || test(value, row));
  if (all((value) => value === first)) return ['ignored', 'it has the same value in every row'];
  const words = wordsOf(name);
  if (MOMENT.test(words) && DATE_RANGES.some(([low, high]) => all((value) => value >= low && value <= high)))
    return ['ignored', 'it holds dates'];
  if (!all(Number.isInteger)) return ['feature', 'it holds measurements'];

  const head = values.subarray(0, MAX_TEXTS).filter((value) => !Number.isNaN(value));
  const distinct = new Set(head).size;
  const isUnique = distinct === head.length;
  const counts = (first === 0 || first === 1) && all((value, row) => value === first + row);
  const isIndex = table.headerLine > 0 ? isUnique : counts && table.rows >= 10;
  const isUnnamedIndex = place === 0 && table.columns.length > 1 && name === unnamed(0) && isIndex;
  // pandas gives this name to an index that it reads back.
  if (isUnnamedIndex || words === 'unnamed 0') return ['rowName', 'it numbers the rows'];
  if (CLASS.test(words) && distinct <= MAX_CLASSES) return ['knownClass', 'its name marks it as a class'];
  if (IDENTIFIER.test(words) || (SERIAL.test(words) && isUnique))
    return [isUnique ? 'rowName' : 'ignored', 'its name marks it as an identifier'];
  if (CODE.test(words)) return ['ignored', 'its name marks it as a code'];
  if (hasLeadingZeros) return [isUnique ? 'rowName' : 'ignored', 'its leading zeros mark it as a code'];
  if (DATE.test(words) || (YEAR.test(words) && all((year) => year >= 1500 && year <= 2200)))
    return ['ignored', 'it holds dates'];
  return ['feature', 'it holds measurements'];
}

function likelyUse(column: Column, place: number, table: Table): [Use, string] {
  const { name, kind, values, missing, texts } = column;
  if (OUR_OUTPUT.test(name)) return ['ignored', 'it is the result of an earlier clustering'];
  if (kind === 'empty') return ['ignored', 'it is empty'];
  if (kind === 'date') return ['ignored', 'it holds dates'];
  if (missing > MOSTLY_EMPTY * table.rows) return ['ignored', 'it is mostly empty'];
  if (kind === 'unclear') return ['feature', 'its decimal mark is unclear'];
  if (values) return numericUse(column, values, place, table);
  if (texts.size === 1) return ['ignored', 'it has the same value in every row'];
  if (texts.size <= MAX_LIKELY_CLASSES && texts.size <= table.rows / 2) return ['knownClass', 'it holds categories'];
  const seen = sum([...texts.values()]);
  return texts.size > 0.9 * seen ? ['rowName', 'it names the rows'] : ['ignored', 'it holds no numbers'];
}

/** Row weights are never chosen: a column named "weight" is usually a measurement. */
export function suggestColumns(table: Table): { specs: ColumnSpec[]; reasons: string[] } {
  const uses = table.columns.map((column, place) => likelyUse(column, place, table));
  const first = (use: Use, isPreferred: (column: Column) => boolean): number | undefined => {
    const places = range(uses.length).filter((k) => uses[k][0] === use);
    return places.find((k) => isPreferred(table.columns[k])) ?? places.at(0);
  };
  const rowName = first('rowName', ({ kind }) => kind === 'text');
  const knownClass = first('knownClass', ({ name }) => CLASS.test(wordsOf(name)));
  const specs = uses.map(([use], place) => {
    const { kind } = table.columns[place];
    const isSpare = (use === 'rowName' && place !== rowName) || (use === 'knownClass' && place !== knownClass);
    const role = !isSpare ? use : use === 'knownClass' ? 'describing' : 'ignored';
    return plainSpec(
      place,
      role,
      use === 'knownClass' ? 'category' : kind === 'text' || kind === 'date' ? kind : 'number',
    );
  });
  return { specs, reasons: uses.map(([, reason]) => reason) };
}

/** A column's place by name. Letter case and spacing matter only where they tell two columns apart. */
function findColumn({ columns }: Table, name: string): number {
  const loosely = (text: string): string =>
    text
      .normalize()
      .toLowerCase()
      .replace(/[\s_]+/g, '');
  const exact = columns.findIndex((column) => column.name === name);
  const alike = range(columns.length).filter((k) => loosely(columns[k].name) === loosely(name));
  return exact >= 0 || alike.length !== 1 ? exact : alike[0];
}

export function requireColumns(table: Table, names: string[]): number[] {
  const places = names.map((name) => findColumn(table, name));
  const absent = names.filter((_, i) => places[i] < 0).map((name) => `"${name}"`);
  if (absent.length === 0) return places;
  const present = listed(
    table.columns.map(({ name }) => name),
    12,
  );
  throw new InputError('no-column', `The table has no column named ${listed(absent, 20)}. Its columns are ${present}.`);
}
