// Which bands are shown. They are chosen apart from those that are clustered.
import { range } from '@core/arrays';
import { centersOf } from '@core/groups/groups';
import { readingOf, type ImageRecipe } from '@shared/images/recipe';
import { LEFT_OUT } from './color-index';
import { automaticDisplay, CLIPPED_SHARES, screenColor, type Display } from './display';
import { forEvenPixels } from './levels';
import type { Picture } from './picture';
import { isNumbered, valuesAt } from './pixel-space';
import type { Segmentation } from './segmentation';

/** The original as it is drawn. */
export interface Look {
  /** It holds the bands that are shown. */
  picture: Picture;
  display: Display;
  /** The file's bands that are shown, from 1. */
  bands: number[];
  /** Whether `picture` is the one that is clustered, so that a centre can be shown as a colour. */
  isClustered: boolean;
}

const SAMPLED_PIXELS = 50_000;
/** For a cluster so small that the sample misses it. */
const UNSEEN = [128, 128, 128];
const TRUE_COLORS = [/^red$/i, /^green$/i, /^blue$/i];
const SENTINEL_BANDS = 13;
const SENTINEL_COLORS = [/^(B0?|band )4$/i, /^(B0?|band )3$/i, /^(B0?|band )2$/i];

/** For each of the picture's bands, its number in the file. */
export function fileBandsOf({ bandNames, contents }: Picture, recipe: ImageRecipe): number[] {
  let after = 0;
  return (
    readingOf(recipe).bands ??
    bandNames.map((name) => (after = contents.bandNames.indexOf(name, after) + 1 || after + 1))
  );
}

/** Only Sentinel-2 has a band 8A. A file that has lost the names is taken for it by the count of its bands. */
const isSentinel = (names: string[]): boolean =>
  names.some((name) => /^B0?8A$/i.test(name)) || (names.length === SENTINEL_BANDS && names.every(isNumbered));

/** The places of the bands that the file calls red, green and blue, or that are those of Sentinel-2, or else of the first three. */
function usualPlaces({ bandNames, contents }: Picture): number[] {
  const patterns = isSentinel(contents.bandNames) ? SENTINEL_COLORS : TRUE_COLORS;
  const named = patterns.map((pattern) => bandNames.findIndex((name) => pattern.test(name)));
  return named.includes(-1) ? range(Math.min(3, bandNames.length)) : named;
}

/** `read` gives a picture of other bands of the same page. A file that lacks the chosen bands is shown in the usual way. */
export async function lookOf(
  clustered: Picture,
  recipe: ImageRecipe,
  read: (bands: number[]) => Promise<Picture>,
): Promise<Look> {
  const held = fileBandsOf(clustered, recipe);
  const within = (picture: Picture, numbers: number[], bands: number[]): Look => ({
    picture,
    bands,
    display: automaticDisplay(
      picture,
      bands.map((band) => numbers.indexOf(band)),
      isSentinel(picture.contents.bandNames) ? CLIPPED_SHARES.landscape : CLIPPED_SHARES.usual,
    ),
    isClustered: picture === clustered,
  });
  const usual = (): Look =>
    within(
      clustered,
      held,
      usualPlaces(clustered).map((k) => held[k]),
    );
  const asked = recipe.shownBands;
  if (!asked || asked.some((band) => band > clustered.contents.bandNames.length)) return usual();
  if (asked.every((band) => held.includes(band))) return within(clustered, held, asked);
  const numbers = [...new Set(asked)].sort((a, b) => a - b);
  const picture = await read(numbers);
  return picture.width === clustered.width && picture.height === clustered.height
    ? within(picture, numbers, asked)
    : usual();
}

/** Each cluster's colour on the screen: that of its centre, or where other bands are shown, the mean of its pixels'. */
export function clusterColors(
  { picture, display, isClustered }: Omit<Look, 'bands'>,
  segmentation: Segmentation,
): number[][] {
  const { model, space } = segmentation.classed;
  const centers = centersOf(model);
  if (isClustered) return centers.map((center) => screenColor(display, valuesAt(space, picture, center)));
  const { colorOf, bands } = picture;
  const [sums, counts] = [centers.map(() => bands.map(() => 0)), centers.map(() => 0)];
  forEvenPixels(colorOf.length, SAMPLED_PIXELS, (pixel) => {
    const [j, color] = [segmentation.labelAt(pixel) - 1, colorOf[pixel]];
    if (j < 0 || j >= centers.length || color === LEFT_OUT) return;
    counts[j]++;
    bands.forEach((band, k) => (sums[j][k] += band[color]));
  });
  return sums.map((own, j) =>
    counts[j] > 0
      ? screenColor(
          display,
          own.map((total) => total / counts[j]),
        )
      : UNSEEN,
  );
}
