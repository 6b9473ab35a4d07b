import { range, sum } from '@core/arrays';
import { extentOf } from '@core/data/statistics';
import type { Variable } from '@core/features/encoding';
import { InputError } from '@core/input-error';
import { oncePer } from '@core/once-per';
import type { ColumnSpec } from '@shared/tables/columns';
import type { Distribution, SheetRow } from '@shared/tables/sheet';
import { figure } from '@shared/wording/format';
import type { Frame } from '../frame';
import { variableOf } from '../variables';

const BINS = 20;

const rowsOut = oncePer(({ asides, leftOut }: Frame) => new Set([...asides, ...leftOut]));

export const sheetRows = (frame: Frame, places: number[], first: number, length: number): SheetRow[] =>
  range(Math.max(0, Math.min(length, frame.rows - first))).map((i) => {
    const { cells } = frame.source.at(first + i);
    return {
      row: first + i,
      isOut: rowsOut(frame).has(first + i),
      cells: places.map((k) => String(cells.at(k) ?? '')),
    };
  });

function tally(values: Float64Array, bins: number, from: number, width: number): number[] {
  const counts = new Uint32Array(bins);
  for (let row = 0; row < values.length; row++)
    if (!Number.isNaN(values[row])) counts[Math.min(bins - 1, Math.floor((values[row] - from) / width))]++;
  return [...counts];
}

function ofAmounts(values: Float64Array): Distribution | null {
  const { min, max } = extentOf(values);
  if (!(min <= max)) return null;
  // Whole numbers get bins of a whole width, or some bins would hold more of them than others.
  const areWhole = values.every((value) => Number.isNaN(value) || Number.isInteger(value));
  const width = areWhole ? Math.ceil((max - min + 1) / BINS) : (max - min) / BINS || 1;
  const bins = Math.min(BINS, Math.floor((max - min) / width) + 1 + Number(!areWhole && max > min));
  const counts = tally(values, bins, min, width);
  const labels = counts.map((_, i) => {
    const [from, to] = [min + i * width, Math.min(max, min + (i + 1) * width - Number(areWhole))];
    return from === to ? figure(from) : `${figure(from)} to ${figure(to)}`;
  });
  return { counts, labels, ends: [figure(min), figure(max)], levels: null, total: sum(counts) };
}

function ofLevels(values: Float64Array, names: string[], isOrdered: boolean): Distribution | null {
  const all = tally(values, names.length, 1, 1);
  if (sum(all) === 0) return null;
  const order = range(names.length);
  const shown = isOrdered ? order : order.sort((a, b) => all[b] - all[a]).slice(0, BINS);
  return {
    counts: shown.map((i) => all[i]),
    labels: shown.map((i) => names[i]),
    ends: isOrdered ? [names[0], names[names.length - 1]] : null,
    levels: names.length,
    total: sum(all),
  };
}

/** Of the values as a fit would read them: without missing codes, and without the rows that are left out. */
export function distributionOf(frame: Frame, spec: ColumnSpec): Distribution | null {
  let variable: Variable;
  try {
    variable = variableOf(frame, spec);
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
  const { values, levels } = variable;
  return levels ? ofLevels(values, levels, spec.type === 'scale') : ofAmounts(values);
}
