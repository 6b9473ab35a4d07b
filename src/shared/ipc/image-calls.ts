import { imageRecipeSchema } from '../images/recipe';
import { imageResultSchema } from '../images/result';
import {
  BATCH_PALETTES,
  tileSchema,
  viewSchema,
  type BatchReport,
  type Bitmap,
  type ColorCloud,
  type PixelView,
} from '../images/views';
import { z } from '../zod';
import { call, index } from './call';

/** Answered by the engine, about an image. */
export const imageCalls = {
  original: call(tileSchema)<Bitmap>(),
  paint: call(imageResultSchema, viewSchema, tileSchema)<Bitmap>(),
  draft: call(imageRecipeSchema, viewSchema)<Bitmap | null>({ isLatestOnly: true }),
  pixel: call(imageResultSchema, index, index)<PixelView | null>(),
  colorCloud: call(imageResultSchema)<ColorCloud>(),
};

/** Answered by main, which asks the user for files. */
export const imageFileCalls = {
  runBatch: call(imageRecipeSchema, z.enum(BATCH_PALETTES), z.enum(['files', 'folder']))<BatchReport>(),
};
