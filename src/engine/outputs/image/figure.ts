// A picture for a page, with its scale bar.
import { CHART_FONT } from '@shared/charts/chart';
import { scaleBar, type PixelSize } from '@shared/images/pixel-size';
import type { Bitmap } from '@shared/images/views';

/** A tall picture gets margins, so that it takes no more of a page than one of this shape. */
export const PAGE_SHAPE = 1.6;

export async function figurePng(
  { rgba, width, height, step }: Bitmap,
  pixelSize: PixelSize | null,
  shape = 0,
): Promise<Uint8Array> {
  const { createCanvas, ImageData } = await import('@napi-rs/canvas');
  const canvas = createCanvas(Math.round(Math.max(width, shape * height)), height);
  const pen = canvas.getContext('2d');
  const left = Math.floor((canvas.width - width) / 2);
  pen.putImageData(new ImageData(rgba, width, height), left, 0);
  if (pixelSize) {
    const { pixels, label } = scaleBar(pixelSize, (width * step) / 4);
    const [length, em] = [pixels / step, Math.max(12, canvas.width / 40)];
    pen.font = `${em}px ${CHART_FONT}`;
    const [x, y] = [left + em, canvas.height - em];
    pen.fillStyle = '#ffffffe0';
    pen.fillRect(x - em / 2, y - 1.9 * em, Math.max(length, pen.measureText(label).width) + em, 2.4 * em);
    pen.fillStyle = '#000000';
    pen.fillRect(x, y - em / 4, length, em / 4);
    pen.fillText(label, x, y - 0.7 * em);
  }
  return canvas.encode('png');
}
