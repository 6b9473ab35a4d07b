import { imageModelSchema } from './images/saved-model';
import { tableModelSchema } from './tables/saved-model';
import { z } from './zod';

export const savedModelSchema = z.discriminatedUnion('kind', [tableModelSchema, imageModelSchema]);
export type SavedModel = z.infer<typeof savedModelSchema>;
