import { dimensionCount } from '@core/encoding/encoding';
import { encodingSchema, hasSize, MISMATCH, savedModelShape } from '../model';
import { z } from '../zod';
import { columnReadingSchema } from './columns';

export const tableModelSchema = z
  .object({
    ...savedModelShape,
    kind: z.literal('table'),
    image: z.null(),
    encoding: encodingSchema,
    /** One for each of the columns. */
    readAs: z.array(columnReadingSchema),
    /** Each name's share of the rows that were fitted. Format 1 did not keep them. */
    shares: z.array(z.number()).nullable(),
  })
  .refine(
    (saved) =>
      hasSize(saved, dimensionCount(saved.encoding)) &&
      [saved.encoding.features, saved.readAs].every(({ length }) => length === saved.columns.length),
    MISMATCH,
  );
export type TableModel = z.infer<typeof tableModelSchema>;
