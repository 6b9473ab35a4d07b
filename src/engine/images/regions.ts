// The part of a picture that its regions keep. A pixel is inside a shape if its centre is.
import { deflateSync, inflateSync } from 'node:zlib';
import { range } from '@core/arrays';
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { toHex } from '@shared/colors';
import { boundsOf, MAX_MASK_PARTS, type Region, type RegionMask } from '@shared/images/regions';
import { count } from '@shared/wording/format';
import { kindOf } from '../files/kind';
import { countsOf, indexColors, LEFT_OUT } from './color-index';
import type { Picture } from './picture';
import type { Samples } from './raster';
import { decodePage } from './reading/read-raster';
import { isJpeg } from './reading/vips-page';

/** Where the line at height `y` enters and leaves the shape, from left to right. */
function crossings({ shape, points }: Region, y: number): number[] {
  if (shape === 'polygon') {
    const found = points.flatMap(([x1, y1], i) => {
      const [x2, y2] = points[(i + 1) % points.length];
      return y1 <= y === y2 <= y ? [] : [x1 + ((y - y1) * (x2 - x1)) / (y2 - y1)];
    });
    return found.sort((a, b) => a - b);
  }
  const { left, top, right, bottom } = boundsOf(points);
  if (y < top || y >= bottom) return [];
  if (shape === 'rectangle') return [left, right];
  const reach = ((right - left) / 2) * Math.sqrt(1 - ((2 * y - top - bottom) / (bottom - top)) ** 2);
  return [(left + right) / 2 - reach, (left + right) / 2 + reach];
}

/** The runs of a row's pixels that are in the shape, each from its first column up to the one after its last. */
export function spansOf(region: Region, y: number, width: number): [from: number, to: number][] {
  const columns = crossings(region, y + 0.5).map((x) => Math.min(width, Math.max(0, Math.ceil(x - 0.5))));
  return range(columns.length / 2).map((i) => [columns[2 * i], columns[2 * i + 1]]);
}

/** For each row of pixels, those of the shapes that may reach into it, in their order. */
export function shapesByRow<Shaped extends Region>(shapes: Shaped[], height: number): Shaped[][] {
  const rows = range(height).map((): Shaped[] => []);
  for (const shape of shapes) {
    const { top, bottom } = boundsOf(shape.points);
    for (let y = Math.max(0, Math.floor(top)); y < Math.min(height, bottom); y++) rows[y].push(shape);
  }
  return rows;
}

export function maskBits(mask: RegionMask, { width, height }: Picture): Uint8Array {
  if (mask.width !== width || mask.height !== height) {
    throw new InputError(
      'mask-size',
      `The mask ${mask.name} is ${count(mask.width)} × ${count(mask.height)} pixels and the image is ${count(width)} × ${count(height)}. They must be the same size.`,
    );
  }
  return inflateSync(Buffer.from(mask.bits, 'base64'), { maxOutputLength: Math.ceil((width * height) / 8) });
}

/** What is included by any shape or by the mask, or everything if nothing is, less what any shape excludes. */
export async function withinRegions(
  job: Job,
  picture: Picture,
  regions: Region[],
  mask: RegionMask | null,
): Promise<Picture> {
  const { width, height } = picture;
  const bits = mask && maskBits(mask, picture);
  const [included, excluded] = ['include', 'exclude'].map((mode) => regions.filter((region) => region.mode === mode));
  const colorOf = picture.colorOf.slice();
  const [inside, byRow] = [new Uint8Array(width), shapesByRow([...included, ...excluded], height)];
  for (let y = 0; y < height; y++) {
    await job.pause();
    const first = y * width;
    inside.fill(included.length === 0 ? 1 : 0);
    if (bits) for (let x = 0; x < width; x++) inside[x] = (bits[(first + x) >> 3] >> ((first + x) & 7)) & 1;
    for (const region of byRow[y])
      for (const [from, to] of spansOf(region, y, width)) inside.fill(region.mode === 'include' ? 1 : 0, from, to);
    for (let x = 0; x < width; x++) if (!inside[x]) colorOf[first + x] = LEFT_OUT;
  }
  const counts = countsOf(colorOf, picture.counts.length);
  if (!counts.some((pixels) => pixels > 0))
    throw new InputError('no-pixels', 'The region holds none of the image’s pixels, so there is nothing to cluster.');
  return { ...picture, colorOf, counts };
}

const packed = (bytes: Uint8Array): string => deflateSync(bytes).toString('base64');

/** The mask's distinct values, from the lowest. One in colour is named by its hex value. */
async function valuesOf(job: Job, bands: Samples[], bits: Uint8Array): Promise<Pick<RegionMask, 'value' | 'parts'>> {
  const inside = new Uint8Array(bands[0].length);
  for (let pixel = 0; pixel < inside.length; pixel++) inside[pixel] = (bits[pixel >> 3] >> (pixel & 7)) & 1;
  const index = await indexColors(job, bands, inside, MAX_MASK_PARTS);
  if (!index || index.bands[0].length > MAX_MASK_PARTS) return { parts: null };
  const values = range(index.bands[0].length).map((color) => index.bands.map((band) => band[color]));
  const order = range(values.length).sort((a, b) => values[a].reduce((gap, own, k) => gap || own - values[b][k], 0));
  const isGrey = values.every((own) => own.every((value) => value === own[0]));
  const isColor = bands.length === 3 && bands[0] instanceof Uint8Array;
  const names = order.map((color) =>
    isGrey ? String(values[color][0]) : isColor ? toHex(values[color]) : values[color].join(' '),
  );
  if (names.length === 0) return {};
  if (names.length === 1) return { value: names[0] };
  const [ranks, places] = [new Uint16Array(order.length), new Uint16Array(inside.length)];
  order.forEach((color, rank) => (ranks[color] = rank + 1));
  for (let pixel = 0; pixel < places.length; pixel++) if (inside[pixel]) places[pixel] = ranks[index.colorOf[pixel]];
  return { parts: { names, places: packed(new Uint8Array(places.buffer)) } };
}

/** JPEG leaves ripples of up to about this level in the black beside an edge. */
const JPEG_RIPPLE = 48;

/** A pixel is in the mask if it is not 0 and not transparent. */
export async function regionMaskOf(job: Job, name: string, bytes: Uint8Array): Promise<RegionMask> {
  if (kindOf(bytes) !== 'image')
    throw new InputError('wrong-kind', `The mask ${name} is not a PNG, JPEG, WebP, TIFF or GIF image.`);
  const { width, height, bands, stored, alpha, noData } = await decodePage(job, bytes, 1);
  const bits = new Uint8Array(Math.ceil((width * height) / 8));
  const floor = isJpeg(bytes) ? JPEG_RIPPLE : 0;
  for (const [k, band] of bands.entries()) {
    await job.pause();
    for (let pixel = 0; pixel < band.length; pixel++)
      if (Math.abs(band[pixel]) > floor && stored[k][pixel] !== noData && alpha?.[pixel] !== 0)
        bits[pixel >> 3] |= 1 << (pixel & 7);
  }
  return { name, width, height, bits: packed(bits), ...(await valuesOf(job, bands, bits)) };
}
