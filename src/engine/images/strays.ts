// Hot pixels. One of them can lie so far from all the rest that it takes a cluster for itself.
import { LEFT_OUT } from './color-index';
import { extremesOf, FEW_DRAWS, pixelQuantiles } from './levels';
import { valuesIn, type Picture } from './picture';
import { showsPicture } from './texture';

/** A value is far when it lies this many times the width of the middle 98% beyond them. */
const FENCE = 2;
/** A lens spreads even a point of light, so a real spot raises a neighbour by more than this share of its height. */
const MIN_SPILL = 0.1;
/** A sensor's faults are rare. Lone pixels that are commoner than this are something in the scene. */
const MAX_SHARE = 1 / 2000;

const fenceAround = ([low, high]: number[]): number[] => [low - FENCE * (high - low), high + FENCE * (high - low)];

function neighboursOf({ width, height }: Picture, pixel: number): number[] {
  const [x, y] = [pixel % width, Math.floor(pixel / width)];
  const around: number[] = [];
  for (let row = Math.max(0, y - 1); row <= Math.min(height - 1, y + 1); row++)
    for (let column = Math.max(0, x - 1); column <= Math.min(width - 1, x + 1); column++)
      if (row !== y || column !== x) around.push(row * width + column);
  return around;
}

/** The pixels whose value in one band is far, and of which no neighbour shows a trace. */
function lonePixels(picture: Picture, k: number): number[] {
  const { colorOf } = picture;
  const [band, valueAt] = [picture.bands[k], valuesIn(picture, k)];
  // Eight bits leave no room to stray in.
  if (band.BYTES_PER_ELEMENT === 1) return [];
  const { min, max } = extremesOf(band, null);
  const holdsAll = ([floor, ceiling]: number[]): boolean => min >= floor && max <= ceiling;
  // The fence around the middle 80% is the narrower, and most bands lie within even that.
  if (holdsAll(fenceAround(pixelQuantiles(colorOf.length, valueAt, [0.1, 0.9], FEW_DRAWS)))) return [];
  const [low, high] = pixelQuantiles(colorOf.length, valueAt, [0.01, 0.99]);
  const [floor, ceiling] = fenceAround([low, high]);
  if (low === high || holdsAll([floor, ceiling])) return [];
  const lone: number[] = [];
  for (let pixel = 0; pixel < colorOf.length; pixel++) {
    if (colorOf[pixel] === LEFT_OUT) continue;
    const value = band[colorOf[pixel]];
    if (value >= floor && value <= ceiling) continue;
    const edge = value > ceiling ? high : low;
    if (!neighboursOf(picture, pixel).some((next) => (valueAt(next) - edge) / (value - edge) > MIN_SPILL))
      lone.push(pixel);
  }
  return lone;
}

/** Lone far pixels are faults only if they are rare, and if the image shows something else that they would hide. */
export function strayPixels(picture: Picture): Set<number> {
  const lone = new Set(picture.bands.flatMap((_, k) => lonePixels(picture, k)));
  const areFaults =
    lone.size > 0 &&
    lone.size <= Math.ceil(MAX_SHARE * picture.colorOf.length) &&
    picture.bands.some((_, k) => showsPicture(picture, k, lone));
  return areFaults ? lone : new Set();
}
