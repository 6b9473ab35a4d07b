// A table as it was read, before any fit.
import type { Decimal, Separator } from '../settings/reading';
import type { ColumnSpec } from './columns';

export type ColumnKind = 'number' | 'text' | 'date' | 'empty' | 'unclear';

export interface ColumnOverview {
  name: string;
  kind: ColumnKind;
  missing: number;
  /** Counts by range for numbers, and of the commonest values for text. */
  histogram: number[];
  /** Why it got its first role. */
  reason: string;
}

export interface TableOverview {
  kind: 'table';
  rows: number;
  columns: ColumnOverview[];
  /** What each column was taken for. */
  specs: ColumnSpec[];
  found: {
    sheet: string | null;
    sheets: string[];
    separator: Separator | null;
    decimal: Decimal;
    headerRow: number;
  };
  /** The first rows as they were understood: a number, text, or null for a missing value. */
  preview: (number | string | null)[][];
}
