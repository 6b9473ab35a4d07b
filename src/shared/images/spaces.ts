import { z } from '../zod';

export const COLOR_SPACES = ['lab', 'oklab', 'rgb'] as const;

/** A grey image is clustered by its levels, whatever space is asked for. */
export const imageSpaceSchema = z.enum([...COLOR_SPACES, 'grey8', 'grey16']);
export type ImageSpace = z.infer<typeof imageSpaceSchema>;

export const isGreySpace = (space: ImageSpace): boolean => space === 'grey8' || space === 'grey16';

export const SPACE_LABELS: Record<ImageSpace, string> = {
  lab: 'CIELAB',
  oklab: 'OKLab',
  rgb: 'sRGB',
  grey8: '8-bit grey levels',
  grey16: '16-bit grey levels',
};
