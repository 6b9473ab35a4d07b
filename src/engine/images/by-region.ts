// Counts each region's pixels and objects. Where regions overlap, a pixel counts in each.
import { inflateSync } from 'node:zlib';
import { sum } from '@core/arrays';
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { includedPlaces, type RegionMeasure } from '@shared/images/by-region';
import type { Measurement } from '@shared/images/measurement';
import { pixelArea } from '@shared/images/pixel-size';
import type { ImageRecipe } from '@shared/images/recipe';
import { boundsOf, MAX_MASK_PARTS, type RegionMask } from '@shared/images/regions';
import { count } from '@shared/wording/format';
import type { Objects } from './objects/objects';
import type { Picture } from './picture';
import { maskBits, shapesByRow, spansOf } from './regions';
import type { Segmentation } from './segmentation';

/** Gives a pixel's part of the mask, from 0, or -1. */
function partsIn(mask: RegionMask, picture: Picture): (pixel: number) => number {
  const bits = maskBits(mask, picture);
  if (mask.parts === null)
    throw new InputError(
      'many-regions',
      `The mask ${mask.name} has over ${count(MAX_MASK_PARTS)} values, so they cannot have a row each. Give each region one value.`,
    );
  if (!mask.parts) return (pixel) => ((bits[pixel >> 3] >> (pixel & 7)) & 1) - 1;
  const places = new Uint16Array(picture.colorOf.length);
  const bytes = inflateSync(Buffer.from(mask.parts.places, 'base64'), { maxOutputLength: places.byteLength });
  new Uint8Array(places.buffer).set(bytes);
  const parts = mask.parts.names.length;
  return (pixel) => (places[pixel] > parts ? -1 : places[pixel] - 1);
}

export interface ByRegion {
  regions: RegionMeasure[];
  /** For each object, the names of the regions that count it. */
  ofObject: (object: number) => string[];
}

export async function measuredByRegion(
  job: Job,
  recipe: ImageRecipe,
  segmentation: Segmentation,
  objects: Objects,
  { classes, pixelSize }: Measurement,
): Promise<ByRegion> {
  const [{ picture, classOfLabel }, { mask, regions }] = [segmentation, recipe];
  const { width, height } = picture;
  const partAt = mask && partsIn(mask, picture);
  const partNames = mask ? (mask.parts?.names ?? [mask.value ?? mask.name]) : [];
  const shapes = includedPlaces(recipe).flatMap((place, k) => {
    const shape = regions?.[place];
    const name = `${mask ? 'shape ' : ''}${place + 1}`;
    return shape ? { ...shape, name, row: partNames.length + k, ...boundsOf(shape.points) } : [];
  });
  const names = [...partNames, ...shapes.map(({ name }) => name)];
  const byRow = shapesByRow(shapes, height);

  const labels = await segmentation.labelMap(job);
  const byLabel = names.map(() => new Uint32Array(classOfLabel.length));
  const countParts = (at: (pixel: number) => number, from: number): void => {
    for (let pixel = from; pixel < from + width; pixel++) {
      const part = at(pixel);
      if (part >= 0) byLabel[part][labels[pixel]]++;
    }
  };
  const countSpan = (counts: Uint32Array, from: number, to: number): void => {
    for (let pixel = from; pixel < to; pixel++) counts[labels[pixel]]++;
  };
  for (let y = 0; y < height; y++) {
    await job.pause();
    if (partAt) countParts(partAt, y * width);
    for (const shape of byRow[y])
      for (const [from, to] of spansOf(shape, y, width))
        countSpan(byLabel[shape.row], y * width + from, y * width + to);
  }

  const rowsAt = (x: number, y: number): number[] => {
    const part = partAt?.(y * width + x) ?? -1;
    const holders = byRow[y].filter(
      (shape) =>
        x + 1 > shape.left && x < shape.right && spansOf(shape, y, width).some(([from, to]) => x >= from && x < to),
    );
    return [...(part < 0 ? [] : [part]), ...holders.map(({ row }) => row)];
  };
  const { x, y, boxes, firstColumns } = await objects.patches.moments();
  // An object that lies across a border counts once, where its centre is. A bent one's centre can be in no region.
  const rowsOf = (object: number): number[] => {
    const patch = objects.kept[object];
    const rows = rowsAt(Math.round(x[patch]), Math.round(y[patch]));
    return rows.length > 0 ? rows : rowsAt(firstColumns[patch], boxes[4 * patch + 1]);
  };
  const found = names.map(() => new Uint32Array(segmentation.classes));
  for (let object = 0; object < objects.count; object++) {
    if (object % 1024 === 0) await job.pause();
    for (const row of rowsOf(object)) found[row][objects.groupOf(object)]++;
  }

  return {
    ofObject: (object) => rowsOf(object).map((row) => names[row]),
    regions: names.map((name, row) => {
      const sizes = classes.map(({ clusters }) => sum(clusters.map((j) => byLabel[row][j + 1])));
      const total = sum(sizes);
      return {
        name,
        pixels: sum(byLabel[row].subarray(1)),
        classes: classes.map((own, k) => ({
          name: own.name,
          pixels: sizes[k],
          share: total > 0 ? sizes[k] / total : null,
          area: pixelSize && sizes[k] * pixelArea(pixelSize),
          objects: found[row][k],
        })),
      };
    }),
  };
}
