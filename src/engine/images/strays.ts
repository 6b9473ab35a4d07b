// Hot pixels. One of them can lie so far from all the rest that it takes a cluster for itself.
import { LEFT_OUT } from './color-index';
import { extremesOf, pixelQuantiles } from './levels';
import { valuesIn, type Picture } from './picture';

/** A value is far when it lies this many times the width of the middle 98% beyond them. */
const FENCE = 2;
/** A larger patch of far values is something in the scene. */
const MAX_SPECK = 4;

function farColors(picture: Picture): Uint8Array | null {
  let far: Uint8Array | null = null;
  for (const [k, band] of picture.bands.entries()) {
    // Eight bits leave no room to stray in.
    if (band.BYTES_PER_ELEMENT === 1) continue;
    const [low, high] = pixelQuantiles(picture.colorOf.length, valuesIn(picture, k), [0.01, 0.99]);
    const [floor, ceiling] = [low - FENCE * (high - low), high + FENCE * (high - low)];
    const { min, max } = extremesOf(band, null);
    if (low === high || (min >= floor && max <= ceiling)) continue;
    far ??= new Uint8Array(band.length);
    for (let color = 0; color < band.length; color++) if (band[color] < floor || band[color] > ceiling) far[color] = 1;
  }
  return far;
}

/** The pixels with far values that lie alone or in tiny specks. */
export function strayPixels(picture: Picture): number[] {
  const far = farColors(picture);
  if (!far) return [];
  const { width, colorOf } = picture;
  const waiting = new Set<number>();
  for (let pixel = 0; pixel < colorOf.length; pixel++)
    if (colorOf[pixel] !== LEFT_OUT && far[colorOf[pixel]]) waiting.add(pixel);
  const strays: number[] = [];
  for (const first of waiting) {
    const patch = [first];
    waiting.delete(first);
    for (const pixel of patch) {
      const x = pixel % width;
      for (let dx = x > 0 ? -1 : 0; dx <= (x < width - 1 ? 1 : 0); dx++)
        for (const next of [pixel + dx - width, pixel + dx, pixel + dx + width])
          if (waiting.delete(next)) patch.push(next);
    }
    if (patch.length <= MAX_SPECK) strays.push(...patch);
  }
  return strays;
}
