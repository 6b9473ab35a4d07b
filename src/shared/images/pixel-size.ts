import { figure, tabular } from '../wording/format';
import { z } from '../zod';

export const UNITS = ['nm', 'um', 'mm', 'cm', 'm', 'km', 'in', 'ft'] as const;
export type Unit = (typeof UNITS)[number];

export const METRES: Record<Unit, number> = {
  nm: 1e-9,
  um: 1e-6,
  mm: 1e-3,
  cm: 1e-2,
  m: 1,
  km: 1e3,
  in: 0.0254,
  ft: 0.3048,
};

const THOUSANDFOLD: Partial<Record<Unit, Unit>> = { nm: 'um', um: 'mm', mm: 'm', m: 'km' };

/** From the smallest up. */
const LARGER_AREAS: { symbol: string; squareMetres: number; from: Unit[] }[] = [
  { symbol: 'µm²', squareMetres: 1e-12, from: ['nm'] },
  { symbol: 'mm²', squareMetres: 1e-6, from: ['nm', 'um'] },
  { symbol: 'm²', squareMetres: 1, from: ['mm', 'cm'] },
  { symbol: 'ha', squareMetres: 1e4, from: ['mm', 'cm', 'm', 'ft'] },
  { symbol: 'km²', squareMetres: 1e6, from: ['mm', 'cm', 'm', 'ft'] },
];

const SPELLINGS: Record<Unit, RegExp> = {
  nm: /^(nm|nanomet(er|re)s?)$/,
  um: /^([uµμ]m|microns?|micromet(er|re)s?)$/,
  mm: /^(mm|millimet(er|re)s?)$/,
  cm: /^(cm|centimet(er|re)s?)$/,
  m: /^(m|met(er|re)s?)$/,
  km: /^(km|kilomet(er|re)s?)$/,
  in: /^(in|inch|inches)$/,
  ft: /^(ft|foot|feet)$/,
};

const RULE =
  'The pixel size must be a number above 0 with a unit, such as 0.5um. The units are nm, um, mm, cm, m, km, in and ft.';
const length = z.number(RULE).min(1e-30, RULE).max(1e30, RULE);

/** `value` is a pixel's width. `height` is there only where pixels are not square. */
export const pixelSizeSchema = z.object({ value: length, unit: z.enum(UNITS, RULE), height: length.optional() }, RULE);
export type PixelSize = z.infer<typeof pixelSizeSchema>;

export const spacingSchema = z.custom<PixelSize>(
  (given) => pixelSizeSchema.omit({ height: true }).strict().safeParse(given).success,
  'The spacing of the pages must be a number above 0 with a unit, such as 2um.',
);

export const unitNamed = (name: string): Unit | undefined =>
  UNITS.find((unit) => SPELLINGS[unit].test(name.trim().toLowerCase()));

/** From "0.5um", "0,5 µm/px" or "0.5x0.6um". Text that is none of these comes back as it is, for the schema to refuse. */
export function readPixelSize(text: string): unknown {
  const number = String.raw`(\d*[.,]?\d+(?:e[-+]?\d+)?)`;
  const parts = new RegExp(
    String.raw`^\s*${number}(?:\s*[x×]\s*${number})?\s*(\p{L}+)(?:\s*/\s*(?:px|pixel))?\s*$`,
    'iu',
  ).exec(text);
  if (!parts) return text;
  const [value, height] = [parts[1], parts.at(2) ?? parts[1]].map((digits) => Number(digits.replace(',', '.')));
  return { value, unit: unitNamed(parts[3]), ...(height !== value && { height }) };
}

export const writePixelSize = ({ value, height, unit }: PixelSize): string =>
  `${value}${height ? `x${height}` : ''}${unit}`;

export const unitSymbol = (unit: Unit): string => (unit === 'um' ? 'µm' : unit);

export const pixelSizeText = ({ value, height, unit }: PixelSize): string =>
  `${figure(value)}${height ? ` × ${figure(height)}` : ''} ${unitSymbol(unit)}`;

export const pixelArea = ({ value, height = value }: PixelSize): number => value * height;

/** The unit in which an area is read most easily, and how many square `unit`s it has. Land is in hectares or km². */
export function areaUnit(area: number, unit: Unit): { symbol: string; size: number } {
  const larger = LARGER_AREAS.filter(({ from }) => from.includes(unit))
    .map(({ symbol, squareMetres }) => ({ symbol, size: squareMetres / METRES[unit] ** 2 }))
    .findLast(({ size }) => area >= size * (1 - 1e-9));
  return larger ?? { symbol: `${unitSymbol(unit)}²`, size: 1 };
}

/** Areas that stand together are given one unit, that of `largest`. */
export function areaText(area: number, { unit }: PixelSize, largest = area): string {
  const { symbol, size } = areaUnit(largest, unit);
  // An area is never a year, so four digits get their comma, as they do in the tables beside it.
  return `${(area / size < 1000 ? figure : tabular)(area / size)} ${symbol}`;
}

/** A bar of a round length, at most `maxPixels` of the image's pixels long. */
export function scaleBar({ value, unit }: PixelSize, maxPixels: number): { pixels: number; label: string } {
  const power = 10 ** Math.floor(Math.log10(maxPixels * value));
  const round = power * ([5, 2].find((digit) => digit * power <= maxPixels * value) ?? 1);
  const larger = round >= 1000 ? THOUSANDFOLD[unit] : undefined;
  return { pixels: round / value, label: `${figure(larger ? round / 1000 : round)} ${unitSymbol(larger ?? unit)}` };
}
