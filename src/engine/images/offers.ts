// Notes that offer another way to cluster, where the result shows the need for it.
import { range, sum } from '@core/arrays';
import { columnStatistics } from '@core/data/statistics';
import type { ImageResult } from '@shared/images/result';
import { isColorSpace } from '@shared/images/spaces';
import { fact, type Note } from '@shared/note';
import { listed, percent } from '@shared/wording/format';
import { fromLevels } from './color-spaces';
import type { WeightedColors } from './fit-points';
import { columnsIn } from './pixel-space';
import { pickSamples } from './raster';
import type { Segmentation } from './segmentation';

/** Two clusters are one surface in light and in shade if they differ this much in brightness and this little in chroma. */
const [MIN_BRIGHTNESS_RATIO, MAX_CHROMA_GAP] = [1.5, 0.07];
/** With less variety of chroma than this, brightness is all that there is to go by. */
const MIN_CHROMA_SPREAD = 0.04;
const MIN_LONE_SHARE = 0.05;
const NOISE_DRAWS = 10_000;
const SPREAD_COLORS = 20_000;

/** The deviation of the pixels' chroma, from an even sample of their colours. */
function chromaSpread(colors: WeightedColors): number {
  const step = Math.ceil(colors.weights.length / SPREAD_COLORS);
  const places = range(Math.ceil(colors.weights.length / step)).map((i) => i * step);
  const weights = new Float64Array(pickSamples(colors.weights, places));
  const columns = columnsIn(
    { space: 'chroma', white: null, columns: [] },
    colors,
    colors.bands.map((band) => pickSamples(band, places)),
  );
  return Math.hypot(...columns.map((column) => columnStatistics(column, weights).deviation));
}

function shadeOffer({ space, palette, sizes }: ImageResult, colors: WeightedColors): Note[] {
  if (!isColorSpace(space) || space === 'chroma' || space === 'density') return [];
  const chromas = palette.map(({ levels }) => fromLevels('chroma', levels));
  const brightness = palette.map(({ levels }) => sum(levels));
  const isPair = (a: number, b: number): boolean =>
    Math.max(brightness[a] / brightness[b], brightness[b] / brightness[a]) >= MIN_BRIGHTNESS_RATIO &&
    Math.hypot(...chromas[a].map((share, k) => share - chromas[b][k])) <= MAX_CHROMA_GAP;
  const paired = sum(palette.map((_, a) => (palette.some((_, b) => isPair(a, b)) ? sizes[a] : 0)));
  if (2 * paired < sum(sizes) || chromaSpread(colors) < MIN_CHROMA_SPREAD) return [];
  return [
    fact(
      'light-and-shade',
      'Some clusters look like one colour in light and in shade. Colour without brightness (chroma) would join them.',
    ),
  ];
}

/** Noise leaves pixels whose class is not that of most of their neighbours. An edge leaves few. */
function smoothOffer({ recipe }: ImageResult, segmentation: Segmentation): Note[] {
  if (recipe.smooth) return [];
  const { width, colorOf } = segmentation.picture;
  let [seen, lone] = [0, 0];
  for (let at = width; at < colorOf.length - width; at += Math.max(1, (colorOf.length / NOISE_DRAWS) * Math.SQRT1_2)) {
    const pixel = Math.floor(at);
    const [own, ...around] = [0, -1, 1, -width, width].map((offset) => segmentation.classAt(pixel + offset));
    if (own < 0 || around.includes(-1)) continue;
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
  const named = listed(accents.map(({ hex, share }) => `${hex} (${percent(share, 1)})`));
  return accents.length > 0
    ? [
        fact(
          'accents',
          `No cluster stands for the vivid ${accents.length > 1 ? 'accents' : 'accent'} ${named}. A locked colour becomes a centre.`,
        ),
      ]
    : [];
}

export const offersFor = (result: ImageResult, segmentation: Segmentation, colors: WeightedColors): Note[] =>
  result.recipe.saved
    ? []
    : [...shadeOffer(result, colors), ...smoothOffer(result, segmentation), ...accentOffer(result)];
