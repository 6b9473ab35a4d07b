// The first half of FRFCM (Lei and others, 2018). The second, a median of the memberships, is in median-filter.ts.
import type { Job } from '@core/job';
import { LEFT_OUT } from './color-index';
import { extremesOf } from './levels';
import { pictureOf, type Picture } from './picture';
import { samplesLike, type Samples } from './raster';
import { openedAndClosed, OUTSIDE } from './reconstruction';

/** Reconstruction needs only the order of the values, as whole numbers of 30 bits. */
interface Ordering {
  levels: Int32Array;
  valueOf: (level: number) => number;
}

function orderingOf(band: Samples): Ordering {
  if (band.BYTES_PER_ELEMENT <= 2) {
    const { min } = extremesOf(band, null);
    return { levels: new Int32Array(band).map((value) => value - min), valueOf: (level) => level + min };
  }
  // A float's bits are in the order of its value once those of the negative ones are flipped. The last two are given up.
  const flipped = (bits: number): number => bits ^ ((bits >> 31) & 0x7fffffff);
  const float = new Float32Array(1);
  const word = new Int32Array(float.buffer);
  return {
    levels: new Int32Array(new Float32Array(band).buffer).map((bits) => (flipped(bits) >> 2) + 2 ** 29),
    valueOf: (level) => {
      word[0] = flipped(((level - 2 ** 29) << 2) | (level < 2 ** 29 ? 3 : 0));
      return float[0];
    },
  };
}

function framedPlane({ width, height, colorOf }: Picture, levels: Int32Array): Int32Array {
  const plane = new Int32Array((width + 2) * (height + 2)).fill(OUTSIDE);
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++)
      if (colorOf[pixel] !== LEFT_OUT) plane[(y + 1) * (width + 2) + x + 1] = levels[colorOf[pixel]];
  }
  return plane;
}

/** The picture with the specks taken out of each band. */
export async function despeckled(job: Job, picture: Picture): Promise<Picture> {
  const { width, height, colorOf } = picture;
  const bands: Samples[] = [];
  for (const band of picture.bands) {
    job.report({ stage: 'Removing specks', fraction: bands.length / picture.bands.length });
    const { levels, valueOf } = orderingOf(band);
    const plane = await openedAndClosed(job, framedPlane(picture, levels), width + 2);
    const cleaned = samplesLike(band, width * height);
    for (let y = 0, pixel = 0; y < height; y++)
      for (let x = 0; x < width; x++) cleaned[pixel++] = valueOf(plane[(y + 1) * (width + 2) + x + 1]);
    bands.push(cleaned);
  }
  const valid = colorOf.includes(LEFT_OUT)
    ? new Uint8Array(colorOf.length).map((_, pixel) => Number(colorOf[pixel] !== LEFT_OUT))
    : null;
  return pictureOf(job, { ...picture, bands, valid });
}
