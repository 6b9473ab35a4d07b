// sRGB to and from the spaces that colours are clustered in. CIELAB is relative to D65, the white of sRGB.
import type { Points } from '@core/data/points';
import { toHex, type Rgb } from '@shared/colors';
import { isGreySpace, type ImageSpace } from '@shared/images/spaces';
import type { Colors } from './color-table';

type Matrix = [Rgb, Rgb, Rgb];

/** Both spaces are a matrix on linear light, a cube root or nearly, and another matrix. */
interface Perceptual {
  toCones: Matrix;
  compress: (value: number) => number;
  expand: (value: number) => number;
  toAxes: Matrix;
}

const LAB_KNEE = 6 / 29;
const LAB_LIFT = 4 / 29;

const PERCEPTUAL: Record<'lab' | 'oklab', Perceptual> = {
  lab: {
    // To XYZ, with each row divided by the white's.
    toCones: [
      [0.4338873456, 0.3762240091, 0.1898886453],
      [0.2126390059, 0.7151686788, 0.0721923153],
      [0.0177500401, 0.1094476209, 0.872802339],
    ],
    compress: (t) => (t > LAB_KNEE ** 3 ? Math.cbrt(t) - LAB_LIFT : t / (3 * LAB_KNEE ** 2)),
    expand: (f) => (f + LAB_LIFT > LAB_KNEE ? (f + LAB_LIFT) ** 3 : 3 * LAB_KNEE ** 2 * f),
    toAxes: [
      [0, 116, 0],
      [500, -500, 0],
      [0, 200, -200],
    ],
  },
  oklab: {
    toCones: [
      [0.4122214708, 0.5363325363, 0.0514459929],
      [0.2119034982, 0.6806995451, 0.1073969566],
      [0.0883024619, 0.2817188376, 0.6299787005],
    ],
    compress: Math.cbrt,
    expand: (f) => f ** 3,
    toAxes: [
      [0.2104542553, 0.793617785, -0.0040720468],
      [1.9779984951, -2.428592205, 0.4505937099],
      [0.0259040371, 0.7827717662, -0.808675766],
    ],
  },
};

const toLinear = (share: number): number => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4);
const fromLinear = (light: number): number => (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055);

const times = (row: Rgb, x: number, y: number, z: number): number => row[0] * x + row[1] * y + row[2] * z;
const apply = (matrix: Matrix, [x, y, z]: number[]): number[] => matrix.map((row) => times(row, x, y, z));

/** Cramer's rule. */
function unapply(matrix: Matrix, values: number[]): number[] {
  const determinant = ([a, b, c]: number[][]): number =>
    a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0]) + a[2] * (b[0] * c[1] - b[1] * c[0]);
  return values.map((_, k) => determinant(matrix.map((row, i) => row.with(k, values[i]))) / determinant(matrix));
}

export const channelsOf = (space: ImageSpace): string[] =>
  isGreySpace(space) ? ['grey'] : space === 'rgb' ? ['R', 'G', 'B'] : ['L', 'a', 'b'];

/** From sRGB levels between 0 and 255, or a grey level. */
export function fromLevels(space: ImageSpace, levels: number[]): number[] {
  if (space !== 'lab' && space !== 'oklab') return levels;
  const { toCones, compress, toAxes } = PERCEPTUAL[space];
  return apply(
    toAxes,
    apply(
      toCones,
      levels.map((level) => toLinear(level / 255)),
    ).map(compress),
  );
}

export function toLevels(space: ImageSpace, point: number[]): number[] {
  if (space !== 'lab' && space !== 'oklab') return point;
  const { toCones, expand, toAxes } = PERCEPTUAL[space];
  const linear = unapply(toCones, unapply(toAxes, point).map(expand));
  return linear.map((light) => Number(Math.min(255, Math.max(0, 255 * fromLinear(light))).toFixed(6)));
}

export function swatchOf(space: ImageSpace, point: number[]): { levels: number[]; hex: string; lab: number[] } {
  const levels = toLevels(space, point);
  const grey = levels[0] / (space === 'grey16' ? 257 : 1);
  const rgb = (isGreySpace(space) ? [grey, grey, grey] : levels).map((level) => Math.min(255, Math.max(0, level)));
  return {
    levels,
    hex: toHex(rgb),
    lab: (space === 'lab' ? point : fromLevels('lab', rgb)).map((value) => Number(value.toFixed(6)) + 0),
  };
}

export function colorPoints({ red, green, blue, counts: weights }: Colors, space: ImageSpace): Points {
  if (space !== 'lab' && space !== 'oklab') {
    const perLevel = space === 'grey16' ? 1 : 257;
    return {
      weights,
      columns: (space === 'rgb' ? [red, green, blue] : [red]).map((channel) =>
        Float64Array.from(channel).map((level) => level / perLevel),
      ),
    };
  }
  const { toCones, compress, toAxes } = PERCEPTUAL[space];
  const linear = new Float64Array(65536).map((_, level) => toLinear(level / 65535));
  const columns = toAxes.map(() => new Float64Array(weights.length));
  for (let i = 0; i < weights.length; i++) {
    const r = linear[red[i]];
    const g = linear[green[i]];
    const b = linear[blue[i]];
    const x = compress(times(toCones[0], r, g, b));
    const y = compress(times(toCones[1], r, g, b));
    const z = compress(times(toCones[2], r, g, b));
    for (let k = 0; k < 3; k++) columns[k][i] = times(toAxes[k], x, y, z);
  }
  return { columns, weights };
}
