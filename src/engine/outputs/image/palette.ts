import { toRgb } from '@shared/colors';
import type { ImageResult } from '@shared/images/result';
import { sharesOf } from '@shared/result';
import type { Cell } from '../../tables/reading/grid';
import { csvLine, withMarkIfNeeded } from '../csv';

const PALETTE_HEADER = ['cluster', 'name', 'hex', 'red', 'green', 'blue', 'grey', 'L', 'a', 'b', 'pixels', 'share'];

/** A header and a row for each group. A colour image leaves `grey` empty, and a grey one the three channels. */
export function paletteRows(result: ImageResult): Cell[][] {
  const shares = sharesOf(result);
  const rows = result.names.map((name, j): Cell[] => {
    const swatch = result.palette.at(j);
    const levels = !swatch
      ? ['', '', '', '']
      : swatch.levels.length === 1
        ? ['', '', '', ...swatch.levels]
        : [...swatch.levels, ''];
    return [
      swatch ? j + 1 : 'noise',
      name,
      swatch?.hex ?? '',
      ...levels,
      ...(swatch?.lab ?? ['', '', '']),
      result.sizes[j],
      shares[j],
    ];
  });
  return [PALETTE_HEADER, ...rows];
}

const asCsv = (rows: Cell[][]): string => withMarkIfNeeded(rows.map((row) => csvLine(row)).join(''));

export const paletteCsv = (result: ImageResult): string => asCsv(paletteRows(result));

export const sharesCsv = (images: { name: string; result: ImageResult }[]): string =>
  asCsv([
    ['image', ...PALETTE_HEADER],
    ...images.flatMap(({ name, result }) =>
      paletteRows(result)
        .slice(1)
        .map((row) => [name, ...row]),
    ),
  ]);

export function gimpPalette(title: string, { palette, names }: ImageResult): string {
  const oneLine = (text: string): string => text.replace(/\s+/g, ' ');
  const entries = palette.map(
    ({ hex }, j) =>
      `${toRgb(hex)
        .map((level) => String(level).padStart(3))
        .join(' ')}\t${oneLine(names[j])}\n`,
  );
  return `GIMP Palette\nName: ${oneLine(title)}\nColumns: 0\n#\n${entries.join('')}`;
}
