import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { countsOf, indexColors, LEFT_OUT, type ColorIndex } from './color-index';
import type { Raster, RasterFacts } from './raster';

/** An image as its colours, and which of them each pixel has. Work on the colours serves all their pixels. */
export type Picture = RasterFacts & ColorIndex;

/** With more than this, few pixels share a colour, and each is simply taken as a colour of its own. */
const MAX_INDEXED_COLORS = 2 ** 20;

function pixelsAsColors({ bands, valid }: Raster): ColorIndex {
  const colorOf = new Int32Array(bands[0].length);
  for (let pixel = 0; pixel < colorOf.length; pixel++) colorOf[pixel] = valid && !valid[pixel] ? LEFT_OUT : pixel;
  return { bands, colorOf, counts: countsOf(colorOf, colorOf.length) };
}

export async function pictureOf(job: Job, raster: Raster): Promise<Picture> {
  const { bands, valid, ...facts } = raster;
  const index = (await indexColors(job, bands, valid, MAX_INDEXED_COLORS)) ?? pixelsAsColors(raster);
  if (index.bands[0].length === 0)
    throw new InputError(
      'no-pixels',
      'Every pixel of the image is transparent or holds no data, so there is nothing to cluster.',
    );
  return { ...facts, ...index };
}

/** As a raster has it. */
export const validIn = ({ colorOf }: Picture): Uint8Array | null =>
  colorOf.includes(LEFT_OUT)
    ? new Uint8Array(colorOf.length).map((_, pixel) => Number(colorOf[pixel] !== LEFT_OUT))
    : null;

/** For `pixelQuantiles`. */
export const valuesIn =
  ({ colorOf, bands }: Picture, band: number) =>
  (pixel: number): number =>
    colorOf[pixel] === LEFT_OUT ? NaN : bands[band][colorOf[pixel]];
