import { range } from '@core/arrays';
import { columnStatistics } from '@core/data/statistics';
import type { TableOverview } from '@shared/tables/overview';
import type { Column } from './reading/column';
import { isBlank } from './reading/grid';
import type { Table } from './reading/read-table';
import { suggestColumns } from './roles';

const BINS = 14;
const PREVIEW_ROWS = 8;

function histogramOf({ values, texts }: Column, ones: Float64Array): number[] {
  if (!values) return [...texts.values()].sort((a, b) => b - a).slice(0, BINS);
  const { min, max } = columnStatistics(values, ones);
  const counts = range(BINS).map(() => 0);
  for (const value of values)
    if (!Number.isNaN(value)) counts[Math.min(BINS - 1, Math.floor((BINS * (value - min)) / (max - min || 1)))]++;
  return counts;
}

export function overviewOf(table: Table): TableOverview {
  const { grid, columns, rows } = table;
  const { specs, reasons } = suggestColumns(table);
  const ones = new Float64Array(rows).fill(1);
  const understood = (row: number): TableOverview['preview'][number] =>
    table.source.at(row).cells.map((cell, k) => {
      const value = columns[k].values?.[row];
      if (value === undefined) return isBlank(cell) ? null : String(cell);
      return Number.isNaN(value) ? null : value;
    });
  return {
    kind: 'table',
    rows,
    specs,
    columns: columns.map((column, k) => ({
      name: column.name,
      kind: column.kind,
      missing: column.missing,
      histogram: histogramOf(column, ones),
      reason: reasons[k],
    })),
    found: {
      sheet: grid.sheet,
      sheets: grid.sheets,
      separator: grid.separator,
      decimal: table.decimal,
      headerRow: table.headerLine,
    },
    preview: range(Math.min(PREVIEW_ROWS, rows)).map(understood),
  };
}
