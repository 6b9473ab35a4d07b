// The features of the pixels of one tile: colour and lightness at several scales, edges, ridges and texture.
import { range } from '@core/arrays';
import { featureCount } from '@shared/images/classifier';
import { pixelKernel, type PixelKernel } from '../pixel-kernel';
import type { Samples } from '../raster';

export const TILE_SIDE = 256;
/** Scores are interpolated and smoothed over this many pixels each way, so features are needed that far beyond a tile. */
const SCORE_REACH = 5;
/** No pixel further than this has any say in a pixel's class, which is why a tile's border never shows. */
export const MARGIN = 44;
export const PATCH_PIXELS = (TILE_SIDE + 2 * MARGIN) ** 2;

/** A part of the image and its margin, which the sizes include. */
export interface Patch {
  width: number;
  height: number;
  bands: Samples[];
  /** Each channel's weight on each band. */
  channels: number[][];
}

/** What exposure does to a feature: a `level` takes the gain and the offset, a `contrast` the gain, a `ratio` neither. */
export interface Feature {
  kind: 'level' | 'colour' | 'contrast' | 'ratio';
  /** 0 is the pixel itself. The next are blurs by about 1, 2, 5 and 9 pixels. */
  scale: number;
}

const of = (kind: Feature['kind'], scales: number[]): Feature[] => scales.map((scale) => ({ kind, scale }));
/** The first plane of each run of features. */
const [LEVELS, GRADIENTS, VALLEYS, RIDGES, GRAIN, EDGINESS, LINES, COLOURS] = [0, 5, 9, 13, 17, 19, 21, 23];
export const [FINE_LEVEL, EDGE_STRENGTH] = [LEVELS + 1, GRADIENTS + 1];
/** Beside a lightness of about 1. */
const RATIO_LIFT = 0.03;

/** In the order of their planes. */
export const featuresOf = (channels: number): Feature[] => [
  ...of('level', range(5)),
  ...[GRADIENTS, VALLEYS, RIDGES].flatMap(() => of('contrast', [1, 2, 3, 4])),
  ...of('contrast', [2, 3, 2, 3, 3, 3]),
  ...range(channels - 1).flatMap(() => [...of('colour', range(4)), ...of('ratio', range(4))]),
];

/** Planes of floats in a kernel's memory. */
export class Planes {
  readonly kernel: PixelKernel;
  readonly buffer: ArrayBufferLike;
  readonly planeBytes: number;
  /** Room that is not a plane. */
  readonly spare: number;
  private readonly first: number;

  constructor(planes: number, pixels: number, spareBytes: number) {
    // The padding takes what the kernel's last vectors write beyond the pixels.
    this.planeBytes = 64 * (Math.ceil(pixels / 16) + 3);
    const { kernel, buffer, addresses } = pixelKernel(planes * this.planeBytes, spareBytes);
    [this.kernel, this.buffer, this.first, this.spare] = [kernel, buffer, addresses[0], addresses[1]];
  }

  at(plane: number): number {
    return this.first + plane * this.planeBytes;
  }

  floats(plane: number): Float32Array {
    return new Float32Array(this.buffer, this.at(plane), this.planeBytes / 4);
  }
}

/** The offsets in bytes between which lie the rows of the tile, and `beyond` more above and below. */
export const rowsOfTile = ({ width, height }: Patch, beyond: number): [from: number, to: number] => [
  4 * width * (MARGIN - beyond),
  4 * width * (height - MARGIN + beyond),
];

/** Blurs a plane into the next scale, whose taps lie twice as far apart as those of the scale before. */
export function blurPlane(
  planes: Planes,
  patch: Patch,
  [source, between, target]: number[],
  scale: number,
  beyond: number,
) {
  const [apart, rows] = [4 * 2 ** (scale - 1), rowsOfTile(patch, beyond)];
  planes.kernel.blur(planes.at(source), planes.at(between), apart * patch.width, ...rows);
  planes.kernel.blur(planes.at(between), planes.at(target), apart, ...rows);
}

/** Planes after the features' own, which are overwritten. */
export const WORKING_PLANES = 2;

/** Fills the first planes with the features. They hold for the tile and `SCORE_REACH` around it. */
export function writeFeatures(planes: Planes, patch: Patch): void {
  const { kernel } = planes;
  const pixels = patch.width * patch.height;
  const channels = patch.channels.length;
  const [between, work] = range(WORKING_PLANES).map((k) => featureCount(channels) + k);
  const firstOf = (channel: number): number => (channel === 0 ? LEVELS : COLOURS + 8 * (channel - 1));
  /** Each plane becomes a wider blur of the one before. The first is at `scale`. */
  function blurInTurn(chain: number[], scale: number, beyond = SCORE_REACH): void {
    const last = scale + chain.length - 1;
    for (let own = scale + 1; own <= last; own++) {
      const later = 2 ** (last + 1) - 2 ** (own + 1);
      blurPlane(planes, patch, [chain[own - scale - 1], between, chain[own - scale]], own, beyond + later);
    }
  }
  const runOf = (first: number, length: number): number[] => range(length).map((k) => first + k);
  const wide = rowsOfTile(patch, SCORE_REACH + 14);

  for (const channel of range(channels)) planes.floats(firstOf(channel)).fill(0, 0, pixels);
  patch.bands.forEach((band, k) => {
    planes.floats(work).set(band);
    patch.channels.forEach((weights, channel) => {
      if (weights[k] !== 0) kernel.addScaled(planes.at(work), weights[k], planes.at(firstOf(channel)), 0, 4 * pixels);
    });
  });
  blurInTurn(runOf(LEVELS, 5), 0, SCORE_REACH + 8);
  for (const k of range(4)) {
    const [gradient, valley, ridge] = [GRADIENTS, VALLEYS, RIDGES].map((first) => planes.at(first + k));
    const [apart, rows] = [4 * 2 ** k, k < 2 ? wide : rowsOfTile(patch, SCORE_REACH)];
    kernel.derivatives(planes.at(LEVELS + k + 1), apart, apart * patch.width, gradient, valley, ridge, ...rows);
  }
  kernel.absoluteDifference(planes.at(LEVELS), planes.at(LEVELS + 1), planes.at(work), ...wide);
  blurInTurn([work, work, GRAIN, GRAIN + 1], 0);
  blurInTurn([GRADIENTS, EDGINESS, EDGINESS + 1], 1);
  blurInTurn([VALLEYS + 1, work, LINES], 1);
  blurInTurn([RIDGES + 1, work, LINES + 1], 1);
  for (let channel = 1; channel < channels; channel++) {
    const first = firstOf(channel);
    blurInTurn(runOf(first, 4), 0);
    for (const k of range(4)) {
      const [colour, level, target] = [first + k, LEVELS + k, first + 4 + k].map((plane) => planes.at(plane));
      kernel.ratio(colour, level, RATIO_LIFT, target, ...rowsOfTile(patch, SCORE_REACH));
    }
  }
}
