import { FUZZINESS_REASONS, METHOD_REASONS, SCALE_REASONS, type Decision } from '@core/choose/decisions';
import { GROUP_SHAPES, SCALES } from '@core/settings';
import { settingsChangeSchema } from './settings/fit-schemas';
import { z } from './zod';

const on = <const Setting extends string, Fields extends z.ZodRawShape>(setting: Setting, fields: Fields) =>
  z.object({ setting: z.literal(setting), alternative: settingsChangeSchema.nullable(), ...fields });

const [number, shape] = [z.number(), z.enum(GROUP_SHAPES)];

export const decisionSchema: z.ZodType<Decision> = z.discriminatedUnion('setting', [
  on('clusters', { chosen: number }),
  on('method', {
    chosen: z.enum(['fcm', 'adaptive']),
    because: z.enum(METHOD_REASONS),
    runnersUp: z.array(z.object({ shape, moved: number, settings: settingsChangeSchema })).optional(),
  }),
  on('shape', { chosen: shape, components: number.nullable() }),
  on('scale', { chosen: z.enum(SCALES), because: z.enum(SCALE_REASONS), spreadRatio: number }),
  on('fuzziness', { chosen: number, because: z.enum(FUZZINESS_REASONS), usual: number, dimension: number.nullable() }),
  on('softness', { chosen: number }),
  on('noiseDistance', { chosen: number }),
  on('transform', { chosen: z.literal('skewed') }),
  on('extremes', { chosen: z.literal('aside') }),
]);
