// A picture as the channels that features are made from: lightness, and the differences between bands.
import { range, sum } from '@core/arrays';
import { rounded } from '@core/classifier/learn';
import { isColorSpace } from '@shared/images/spaces';
import { LEFT_OUT } from '../color-index';
import type { Picture } from '../picture';
import { columnsIn, type PixelSpace } from '../pixel-space';
import { samplesLike, type Samples } from '../raster';
import { MARGIN, PATCH_PIXELS, type Patch } from './feature-bank';

/** More bands than this are averaged with their neighbours. */
const MAX_BAND_GROUPS = 14;
const DRAWS = 4096;

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** About `draws` of the pixels that hold data, in order. An irrational step cannot fall in time with the rows. */
export function evenPixels({ colorOf, counts }: Picture, draws: number): number[] {
  const [drawn, held]: [number[], number] = [[], sum(counts)];
  const step = held < 2 * draws ? 1 : held / draws + Math.SQRT1_2;
  for (let at = 0; at < colorOf.length; at += step)
    if (colorOf[Math.floor(at)] !== LEFT_OUT) drawn.push(Math.floor(at));
  return drawn;
}

/** A band for each of the space's columns, with the factor that gives its values there. The space must be linear in them. */
export function bandsIn(space: PixelSpace, picture: Picture): { band: Samples; factor: number }[] {
  const ones = picture.bands.map(() => Float64Array.of(1));
  return columnsIn(space, picture, ones).map(([factor], k) => ({
    band: picture.bands.at(k) ?? picture.bands[0],
    factor,
  }));
}

/** Each channel's weights. They bring lightness to about 1, and bands in different units to one size. */
export function channelsFor(space: PixelSpace, picture: Picture): number[][] {
  const pixels = evenPixels(picture, DRAWS);
  const own = bandsIn(space, picture).map(
    ({ band, factor }) => (factor * sum(pixels.map((pixel) => Math.abs(band[picture.colorOf[pixel]])))) / pixels.length,
  );
  const sizes = own.map((size) => (isColorSpace(space.space) ? sum(own) / own.length : size) || 1);
  const count = Math.min(sizes.length, MAX_BAND_GROUPS);
  const groupOf = sizes.map((_, k) => Math.floor((k * count) / sizes.length));
  const groups = range(count).map((group) => {
    const members = groupOf.filter((other) => other === group).length;
    return sizes.map((size, k) => (groupOf[k] === group ? 1 / size / members : 0));
  });
  const lightness = sizes.map((size) => 1 / size / sizes.length);
  const differences =
    count > 3
      ? groups.map((group) => group.map((weight, k) => weight - lightness[k]))
      : groups.slice(1).map((group, g) => group.map((weight, k) => groups[g][k] - weight));
  return [lightness, ...differences].map(rounded);
}

/** Beyond its ends, a row or a column goes on as in a mirror. */
function mirrored(place: number, length: number): number {
  const turn = ((place % (2 * length)) + 2 * length) % (2 * length);
  return turn < length ? turn : 2 * length - 1 - turn;
}

function readBand(band: Samples, colors: Int32Array, fill: number): Samples {
  const out = samplesLike(band, colors.length);
  for (let i = 0; i < colors.length; i++) out[i] = colors[i] === LEFT_OUT ? fill : band[colors[i]];
  return out;
}

export class Channels {
  private readonly bands: { band: Samples; fill: number }[];
  /** The weights on the file's own values. */
  private readonly channels: number[][];
  private readonly colors = new Int32Array(PATCH_PIXELS);

  constructor(
    readonly picture: Picture,
    space: PixelSpace,
    readonly weights: number[][],
  ) {
    const [pixels, bands] = [evenPixels(picture, DRAWS), bandsIn(space, picture)];
    this.channels = weights.map((channel) => bands.map(({ factor }, k) => factor * channel[k]));
    this.bands = bands.map(({ band }) => ({
      band,
      // A pixel with no data passes for a middling one, so that it disturbs its neighbours little.
      fill: Float64Array.from(pixels, (pixel) => band[picture.colorOf[pixel]]).sort()[pixels.length >> 1],
    }));
  }

  patchAround(box: Box): Patch {
    const { picture, channels } = this;
    const [left, width, height] = [box.left - MARGIN, box.width + 2 * MARGIN, box.height + 2 * MARGIN];
    const colors = this.colors.subarray(0, width * height);
    const [from, to] = [Math.max(0, -left), Math.min(width, picture.width - left)];
    for (let y = 0; y < height; y++) {
      const row = picture.colorOf.subarray(mirrored(box.top - MARGIN + y, picture.height) * picture.width);
      colors.set(row.subarray(left + from, left + to), y * width + from);
      for (let x = 0; x < from; x++) colors[y * width + x] = row[mirrored(left + x, picture.width)];
      for (let x = to; x < width; x++) colors[y * width + x] = row[mirrored(left + x, picture.width)];
    }
    return { width, height, channels, bands: this.bands.map(({ band, fill }) => readBand(band, colors, fill)) };
  }
}
