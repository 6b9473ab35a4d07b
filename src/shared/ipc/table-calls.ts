// Answered by the engine, about a table's result.
import { tableResultSchema } from '../tables/result';
import {
  axisSchema,
  boundsSchema,
  rowFilterSchema,
  rowSortSchema,
  type MembershipMap,
  type Plot,
  type Profiles,
  type RowPage,
  type RowView,
} from '../tables/views';
import { z } from '../zod';
import { call, index } from './call';

export const tableCalls = {
  rowPage: call(tableResultSchema, rowFilterSchema, rowSortSchema, index, index.max(500))<RowPage>(),
  /** A row, and its place in the list, or -1 if it is filtered out. */
  findRow: call(tableResultSchema, rowFilterSchema, rowSortSchema, index)<{ view: RowView; place: number }>(),
  /** The last argument is a row to draw whether or not it is in the sample. */
  plot: call(
    tableResultSchema,
    z.array(axisSchema).max(8),
    rowFilterSchema,
    index.max(10_000),
    index.nullable(),
  )<Plot>(),
  /** For a fit of two columns. The flag swaps the axes. */
  membershipMap: call(tableResultSchema, z.boolean(), boundsSchema)<MembershipMap>(),
  profiles: call(tableResultSchema)<Profiles>(),
};
