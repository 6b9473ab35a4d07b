// What the window may ask about an image, and the small answers that it gets.
import { z } from '../zod';

export interface ImageOverview {
  kind: 'image';
  width: number;
  height: number;
  isGrey: boolean;
  bits: 8 | 16;
  colors: number;
}

export const IMAGE_ENDINGS = ['png', 'jpg', 'jpeg', 'webp', 'tif', 'tiff', 'gif'];

export const VIEWS = ['segments', 'false', 'blend', 'outlines', 'alone', 'membership', 'uncertainty'] as const;

export const viewSchema = z.object({ name: z.enum(VIEWS), group: z.int().min(0) });
export type View = z.infer<typeof viewSchema>;

export const MAX_TILE_SIDE = 2048;
const side = z.int().min(1).max(MAX_TILE_SIDE);

/** `width` by `height` samples of the image, `step` pixels apart, from the pixel at `left`, `top`. */
export const tileSchema = z.object({
  left: z.int().min(0),
  top: z.int().min(0),
  step: z.int().min(1),
  width: side,
  height: side,
});
export type Tile = z.infer<typeof tileSchema>;

/** The whole image in a tile whose longer side is at most `side`. */
export function wholeTile({ width, height }: { width: number; height: number }, side: number): Tile {
  const step = Math.ceil(Math.max(width, height) / side);
  return { left: 0, top: 0, step, width: Math.ceil(width / step), height: Math.ceil(height / step) };
}

export interface Bitmap extends Tile {
  rgba: Uint8ClampedArray<ArrayBuffer>;
}

export interface PixelView {
  /** sRGB from 0 to 255, or the grey level. */
  levels: number[];
  hex: string;
  memberships: number[];
}

export interface CloudPoint {
  x: number;
  y: number;
  hex: string;
}

/** A sample of the image's colours and its centres, on two axes. */
export interface ColorCloud {
  titles: [string, string];
  points: CloudPoint[];
  centers: CloudPoint[];
}

export const BATCH_PALETTES = ['each', 'shared'] as const;
export type BatchPalette = (typeof BATCH_PALETTES)[number];

export interface BatchReport {
  folder: string;
  done: { name: string; names: string[]; colors: string[]; shares: number[] }[];
  failed: { name: string; message: string }[];
}
