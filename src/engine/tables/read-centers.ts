import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { AUTO_READING, type Reading } from '@shared/settings/reading';
import { counted, listed } from '@shared/wording/format';
import { readWithin } from '../files/disk';
import { findColumns, requireColumns } from './find-columns';
import type { Frame } from './frame';
import { TableReader } from './table-reader';
import { numbersOf } from './variables';

async function tableOf(job: Job, path: string, decimal: Reading['decimal']): Promise<Frame> {
  const bytes = await readWithin(path, 'modelBytes');
  return new TableReader(job, { name: path, bytes }).table({ ...AUTO_READING, decimal, keepSummaries: true });
}

const numericPlaces = ({ columns }: Frame): number[] =>
  columns.flatMap(({ kind }, k) => (kind === 'number' || kind === 'unclear' ? [k] : []));

function centersIn(table: Frame, places: number[]): number[][] {
  if (places.length === 0) throw new InputError('bad-centers', 'The starting centres have no numeric column.');
  const columns = places.map((k) => numbersOf(table, k));
  const centers = Array.from(columns[0], (_, row) => columns.map((column) => column[row]));
  const gap = centers.findIndex((center) => center.some(Number.isNaN));
  if (gap >= 0)
    throw new InputError(
      'bad-centers',
      `The starting centre on ${table.source.place(gap)} lacks a number. Give every centre a value in each column.`,
    );
  return centers;
}

/** Starting colours: by name if the header names all the bands, whole or by their initials, else in order. */
export async function readColors(job: Job, path: string, bandNames: string[]): Promise<number[][]> {
  const table = await tableOf(job, path, 'auto');
  const named = [bandNames, bandNames.map(([initial]) => initial)]
    .map((names) => findColumns(table, names))
    .find(
      (places) =>
        table.hasHeader && places.length > 0 && !places.includes(-1) && new Set(places).size === places.length,
    );
  return centersIn(table, named ?? numericPlaces(table));
}

/** Starting centres: by name if the header names any feature, else the numeric columns in order. */
export async function readCenters(
  job: Job,
  path: string,
  features: string[],
  decimal: Reading['decimal'] = 'auto',
): Promise<number[][]> {
  const table = await tableOf(job, path, decimal);
  const isNamed = table.columns.some(
    ({ name }) => table.hasHeader && features.some((feature) => feature.toLowerCase() === name.toLowerCase()),
  );
  const places = isNamed ? requireColumns(table, features) : numericPlaces(table);
  if (places.length !== features.length) {
    throw new InputError(
      'bad-centers',
      `The starting centres have ${counted(places.length, 'numeric column')}, but need ${features.length}: ${listed(features)}.`,
    );
  }
  return centersIn(table, places);
}
