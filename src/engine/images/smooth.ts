// The first half of FRFCM (Lei and others, 2018). The second, a median of the memberships, is in median-filter.ts.
import type { Job } from '@core/job';
import { pictureOf, TRANSPARENT, type Picture } from './picture';
import { openedAndClosed, OUTSIDE } from './reconstruction';

function framedPlane({ width, height, colorOf }: Picture, channel: Uint16Array): Int32Array {
  const plane = new Int32Array((width + 2) * (height + 2)).fill(OUTSIDE);
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++)
      if (colorOf[pixel] !== TRANSPARENT) plane[(y + 1) * (width + 2) + x + 1] = channel[colorOf[pixel]];
  }
  return plane;
}

/** The picture with the specks taken out of each channel. */
export async function despeckled(job: Job, picture: Picture): Promise<Picture> {
  const { width, height, colors, isGrey, bits, alpha, notes } = picture;
  const channels = isGrey ? [colors.red] : [colors.red, colors.green, colors.blue];
  const bands = channels.length + (alpha ? 1 : 0);
  const samples = new (bits === 16 ? Uint16Array : Uint8Array)(width * height * bands);
  const perLevel = bits === 16 ? 1 : 257;
  for (const [band, channel] of channels.entries()) {
    job.report({ stage: 'Removing specks', fraction: band / channels.length });
    const plane = await openedAndClosed(job, framedPlane(picture, channel), width + 2);
    for (let y = 0, at = band; y < height; y++) {
      for (let x = 0; x < width; x++, at += bands) samples[at] = plane[(y + 1) * (width + 2) + x + 1] / perLevel;
    }
  }
  alpha?.forEach((opacity, pixel) => (samples[(pixel + 1) * bands - 1] = opacity));
  return { ...(await pictureOf(job, { width, height, bands, samples, notes: [] })), alpha, notes };
}
