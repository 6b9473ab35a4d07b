// The window's questions about an image.
import { sum } from '@core/arrays';
import { stratifiedDraws } from '@core/data/sampling';
import { draft } from '@core/fit';
import type { Job } from '@core/job';
import type { Model } from '@core/model';
import { seededRandom } from '@core/random';
import { toHex } from '@shared/colors';
import type { ImageRecipe } from '@shared/images/recipe';
import type { ImageResult } from '@shared/images/result';
import { isGreySpace, type ImageSpace } from '@shared/images/spaces';
import {
  wholeTile,
  type Bitmap,
  type CloudPoint,
  type ColorCloud,
  type ImageOverview,
  type PixelView,
  type Tile,
  type View,
} from '@shared/images/views';
import { swatchOf, toLevels } from './color-spaces';
import { colorSettings, lightnessIn } from './fit-colors';
import type { ImageSource } from './image-source';
import { TRANSPARENT, type Picture } from './picture';
import { originalShader, paint, shaderFor, toScreen } from './shaders';

const DRAFT_SIDE = 700;
const CLOUD_POINTS = 700;

export async function imageOverview(source: ImageSource): Promise<ImageOverview> {
  const { width, height, isGrey, bits, colors } = await source.picture();
  return { kind: 'image', width, height, isGrey, bits, colors: colors.counts.length };
}

function screenPalette(picture: Picture, space: ImageSpace, { centers }: Model): number[][] {
  const screen = toScreen(picture);
  return centers.map((center) => {
    const levels = toLevels(space, center).map((level) => screen(space === 'grey16' ? level : 257 * level));
    return isGreySpace(space) ? [levels[0], levels[0], levels[0]] : levels;
  });
}

export async function paintOriginal(job: Job, source: ImageSource, tile: Tile): Promise<Bitmap> {
  const picture = await source.picture();
  return paint(job, picture, originalShader(picture), tile);
}

export async function paintResult(
  job: Job,
  source: ImageSource,
  result: ImageResult,
  view: View,
  tile: Tile,
): Promise<Bitmap> {
  const picture = await source.picture();
  const palette = screenPalette(picture, await source.space(result.recipe), result.model);
  return paint(job, picture, shaderFor(view, await source.segment(result), palette, picture), tile);
}

/** A small, rough picture of what a recipe will give, long before its fit ends. Null where none can be had quickly. */
export async function paintDraft(
  job: Job,
  source: ImageSource,
  asked: ImageRecipe,
  view: View,
): Promise<Bitmap | null> {
  if (asked.saved || asked.smooth) return null;
  const [picture, space, data] = [await source.picture(), await source.space(asked), await source.data(asked)];
  const { clusters, ...settings } = colorSettings(asked.settings, data, space);
  if (clusters === 'auto' || view.group >= clusters) return null;
  const model = await draft(job, data, { ...settings, clusters }, lightnessIn(space));
  const shader = shaderFor(view, await source.segmentBy(asked, model), screenPalette(picture, space, model), picture);
  return paint(job, picture, shader, wholeTile(picture, DRAFT_SIDE));
}

export async function pixelAt(
  source: ImageSource,
  result: ImageResult,
  x: number,
  y: number,
): Promise<PixelView | null> {
  const { width, height, colorOf, colors, isGrey, bits } = await source.picture();
  const pixel = y * width + x;
  if (x >= width || y >= height || colorOf[pixel] === TRANSPARENT) return null;
  const rgb = [colors.red, colors.green, colors.blue].map((channel) => channel[colorOf[pixel]] / 257);
  const levels = isGrey ? [Math.round(rgb[0] * (bits === 16 ? 257 : 1))] : rgb.map(Math.round);
  return { levels, hex: toHex(rgb), memberships: [...(await source.segment(result)).membershipsAt(pixel)] };
}

/** Colours against the two channels on which the centres differ most; grey levels against their share of the pixels. */
export async function colorCloud(source: ImageSource, { recipe, model, columns }: ImageResult): Promise<ColorCloud> {
  const [space, { sample }] = [await source.space(recipe), await source.data(recipe)];
  const spread = (k: number): number =>
    Math.max(...model.centers.map((c) => c[k])) - Math.min(...model.centers.map((c) => c[k]));
  const [across, up = -1] = columns.map((_, k) => k).sort((a, b) => spread(b) - spread(a));
  const drawn = [...stratifiedDraws(sample.weights, CLOUD_POINTS, seededRandom(0))];
  const place = (point: number[], share: number): CloudPoint => ({
    x: point[across],
    y: up < 0 ? share : point[up],
    hex: swatchOf(space, point).hex,
  });
  const total = sum(sample.weights);
  const title = (k: number): string =>
    ({ L: 'L (dark to light)', a: 'a (green to red)', b: 'b (blue to yellow)', grey: 'Grey level' })[columns[k]] ??
    columns[k];
  return {
    titles: [title(across), up < 0 ? 'Share of the pixels (%)' : title(up)],
    points: drawn.map(([row]) =>
      place(
        sample.columns.map((column) => column[row]),
        (100 * sample.weights[row]) / total,
      ),
    ),
    centers: model.centers.map((center) => place(center, 0)),
  };
}
