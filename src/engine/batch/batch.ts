import { prepare } from '@core/data/prepare';
import { InputError } from '@core/input-error';
import { quietly, type Job } from '@core/job';
import type { ImageRecipe } from '@shared/images/recipe';
import { imageModelOf, type ImageResult } from '@shared/images/result';
import { stemOf } from '@shared/wording/format';
import type { BatchPalette } from '@shared/images/views';
import { deliver } from '../files/delivery';
import { openOutputFolder, type AddToFolder } from '../files/output-folder';
import { labelsPng, segmentsPng } from '../outputs/image/pictures';
import { sharesCsv } from '../outputs/image/palette';
import { openSource } from '../source';
import { colorPoints } from '../images/color-spaces';
import { ColorTable } from '../images/color-table';
import { fitColors, spaceFor } from '../images/fit-colors';
import type { ImageSource } from '../images/image-source';
import { imagesIn, type BatchImage } from './inputs';

export interface Batch {
  done: { name: string; result: ImageResult }[];
  failed: { name: string; message: string }[];
}

async function openImage(job: Job, path: string): Promise<ImageSource> {
  const { source } = await openSource(quietly(job), path);
  if (source.kind !== 'image') throw new InputError('unreadable', 'This is not a PNG, JPEG, WebP, TIFF or GIF image.');
  return source;
}

/** Lists a fault of the file, and lets a cancel or a fault of the disk end the batch. */
function faultOf(error: unknown): string {
  if (error instanceof InputError && !['not-written', 'replaces-input', 'same-output'].includes(error.code))
    return error.message;
  throw error;
}

/** One fit to the pixels of all the images together. Files that cannot be read are listed later. */
async function withSharedPalette(job: Job, paths: string[], recipe: ImageRecipe): Promise<ImageRecipe> {
  const pooled = new ColorTable();
  const depth: { isGrey: boolean; bits: 8 | 16 } = { isGrey: true, bits: 8 };
  for (const [i, path] of paths.entries()) {
    job.report({ stage: `Gathering colours, image ${i + 1} of ${paths.length}`, fraction: i / paths.length });
    try {
      const { colors, isGrey, bits } = await (await openImage(job, path)).clustered(recipe.smooth);
      // Pooled 16-bit colours would have no bound.
      const level = (value: number): number => (isGrey ? value : 257 * Math.round(value / 257));
      colors.counts.forEach((count, c) =>
        pooled.add(level(colors.red[c]), level(colors.green[c]), level(colors.blue[c]), count),
      );
      depth.isGrey &&= isGrey;
      if (bits === 16) depth.bits = 16;
    } catch (error) {
      faultOf(error);
    }
  }
  if (pooled.size === 0) return recipe;
  const space = spaceFor(depth, recipe);
  return {
    ...recipe,
    saved: imageModelOf(await fitColors(job, prepare(colorPoints(pooled.colors(), space), 'partial'), recipe, space)),
  };
}

export interface BatchRequest {
  /** Images, or folders of them. */
  paths: string[];
  recipe: ImageRecipe;
  palette: BatchPalette;
  /** Null writes nothing. */
  folder: string | null;
  overwrite: boolean;
}

const SHARES = 'shares.csv';
const outputsOf = (name: string): string[] => ['segments', 'labels'].map((kind) => `${stemOf(name)}-${kind}.png`);

async function segmentEach(
  job: Job,
  images: BatchImage[],
  request: BatchRequest,
  write: AddToFolder | null,
): Promise<Batch> {
  const paths = images.map(({ path }) => path);
  const asked = request.recipe;
  const recipe = request.palette === 'shared' && !asked.saved ? await withSharedPalette(job, paths, asked) : asked;
  const batch: Batch = { done: [], failed: [] };
  for (const [i, { path, name }] of images.entries()) {
    job.report({ stage: `Image ${i + 1} of ${images.length}`, fraction: i / images.length });
    try {
      const source = await openImage(job, path);
      const result = await source.fit(quietly(job), recipe);
      const [segments, labels] = outputsOf(name);
      await write?.(segments, [await segmentsPng(quietly(job), source, result)]);
      await write?.(labels, [await labelsPng(quietly(job), source, result)]);
      batch.done.push({ name, result });
    } catch (error) {
      batch.failed.push({ name, message: faultOf(error) });
    }
  }
  if (batch.done.length > 0) await write?.(SHARES, [sharesCsv(batch.done)]);
  await job.pause();
  return batch;
}

/** Segments each image in turn. With a folder, writes its segments and labels there, and one table of all the shares. */
export async function runBatch(job: Job, request: BatchRequest): Promise<Batch> {
  const { folder, overwrite } = request;
  const images = await imagesIn(request.paths, folder, outputsOf);
  if (folder === null) return segmentEach(job, images, request, null);
  const plan = { names: [...images.flatMap(({ name }) => outputsOf(name)), SHARES], series: null };
  return deliver(
    images.map(({ path }) => path),
    async (delivery) => segmentEach(job, images, request, await openOutputFolder(delivery, folder, plan, overwrite)),
  );
}
