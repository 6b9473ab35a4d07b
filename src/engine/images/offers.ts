// Notes that offer another way to cluster, where the result shows the need for it.
import { sum } from '@core/arrays';
import { columnStatistics } from '@core/data/statistics';
import type { ImageResult } from '@shared/images/result';
import { fact, type Note } from '@shared/note';
import { listed, percent } from '@shared/wording/format';
import { colorColumns } from './color-spaces';
import { forEvenPixels } from './levels';
import { brightnessIn } from './light/cells';
import { evenLightOffer } from './light/notes';
import { pickSamples } from './raster';
import type { Segmentation } from './segmentation';

const DRAWS = 8000;
/** Pixels whose chroma rounds to the same step of this size are taken for one surface. */
const CHROMA_STEP = 0.04;
/** A surface is split by light if two clusters each have this much of it, and one is this many times as bright. */
const [MIN_PART, MIN_BRIGHTNESS_RATIO] = [0.2, 1.6];
const MIN_SPLIT_SHARE = 0.25;
/** With less variety of chroma than this, brightness is all that there is to go by. */
const MIN_CHROMA_SPREAD = 0.05;
/** Below this share of white, a chroma is mostly noise. */
const MIN_BRIGHTNESS = 0.08;
const MIN_LONE_SHARE = 0.05;

/** Each part is the brightnesses of one cluster's pixels on the surface. */
function isSplitByLight(parts: number[][]): boolean {
  const total = sum(parts.map(({ length }) => length));
  const means = parts.filter(({ length }) => length >= MIN_PART * total).map((part) => sum(part) / part.length);
  return Math.max(...means) >= MIN_BRIGHTNESS_RATIO * Math.min(...means);
}

function shadeOffer({ space }: ImageResult, segmentation: Segmentation, drawn: number[]): Note[] {
  const { bands, white, colorOf } = segmentation.picture;
  if (white === null || space === 'chroma' || space === 'density') return [];
  const brightnessAt = brightnessIn(segmentation.picture);
  const lit = drawn.filter((pixel) => brightnessAt(pixel) >= MIN_BRIGHTNESS * white);
  const colors = lit.map((pixel) => colorOf[pixel]);
  const chroma = colorColumns(
    'chroma',
    bands.map((band) => pickSamples(band, colors)),
    white,
  );
  const weights = new Float64Array(lit.length).fill(1);
  if (Math.hypot(...chroma.map((column) => columnStatistics(column, weights).deviation)) < MIN_CHROMA_SPREAD) return [];

  const surfaces = new Map<number, Partial<Record<number, number[]>>>();
  lit.forEach((pixel, i) => {
    const key = 100 * Math.round(chroma[0][i] / CHROMA_STEP) + Math.round(chroma[1][i] / CHROMA_STEP);
    const byCluster = surfaces.get(key) ?? {};
    (byCluster[segmentation.labelAt(pixel)] ??= []).push(brightnessAt(pixel));
    surfaces.set(key, byCluster);
  });
  const split = [...surfaces.values()]
    .map((byCluster) => Object.values(byCluster) as number[][])
    .filter(isSplitByLight);
  if (split.flat(2).length < MIN_SPLIT_SHARE * drawn.length) return [];
  return [
    fact(
      'light-and-shade',
      'Some clusters look like one colour in light and in shade. Colour without brightness (chroma) would join them.',
    ),
  ];
}

/** Noise leaves pixels whose class is not that of most of their neighbours. An edge leaves few. */
function smoothOffer({ recipe }: ImageResult, segmentation: Segmentation, drawn: number[]): Note[] {
  if (recipe.smooth) return [];
  const { width, colorOf } = segmentation.picture;
  const offsets = [-1, 1, -width, width];
  let [seen, lone] = [0, 0];
  for (const pixel of drawn.filter((at) => at >= width && at < colorOf.length - width)) {
    const own = segmentation.classAt(pixel);
    const around = offsets.map((offset) => segmentation.classAt(pixel + offset));
    if (around.includes(-1)) continue;
    seen++;
    if (around.filter((other) => other !== own).length >= 3) lone++;
  }
  if (seen < 100 || lone < MIN_LONE_SHARE * seen) return [];
  return [
    fact(
      'noisy',
      `About ${percent(lone / seen)} of the pixels differ from most of their neighbours, as noise makes them. Smooth would settle them.`,
    ),
  ];
}

function accentOffer({ accents }: ImageResult): Note[] {
  if (accents.length === 0) return [];
  const named = listed(accents.map(({ hex, share }) => `${hex} (${percent(share, 1)})`));
  const noun = accents.length > 1 ? 'accents' : 'accent';
  return [fact('accents', `No cluster stands for the vivid ${noun} ${named}. A locked colour becomes a centre.`)];
}

export function offersFor(result: ImageResult, segmentation: Segmentation): Note[] {
  const drawn: number[] = [];
  forEvenPixels(segmentation.picture.colorOf.length, DRAWS, (pixel) => {
    if (segmentation.labelAt(pixel) > 0) drawn.push(pixel);
  });
  return [
    ...evenLightOffer(result.recipe, segmentation),
    ...shadeOffer(result, segmentation, drawn),
    ...smoothOffer(result, segmentation, drawn),
    ...accentOffer(result),
  ];
}
