import { readdir, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { prepare } from '@core/data/prepare';
import { InputError } from '@core/input-error';
import { quietly, type Job } from '@core/job';
import { stemOf } from '@shared/wording/format';
import { IMAGE_ENDINGS, type BatchPalette } from '@shared/images/views';
import type { ImageRecipe } from '@shared/recipe';
import { savedModelOf, type Result } from '@shared/result';
import { checkNotInput, makeFolder, writeAtomically } from '../files/disk';
import { labelsPng, segmentsPng } from '../outputs/image/pictures';
import { sharesCsv } from '../outputs/image/palette';
import { openSource } from '../source';
import { colorPoints } from '../images/color-spaces';
import { ColorTable } from '../images/color-table';
import { fitColors, spaceFor } from '../images/fit-colors';
import type { ImageSource } from '../images/image-source';

export interface Batch {
  done: { name: string; result: Result }[];
  failed: { name: string; message: string }[];
}

const OUR_OUTPUT = /-(segments|labels)\.png$/;

/** The paths, with each folder replaced by its images. Hidden files and the outputs of earlier batches are passed over. */
export async function imagesIn(paths: string[]): Promise<string[]> {
  const isImage = (name: string): boolean =>
    IMAGE_ENDINGS.includes(name.split('.').pop()?.toLowerCase() ?? '') &&
    !name.startsWith('.') &&
    !OUR_OUTPUT.test(name);
  const { compare } = new Intl.Collator('en', { numeric: true });
  const expand = async (path: string): Promise<string[]> =>
    (await stat(path).catch(() => null))?.isDirectory()
      ? (await readdir(path))
          .filter(isImage)
          .sort(compare)
          .map((name) => join(path, name))
      : [path];
  const images = (await Promise.all(paths.map(expand))).flat();
  if (images.length === 0)
    throw new InputError('no-images', 'The folder holds no PNG, JPEG, WebP, TIFF or GIF images.');
  return images;
}

/** Names whose stems differ in more than letter case, so that no image's outputs replace another's. */
function distinctNames(paths: string[]): string[] {
  const taken = new Set<string>();
  return paths.map((path) => {
    const [name, stem] = [basename(path), stemOf(basename(path))];
    let own = stem;
    for (let copy = 2; taken.has(own.toLowerCase()); copy++) own = `${stem}-${copy}`;
    taken.add(own.toLowerCase());
    return own + name.slice(stem.length);
  });
}

async function openImage(job: Job, path: string): Promise<ImageSource> {
  const { source } = await openSource(quietly(job), path);
  if (source.kind !== 'image') throw new InputError('unreadable', 'This is not a PNG, JPEG, WebP, TIFF or GIF image.');
  return source;
}

/** Lists a fault of the file, and lets a cancel or a fault of the disk end the batch. */
function faultOf(error: unknown): string {
  if (error instanceof InputError && !['not-written', 'replaces-input'].includes(error.code)) return error.message;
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
    saved: savedModelOf(await fitColors(job, prepare(colorPoints(pooled.colors(), space), 'partial'), recipe, space)),
  };
}

/** Segments each image in turn. With a folder, writes its segments and labels there, and one table of all the shares. */
export async function runBatch(
  job: Job,
  paths: string[],
  asked: ImageRecipe,
  palette: BatchPalette,
  folder: string | null,
): Promise<Batch> {
  const write = async (name: string, content: () => Promise<Uint8Array> | string): Promise<void> => {
    if (folder === null) return;
    await checkNotInput(join(folder, name), paths);
    await writeAtomically(join(folder, name), [await content()]);
  };
  if (folder !== null) await makeFolder(folder);
  const recipe = palette === 'shared' && !asked.saved ? await withSharedPalette(job, paths, asked) : asked;
  const batch: Batch = { done: [], failed: [] };
  for (const [i, name] of distinctNames(paths).entries()) {
    job.report({ stage: `Image ${i + 1} of ${paths.length}`, fraction: i / paths.length });
    try {
      const source = await openImage(job, paths[i]);
      const result = await source.fit(quietly(job), recipe);
      await write(`${stemOf(name)}-segments.png`, () => segmentsPng(quietly(job), source, result));
      await write(`${stemOf(name)}-labels.png`, () => labelsPng(quietly(job), source, result));
      batch.done.push({ name, result });
    } catch (error) {
      batch.failed.push({ name, message: faultOf(error) });
    }
  }
  if (batch.done.length > 0) await write('shares.csv', () => sharesCsv(batch.done));
  return batch;
}
