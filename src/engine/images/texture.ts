// Tells a band that shows a picture from one that holds only noise: in a picture, neighbours are alike.
import { forEvenPixels } from './levels';
import { valuesIn, type Picture } from './picture';

/** With a lower correlation between neighbours, over nine tenths of a band's variance is noise. */
const MIN_CORRELATION = 0.1;

/**
 * Compares each pixel with the next one across and the next one down, over an even sample of about `draws` pixels.
 * The pixels in `skipped` take no part.
 */
export function showsPicture(picture: Picture, band: number, skipped: Set<number>, draws = Infinity): boolean {
  const { width, colorOf } = picture;
  const inBand = valuesIn(picture, band);
  const valueAt = (pixel: number): number => (skipped.has(pixel) ? NaN : inBand(pixel));
  let [origin, pairs, sums, squares, steps] = [NaN, 0, 0, 0, 0];
  const add = (a: number, b: number): void => {
    if (Number.isNaN(a + b)) return;
    if (pairs++ === 0) origin = a;
    sums += a - origin + (b - origin);
    squares += (a - origin) ** 2 + (b - origin) ** 2;
    steps += (a - b) ** 2;
  };
  forEvenPixels(colorOf.length, draws, (pixel) => {
    const own = valueAt(pixel);
    if ((pixel + 1) % width > 0) add(own, valueAt(pixel + 1));
    if (pixel + width < colorOf.length) add(own, valueAt(pixel + width));
  });
  return steps < (1 - MIN_CORRELATION) * (squares - sums ** 2 / (2 * pairs));
}
