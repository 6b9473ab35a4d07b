// The colours that a fit sees.
import { indicesWhere, joined, sum } from '@core/arrays';
import type { Points } from '@core/data/points';
import { seededRandom } from '@core/random';
import { fact, type Note } from '@shared/note';
import { count, counted } from '@shared/wording/format';
import type { Picture } from './picture';
import { columnsIn, type PixelSpace, type Values } from './pixel-space';
import { pickSamples, type Samples } from './raster';
import { strayPixels } from './strays';
import { showsPicture } from './texture';

/** Some of a picture's colours, each with the pixels that it stands for. */
export interface WeightedColors extends Values {
  weights: Float64Array;
  /** Whether each band shows a picture, and not only noise. Null for bands that share a range, as a photo's do. */
  pictured: boolean[] | null;
  notes: Note[];
}

/** A fit holds each value as a float64, twice over, so deep images are fitted on about this many. */
export const MAX_FIT_VALUES = 3 * 2 ** 20;
const TEXTURE_DRAWS = 10_000;

/** One pixel from each of `draws` equal stretches of the colours, so that the weights still add up to the pixels. */
export function drawnColors(counts: Uint32Array, draws: number): Uint32Array {
  const stretch = sum(counts) / draws;
  const random = seededRandom(0);
  const colors = new Uint32Array(draws);
  for (let draw = 0, color = -1, passed = 0; draw < draws; draw++) {
    const target = (draw + random()) * stretch;
    while (passed <= target && color < counts.length - 1) passed += counts[++color];
    colors[draw] = color;
  }
  return colors;
}

/** Every colour with its count, less any hot pixels. With over `maxValues` values, a seeded sample of the pixels. */
export function weightedColors(picture: Picture, maxValues: number, keepsStrays: boolean): WeightedColors {
  const { bands, bandNames, white, colorOf } = picture;
  const strays = keepsStrays ? new Set<number>() : strayPixels(picture);
  const counts = strays.size > 0 ? picture.counts.slice() : picture.counts;
  for (const pixel of strays) counts[colorOf[pixel]]--;
  const draws = Math.ceil(maxValues / Math.max(3, bands.length));
  let present = 0;
  for (let color = 0; color < counts.length; color++) if (counts[color] > 0) present++;
  const isSampled = present > draws;
  const colors = isSampled
    ? drawnColors(counts, draws)
    : present < counts.length && indicesWhere(counts.length, (color) => counts[color] > 0);
  const picked = (values: Samples): Samples => (colors ? pickSamples(values, colors) : values);
  const weights = isSampled ? new Float64Array(draws).fill(sum(counts) / draws) : new Float64Array(picked(counts));
  const strayNote = `${counted(strays.size, 'lone pixel')} with a value far beyond the rest had no say in the centres, and ${strays.size === 1 ? 'is' : 'are'} counted in the nearest cluster.`;
  const sampleNote = `The centres and the quality indices come from a seeded sample of ${count(draws)} pixels. Every pixel was then labelled and counted.`;
  const sharesRange = white !== null || bands.length === 1 || bands[0].BYTES_PER_ELEMENT === 1;
  return {
    bandNames,
    white,
    weights,
    pictured: sharesRange ? null : bands.map((_, k) => showsPicture(picture, k, strays, TEXTURE_DRAWS)),
    bands: colors ? bands.map(picked) : bands,
    notes: [
      ...(strays.size > 0 ? [fact('stray-pixels', strayNote)] : []),
      ...(isSampled ? [fact('sampled-pixels', sampleNote)] : []),
    ],
  };
}

export function pointsOf(space: PixelSpace, parts: WeightedColors[]): Points {
  const each = parts.map((part) => ({ columns: columnsIn(space, part, part.bands), weights: part.weights }));
  if (each.length === 1) return each[0];
  return {
    columns: space.columns.map((_, k) => joined(each.map(({ columns }) => columns[k]))),
    weights: joined(each.map(({ weights }) => weights)),
  };
}
