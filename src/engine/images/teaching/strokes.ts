// Which pixels are painted, and with which class.
import { deflateSync, inflateSync } from 'node:zlib';
import { cached, range } from '@core/arrays';
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { MAX_TAUGHT_CLASSES } from '@shared/images/classifier';
import type { Point } from '@shared/images/regions';
import type { Sheet, StrokeImage } from '@shared/images/teaching';
import { count } from '@shared/wording/format';
import { kindOf } from '../../files/kind';
import { LEFT_OUT } from '../color-index';
import type { Picture } from '../picture';
import { chunkNamed } from '../png';
import { decodePage } from '../reading/read-raster';
import { isJpeg } from '../reading/vips-page';

/** Of one class on one page. */
const [MAX_EXAMPLES, MAX_CANDIDATES] = [300, 20_000];
const CELL_SIDE = 16;

const RULE = `It must be a grey image or an indexed PNG with class numbers from 1 to ${MAX_TAUGHT_CLASSES}, and 0 where nothing is painted.`;

/** By colour, its first place in an indexed PNG's palette. Labelling programs store a class as that place. */
function placesInPalette(bytes: Uint8Array): Map<number, number> | null {
  const palette = chunkNamed(bytes, 'PLTE');
  const places = range(Math.floor((palette?.length ?? 0) / 3)).reverse();
  return palette ? new Map(places.map((place) => [palette.readUIntBE(3 * place, 3), place])) : null;
}

export async function strokeImageOf(job: Job, name: string, bytes: Uint8Array): Promise<StrokeImage> {
  const refusal = (fault: string): InputError =>
    new InputError('bad-strokes', `The image of strokes, ${name}, ${fault}. ${RULE}`);
  if (kindOf(bytes) !== 'image') throw refusal('is not a PNG or a TIFF');
  if (isJpeg(bytes)) throw refusal('is a JPEG, which does not keep exact values');
  const { width, height, stored, alpha, noData } = await decodePage(job, bytes, 1);
  const [first, ...others] = stored;
  const isGrey = others.every((band) => band.every((level, pixel) => level === first[pixel] || alpha?.[pixel] === 0));
  const places = isGrey ? null : placesInPalette(bytes);
  const labels = new Uint8Array(width * height);
  let classes = 0;
  for (let pixel = 0; pixel < labels.length; pixel++) {
    if (pixel % width === 0) await job.pause();
    const label = isGrey
      ? first[pixel]
      : places?.get((first[pixel] << 16) | (others[0][pixel] << 8) | others[1][pixel]);
    if (alpha?.[pixel] === 0 || label === 0 || label === noData || Number.isNaN(label)) continue;
    if (label === undefined) throw refusal('is in colour');
    if (!Number.isInteger(label) || label < 0 || label > MAX_TAUGHT_CLASSES) throw refusal(`holds the value ${label}`);
    classes = Math.max(classes, (labels[pixel] = label));
  }
  if (classes === 0) throw refusal('is empty');
  return { name, width, height, classes, labels: deflateSync(labels).toString('base64') };
}

function labelsOf(image: StrokeImage, { width, height }: Picture): Uint8Array {
  if (image.width !== width || image.height !== height)
    throw new InputError(
      'strokes-size',
      `The strokes in ${image.name} are ${count(image.width)} × ${count(image.height)} pixels and the image is ${count(width)} × ${count(height)}. They must be the same size.`,
    );
  return inflateSync(Buffer.from(image.labels, 'base64'), { maxOutputLength: width * height });
}

/** A pixel is painted if its centre is within the radius of the line, or if the line ends in it. */
function paintLine(labels: Uint8Array, { width, height }: Picture, [from, to]: Point[], radius: number, label: number) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const [left, top] = [0, 1].map((axis) => Math.max(0, Math.floor(Math.min(from[axis], to[axis]) - radius)));
  const [right, bottom] = [width, height].map((end, axis) => Math.min(end, Math.max(from[axis], to[axis]) + radius));
  const [length, limit] = [dx * dx + dy * dy || 1, Math.max(0.5, radius * radius)];
  for (let y = top; y < bottom; y++)
    for (let x = left; x < right; x++) {
      const [across, down] = [x + 0.5 - from[0], y + 0.5 - from[1]];
      const along = Math.min(1, Math.max(0, (across * dx + down * dy) / length));
      if ((across - along * dx) ** 2 + (down - along * dy) ** 2 <= limit) labels[y * width + x] = label;
    }
}

/** Each pixel's class from 1, or 0. */
export function paintedLabels({ image, strokes }: Sheet, picture: Picture): Uint8Array {
  const labels = image ? labelsOf(image, picture) : new Uint8Array(picture.colorOf.length);
  for (const { label, radius, points } of strokes)
    points.forEach((point, i) => paintLine(labels, picture, [points[Math.max(0, i - 1)], point], radius, label));
  return labels;
}

/** From 0 to 1. A pixel keeps its place in the draw as strokes are added, so most of the sample stays. */
function lotOf(pixel: number): number {
  const mixed = Math.imul(pixel ^ (pixel >>> 15), 0x2c1b3c6d);
  return (Math.imul(mixed ^ (mixed >>> 13), 0x297a2d39) >>> 0) / 2 ** 32;
}

/** Small cells of the image take turns to give a pixel, so that a broad stroke does not drown a fine correction. */
function drawnFrom(pixels: number[], width: number): number[] {
  const given = new Map<number, { turns: number }>();
  const drawn = pixels.map((pixel) => ({ pixel, lot: lotOf(pixel), turn: 0 })).sort((a, b) => a.lot - b.lot);
  for (const own of drawn) {
    const cell = Math.floor(own.pixel / width / CELL_SIDE) * width + Math.floor((own.pixel % width) / CELL_SIDE);
    own.turn = cached(given, cell, () => ({ turns: 0 })).turns++;
  }
  return drawn
    .sort((a, b) => a.turn - b.turn)
    .slice(0, MAX_EXAMPLES)
    .map(({ pixel }) => pixel);
}

/** For each class, a sample of its painted pixels that hold data. */
export function paintedPixels(sheet: Sheet, picture: Picture): number[][] {
  const [labels, { colorOf, width }] = [paintedLabels(sheet, picture), picture];
  const totals = new Float64Array(256);
  for (let pixel = 0; pixel < labels.length; pixel++) if (labels[pixel] > 0) totals[labels[pixel]]++;
  const candidates = Array.from({ length: MAX_TAUGHT_CLASSES }, (): number[] => []);
  for (let pixel = 0; pixel < labels.length; pixel++) {
    const label = labels[pixel];
    if (
      label > 0 &&
      label <= MAX_TAUGHT_CLASSES &&
      lotOf(pixel) * totals[label] < MAX_CANDIDATES &&
      colorOf[pixel] !== LEFT_OUT
    )
      candidates[label - 1].push(pixel);
  }
  return candidates.map((own) => drawnFrom(own, width));
}
