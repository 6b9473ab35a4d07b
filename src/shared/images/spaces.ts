import { z } from '../zod';

export const COLOR_SPACES = ['lab', 'oklab', 'rgb', 'chroma', 'density'] as const;
export type ColorSpace = (typeof COLOR_SPACES)[number];

/** An image that is no colour picture is clustered by its own values, whatever space is asked for. */
export const imageSpaceSchema = z.enum([...COLOR_SPACES, 'grey8', 'grey16', 'values']);
export type ImageSpace = z.infer<typeof imageSpaceSchema>;

export const isGreySpace = (space: ImageSpace): boolean => space === 'grey8' || space === 'grey16';

export const isColorSpace = (space: ImageSpace): space is ColorSpace => !isGreySpace(space) && space !== 'values';

export const SPACE_LABELS: Record<ImageSpace, string> = {
  lab: 'CIELAB',
  oklab: 'OKLab',
  rgb: 'sRGB',
  chroma: 'Colour without brightness',
  density: 'Optical density',
  grey8: '8-bit grey levels',
  grey16: '16-bit grey levels',
  values: 'The file’s own values',
};

/** Each follows "described by". */
export const SPACE_PHRASES: Record<ImageSpace, string> = {
  lab: 'their colours in CIELAB',
  oklab: 'their colours in OKLab',
  rgb: 'their sRGB levels',
  chroma: 'their colour without brightness: each sRGB level plus 2, over the sum of the three',
  density: 'their optical density in red, green and blue, −log10((level + 1) / 256)',
  grey8: 'their 8-bit grey levels',
  grey16: 'their 16-bit grey levels',
  values: 'their values in the file',
};
