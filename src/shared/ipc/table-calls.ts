// Answered by the engine, about how a table is read and about its result.
import type { TextColumn } from '../report-options';
import { readingSchema } from '../settings/reading';
import type { SheetView, TableOverview } from '../tables/overview';
import type { Curves, Profiles } from '../tables/profiles';
import { questionCountSchema, type QuestionCurve } from '../tables/questions';
import { tableRecipeSchema, type Reread, type TableRecipe } from '../tables/recipe';
import { tableResultSchema } from '../tables/result';
import type { TableRules } from '../tables/rules';
import { tableModelSchema } from '../tables/saved-model';
import {
  axisSchema,
  boundsSchema,
  rowFilterSchema,
  rowSortSchema,
  type BestAxes,
  type MembershipMap,
  type Plot,
  type RowDetails,
  type RowPage,
  type RowView,
} from '../tables/views';
import { z } from '../zod';
import { call, index } from './call';

export const tableCalls = {
  reread: call(readingSchema)<TableOverview>(),
  /** The first recipe under the reading, without the rows that the second leaves out. */
  recipeUnder: call(tableRecipeSchema, readingSchema, tableRecipeSchema)<Reread>(),
  /** With more lines from each of the given ones on. */
  sheetView: call(readingSchema, z.array(index).max(1000))<SheetView>(),

  rowPage: call(tableResultSchema, rowFilterSchema, rowSortSchema, index, index.max(500))<RowPage>(),
  /** A row, and its place in the list, or -1 if it is filtered out. */
  findRow: call(tableResultSchema, rowFilterSchema, rowSortSchema, index)<{ view: RowView; place: number }>(),
  /** A row, and the label of the group to set against its own, or null for the next likeliest. */
  rowDetails: call(tableResultSchema, index, index.nullable())<RowDetails>(),
  bestAxes: call(tableResultSchema)<BestAxes>(),
  /** The last argument is a row to draw whether or not it is in the sample. */
  plot: call(
    tableResultSchema,
    z.array(axisSchema).max(8),
    rowFilterSchema,
    index.max(10_000),
    index.nullable(),
  )<Plot>(),
  /** Works out every row's place on two axes, ahead of the selection that is being drawn on them. */
  placeRows: call(tableResultSchema, z.array(axisSchema).length(2))<undefined>(),
  /** For a fit of two columns. The flag swaps the axes. */
  membershipMap: call(tableResultSchema, z.boolean(), boundsSchema)<MembershipMap>(),
  profiles: call(tableResultSchema)<Profiles>(),
  textColumns: call(tableResultSchema)<TextColumn[]>(),
  curves: call(tableResultSchema)<Curves>(),
  rules: call(tableResultSchema)<TableRules>(),
  /** The curve reaches at least the given number of questions. */
  questions: call(tableResultSchema, questionCountSchema)<QuestionCurve>(),
  listedRows: call(tableResultSchema, rowFilterSchema)<Uint32Array>(),
  /** The listed rows, as text for the clipboard. The flag adds their places on the map. */
  copyRows: call(tableResultSchema, rowFilterSchema, rowSortSchema, z.boolean())<string>(),
  /** Each pair is a column's name in the model, and its name in the table. */
  withMatchedModel: call(
    tableRecipeSchema,
    tableModelSchema,
    z.array(z.tuple([z.string(), z.string()])),
  )<TableRecipe>(),
};
