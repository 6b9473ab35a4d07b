// An image's result as pictures at full size. Each keeps the pixel size, and no other metadata.
import { promisify } from 'node:util';
import { deflate } from 'node:zlib';
import type { Job } from '@core/job';
import { centersOf } from '@core/groups/groups';
import { classesOf } from '@shared/groups';
import { METRES, type PixelSize } from '@shared/images/pixel-size';
import type { ImageResult } from '@shared/images/result';
import { USUAL_VIEW, wholeTile, type View } from '@shared/images/views';
import type { ImageSource } from '../../images/image-source';
import type { Look } from '../../images/look';
import { encodePng, type PngLayout } from '../../images/png';
import { tiffContents } from '../../images/reading/tiff/contents';
import { FieldType, GEO_TAGS, isTiff, Tag, type Field } from '../../images/reading/tiff/directory';
import { Compression } from '../../images/reading/tiff/compression';
import { numbersField, rationalField, textField, tiffFile } from '../../images/reading/tiff/write';
import { naturalColors, paintRow, shaderFor } from '../../images/shaders';
import { lookUnder, sceneOf } from '../../images/views';

const STRIP_BYTES = 2 ** 20;

export async function layoutOf(source: ImageSource, result: ImageResult): Promise<Omit<PngLayout, 'bands'>> {
  const { width, height, pixelSize } = await source.picture(result.recipe);
  return { width, height, pixelSize: result.recipe.pixelSize ?? pixelSize };
}

export const greyPng = (job: Job, layout: Omit<PngLayout, 'bands'>, levels: Uint8Array): Promise<Uint8Array> =>
  encodePng(job, { ...layout, bands: 1 }, (y, row) => row.set(levels.subarray(y * row.length, (y + 1) * row.length)));

export async function labelsPng(job: Job, source: ImageSource, result: ImageResult): Promise<Uint8Array> {
  const [layout, segmentation] = [await layoutOf(source, result), await source.segment(result)];
  return encodePng(job, { ...layout, bands: 1 }, (y, row) => segmentation.writeLabels(y * row.length, row));
}

/** A small pixel is given as a resolution. A larger one could pass for a default dpi, so it gets ImageJ's named unit. */
function calibrationFields({ value, height = value, unit }: PixelSize, little: boolean): [Tag, Field][] {
  const centimetres = METRES[unit] / METRES.cm;
  const isMicroscopic = value * centimetres < 1e-3 && value * centimetres > 1e-9;
  const perUnit = (length: number): Field => rationalField(1 / (length * (isMicroscopic ? centimetres : 1)), little);
  return [
    [Tag.XResolution, perUnit(value)],
    [Tag.YResolution, perUnit(height)],
    [Tag.ResolutionUnit, numbersField(FieldType.Short, [isMicroscopic ? 3 : 1], little)],
    ...(isMicroscopic ? [] : [[Tag.Description, textField(`ImageJ=1.11a\nunit=${unit}\n`)] satisfies [Tag, Field]]),
  ];
}

export interface LabelPage {
  fields: Map<number, Field>;
  blocks: Uint8Array[];
  little: boolean;
}

/** A map's geo tags are copied, so that the labels lie over it in a GIS. */
export async function labelPage(job: Job, source: ImageSource, result: ImageResult): Promise<LabelPage> {
  const [labels, { width, height, pixelSize }] = [
    await (await source.segment(result)).labelMap(job),
    await layoutOf(source, result),
  ];
  const pages = isTiff(source.file.bytes) ? tiffContents(source.file.bytes).pages : [];
  const placed = [pages.at(result.recipe.page - 1), pages.at(0)]
    .map((page) => page?.channels[0])
    .find((own) => GEO_TAGS.some((tag) => own?.fields.has(tag)));
  const little = placed?.isLittleEndian ?? true;
  const geo = [...(placed?.fields ?? [])].filter(([tag]) => GEO_TAGS.includes(tag));
  const rows = Math.min(height, Math.ceil(STRIP_BYTES / width));
  const blocks: Uint8Array[] = [];
  for (let at = 0; at < labels.length; at += rows * width) {
    await job.pause();
    blocks.push(await promisify(deflate)(labels.subarray(at, at + rows * width), { level: 2 }));
  }
  const [short, long] = ([FieldType.Short, FieldType.Long] as const).map(
    (type) => (value: number) => numbersField(type, [value], little),
  );
  const fields = new Map<number, Field>([
    [Tag.Width, long(width)],
    [Tag.Height, long(height)],
    [Tag.RowsPerStrip, long(rows)],
    [Tag.Bits, short(8)],
    [Tag.Samples, short(1)],
    [Tag.Photometric, short(1)],
    [Tag.Compression, short(Compression.Deflate)],
    ...(pixelSize ? calibrationFields(pixelSize, little) : []),
    ...(placed ? [...geo, [Tag.NoData, textField('0')] satisfies [Tag, Field]] : []),
  ]);
  return { fields, blocks, little };
}

export const labelsTiff = (pages: LabelPage[]): Uint8Array => tiffFile(pages, pages[0].little);

async function paintedPng(
  job: Job,
  source: ImageSource,
  result: ImageResult,
  view: View,
  look: Omit<Look, 'bands'>,
): Promise<Uint8Array> {
  const [picture, shader] = [
    await source.picture(result.recipe),
    await shaderFor(job, view, await sceneOf(source, result, look)),
  ];
  const tile = wholeTile(picture);
  return encodePng(job, { ...(await layoutOf(source, result)), bands: 4 }, (y, row) => {
    job.report({ stage: 'Drawing the picture', fraction: y / tile.height });
    paintRow(picture, shader, tile, y, new Int32Array(row.buffer));
  });
}

/** A view as the screen shows it. */
export const viewPng = async (job: Job, source: ImageSource, result: ImageResult, view: View): Promise<Uint8Array> =>
  paintedPng(job, source, result, view, await lookUnder(source, result.recipe, view));

/** Sixteen-bit grey keeps its depth, which the screen's colours would lose. */
async function deepGreyPng(job: Job, source: ImageSource, result: ImageResult): Promise<Uint8Array> {
  const segmentation = await source.segment(result);
  const { width, alpha } = segmentation.picture;
  const classes = classesOf(result);
  const levels = naturalColors({ classes, palette: centersOf(result.model) }).map(([level], k) =>
    classes[k].isNoise ? 0 : Math.round(level),
  );
  const bands = alpha || result.rows.used < result.rows.read ? 2 : 1;
  return encodePng(job, { ...(await layoutOf(source, result)), bands, bits: 16 }, (y, row) => {
    const view = new DataView(row.buffer);
    for (let x = 0, pixel = y * width; x < width; x++, pixel++) {
      const own = segmentation.classAt(pixel);
      view.setUint16(2 * bands * x, own < 0 ? 0 : levels[own]);
      if (bands === 2) view.setUint16(4 * x + 2, own < 0 ? 0 : 257 * (alpha?.[pixel] ?? 255));
    }
  });
}

export async function segmentsPng(job: Job, source: ImageSource, result: ImageResult): Promise<Uint8Array> {
  if (result.space === 'grey16') return deepGreyPng(job, source, result);
  return paintedPng(
    job,
    source,
    result,
    { ...USUAL_VIEW, name: 'segments' },
    { picture: await source.picture(result.recipe), display: await source.natural(result.recipe), isClustered: true },
  );
}
