// An image's result as pictures at full size.
import type { Job } from '@core/job';
import type { ImageResult } from '@shared/images/result';
import { wholeTile } from '@shared/images/views';
import type { Content } from '../../files/disk';
import type { ImageSource } from '../../images/image-source';
import type { Picture } from '../../images/picture';
import { originalShader, paint, withAlpha } from '../../images/shaders';
import { paintResult } from '../../images/views';
import { encodePng } from '../../images/vips';

const fullSize = (picture: Picture) => wholeTile(picture, Math.max(picture.width, picture.height));

export async function labelsPng(job: Job, source: ImageSource, result: ImageResult): Promise<Uint8Array> {
  const segmentation = await source.segment(result);
  return encodePng(await segmentation.labelMap(job), segmentation.picture.width, segmentation.picture.height);
}

/** Sixteen-bit grey keeps its depth, which the screen's colours would lose. */
async function deepGreyPng(job: Job, source: ImageSource, result: ImageResult): Promise<Uint8Array> {
  const { width, height, alpha } = await source.picture();
  const labels = await (await source.segment(result)).labelMap(job);
  const levels = [0, ...result.model.centers.map(([level]) => Math.round(level)), 0];
  const bands = alpha ? 2 : 1;
  const samples = new Uint16Array(labels.length * bands);
  labels.forEach((label, pixel) => (samples[pixel * bands] = levels[label]));
  alpha?.forEach((opacity, pixel) => (samples[2 * pixel + 1] = 257 * opacity));
  return encodePng(samples, width, height);
}

export async function segmentsPng(job: Job, source: ImageSource, result: ImageResult): Promise<Uint8Array> {
  if (result.space === 'grey16') return deepGreyPng(job, source, result);
  const { rgba, width, height } = await paintResult(
    job,
    source,
    result,
    { name: 'segments', group: 0 },
    fullSize(await source.picture()),
  );
  return encodePng(rgba, width, height);
}

const LAYERS = ['mask', 'membership', 'cutout'];

function layerPrefix(stem: string, name: string, j: number): string {
  const words = name
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, '-')
    .replace(/^-|-$/g, '');
  return `${stem}-${j + 1}-${Array.from(words).slice(0, 40).join('')}`;
}

export const layerNames = ({ names }: ImageResult, stem: string): string[] =>
  names.flatMap((name, j) => LAYERS.map((layer) => `${layerPrefix(stem, name, j)}-${layer}.png`));

/** For each group: a black and white mask, a grey membership map, and the original with its membership as alpha. */
export async function* layerFiles(
  job: Job,
  source: ImageSource,
  result: ImageResult,
  stem: string,
): AsyncGenerator<[name: string, content: Content]> {
  const [picture, segmentation] = [await source.picture(), await source.segment(result)];
  const { width, height } = picture;
  const labels = await segmentation.labelMap(job);
  const original = originalShader(picture);
  for (const [j, name] of result.names.entries()) {
    job.report({ stage: `Writing the layers of ${name}`, fraction: j / result.names.length });
    const prefix = layerPrefix(stem, name, j);
    const mask = labels.map((label) => (label === j + 1 ? 255 : 0));
    yield [`${prefix}-mask.png`, [await encodePng(mask, width, height)]];

    const memberships = new Uint8Array(labels.length);
    // One visit to each pixel fills both, since smoothed memberships are costly.
    const shader = (pixel: number): number => {
      memberships[pixel] = Math.round(255 * segmentation.membershipsAt(pixel)[j]);
      return withAlpha(original(pixel, 1), memberships[pixel]);
    };
    const cutOut = await paint(job, picture, shader, fullSize(picture));
    yield [`${prefix}-membership.png`, [await encodePng(memberships, width, height)]];
    yield [`${prefix}-cutout.png`, [await encodePng(cutOut.rgba, width, height)]];
  }
}
