// What colour a pixel has in each view. The window and the exports use the same shaders.
import { range } from '@core/arrays';
import type { Job } from '@core/job';
import { groupColor, HEAT_STOPS, sureness, toRgb } from '@shared/colors';
import type { Bitmap, Tile, View } from '@shared/images/views';
import { TRANSPARENT, type Picture } from './picture';
import type { Segmentation } from './segmentation';

/** The colour of a pixel that is not transparent, as little-endian RGBA. `step` is how many pixels one sample spans. */
export type Shader = (pixel: number, step: number) => number;

const pack = (r: number, g: number, b: number, a = 255): number => r | (g << 8) | (b << 16) | (a << 24);
export const withAlpha = (color: number, alpha: number): number => (color & 0xffffff) | (Math.round(alpha) << 24);

const HEAT = Int32Array.from(range(256), (level) => {
  const place = (level / 256) * (HEAT_STOPS.length - 1);
  const [low, high] = HEAT_STOPS.slice(Math.floor(place)).map(toRgb);
  const [r, g, b] = low.map((from, k) => from + (high[k] - from) * (place % 1));
  return pack(r, g, b);
});

/** From a 16-bit level to the screen's. Deep grey is stretched to its own range, or a 12-bit scan would look black. */
export function toScreen({ isGrey, bits, colors }: Picture): (level: number) => number {
  if (!isGrey || bits === 8) return (level) => Math.round(level / 257);
  const [min, max] = [colors.red.reduce((a, b) => Math.min(a, b)), colors.red.reduce((a, b) => Math.max(a, b))];
  return (level) =>
    max > min ? Math.min(255, Math.max(0, Math.round((255 * (level - min)) / (max - min)))) : level >> 8;
}

export function originalShader(picture: Picture): Shader {
  const {
    colorOf,
    colors: { red, green, blue },
  } = picture;
  const screen = toScreen(picture);
  const levels = new Uint8Array(65536).map((_, level) => screen(level));
  return (pixel) => pack(levels[red[colorOf[pixel]]], levels[green[colorOf[pixel]]], levels[blue[colorOf[pixel]]]);
}

function flat(segmentation: Segmentation, colors: number[][]): Shader {
  const packed = Int32Array.from(colors, ([r, g, b]) => pack(Math.round(r), Math.round(g), Math.round(b)));
  return (pixel) => packed[segmentation.labelAt(pixel) - 1];
}

function blend(segmentation: Segmentation, colors: number[][]): Shader {
  const channel = (shares: Float64Array, k: number): number => {
    let level = 0;
    for (let j = 0; j < shares.length; j++) level += shares[j] * colors[j][k];
    return Math.min(255, Math.round(level));
  };
  return (pixel) => {
    const shares = segmentation.membershipsAt(pixel);
    return pack(channel(shares, 0), channel(shares, 1), channel(shares, 2));
  };
}

function outlines(segmentation: Segmentation, original: Shader): Shader {
  const { width, colorOf } = segmentation.picture;
  return (pixel, step) => {
    const label = segmentation.labelAt(pixel);
    const right = (pixel % width) + step < width ? segmentation.labelAt(pixel + step) : label;
    const below = pixel + step * width < colorOf.length ? segmentation.labelAt(pixel + step * width) : label;
    const color = original(pixel, step);
    if (right === label && below === label) return color;
    return ((color >> 8) & 255) > 110 ? pack(10, 20, 60) : pack(255, 240, 120);
  };
}

/** `palette` has each cluster's colour on the screen, and `source` is the picture before any smoothing. */
export function shaderFor(
  { name, group }: View,
  segmentation: Segmentation,
  palette: number[][],
  source: Picture,
): Shader {
  const falseColors = range(segmentation.groups).map((j) => toRgb(groupColor(j, palette.length)));
  const colors = falseColors.map((color, j) => palette.at(j) ?? color);
  const original = originalShader(source);
  switch (name) {
    case 'segments':
      return flat(segmentation, colors);
    case 'false':
      return flat(segmentation, falseColors);
    case 'blend':
      return blend(segmentation, colors);
    case 'outlines':
      return outlines(segmentation, original);
    case 'alone':
      return (pixel, step) => (segmentation.labelAt(pixel) === group + 1 ? original(pixel, step) : 0);
    case 'membership':
      return (pixel) => HEAT[Math.round(255 * segmentation.membershipsAt(pixel)[group])];
    case 'uncertainty':
      return (pixel) => {
        const highest = segmentation.membershipsAt(pixel).reduce((a, b) => Math.max(a, b));
        return HEAT[Math.round(255 * (1 - sureness(highest, segmentation.groups)))];
      };
  }
}

function paintRow(
  { width, height, colorOf, alpha }: Picture,
  shader: Shader,
  tile: Tile,
  row: number,
  out: Int32Array,
): void {
  const { left, top, step } = tile;
  const start = Math.min(height - 1, top + row * step + (step >> 1)) * width;
  for (let x = 0; x < tile.width; x++) {
    const pixel = start + Math.min(width - 1, left + x * step + (step >> 1));
    if (colorOf[pixel] === TRANSPARENT) continue;
    const color = shader(pixel, step);
    out[row * tile.width + x] = alpha ? withAlpha(color, ((color >>> 24) * alpha[pixel]) / 255) : color;
  }
}

export async function paint(job: Job, picture: Picture, shader: Shader, tile: Tile): Promise<Bitmap> {
  const out = new Int32Array(tile.width * tile.height);
  for (let row = 0; row < tile.height; row++) {
    await job.pause();
    paintRow(picture, shader, tile, row, out);
  }
  return { ...tile, rgba: new Uint8ClampedArray(out.buffer) };
}
