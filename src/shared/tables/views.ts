// What the window may ask about a table, and the small answers that it gets.
import { z } from '../zod';

export const axisSchema = z.object({ of: z.enum(['column', 'component']), index: z.int().min(0) });
export type Axis = z.infer<typeof axisSchema>;

export const boundsSchema = z.object({ left: z.number(), right: z.number(), bottom: z.number(), top: z.number() });
export type Bounds = z.infer<typeof boundsSchema>;

export const rowFilterSchema = z.object({
  search: z.string(),
  /** A label, from 1. */
  group: z.int().nullable(),
  /** Keeps rows whose highest membership is below this. */
  below: z.number().nullable(),
  /** Keeps rows whose highest membership is at least this. */
  above: z.number().nullable(),
  isFar: z.boolean(),
  hasFewValues: z.boolean(),
  brush: z.object({ x: axisSchema, y: axisSchema, bounds: boundsSchema }).nullable(),
});
export type RowFilter = z.infer<typeof rowFilterSchema>;

export const NO_FILTER: RowFilter = {
  search: '',
  group: null,
  below: null,
  above: null,
  isFar: false,
  hasFewValues: false,
  brush: null,
};

export const rowSortSchema = z.object({
  /** A number is a source column. */
  by: z.union([z.enum(['row', 'cluster', 'certainty', 'runnerUp', 'margin']), z.int().min(0)]),
  descending: z.boolean(),
});
export type RowSort = z.infer<typeof rowSortSchema>;

export const BY_ROW: RowSort = { by: 'row', descending: false };

export interface RowView {
  /** From 0. */
  row: number;
  name: string;
  cells: string[];
  /** From 1, or 0 for none. */
  label: number;
  runnerUp: number;
  memberships: number[];
  isFar: boolean;
  hasFewValues: boolean;
}

export interface RowPage {
  total: number;
  first: number;
  rows: RowView[];
  /** Whether any row of the table has few values. */
  hasFewValues: boolean;
}

export interface PlotAxis {
  title: string;
  /** One for each drawn row, NaN where it is missing. */
  values: Float64Array;
  centers: number[];
  /** Where the values are places among levels, from 1. */
  levels: string[] | null;
}

export interface Plot {
  rows: Uint32Array;
  /** The rows that could have been drawn. */
  total: number;
  labels: Uint16Array;
  certainty: Float32Array;
  /** 1 where a row passes the filter, or null if there is no filter. */
  selected: Uint8Array | null;
  axes: PlotAxis[];
}

/** Square, from the top left. */
export interface MembershipMap {
  size: number;
  labels: Uint16Array;
  certainty: Float32Array;
}
