// Small, vivid colours. A fit goes by pixel counts, so it passes over the very colour that a designer came for.
import { bestBy, indicesWhere, sum } from '@core/arrays';
import { toHex } from '@shared/colors';
import type { ImageResult, Swatch } from '@shared/images/result';
import { colorColumns } from './color-spaces';
import type { WeightedColors } from './fit-points';

/** These three are in CIELAB's units. */
const [MIN_CHROMA, MIN_DISTANCE, ACCENT_RADIUS] = [28, 30, 22];
const [MIN_SHARE, MAX_ACCENTS] = [0.0005, 3];

interface Cell {
  pixels: number;
  levels: number[];
  lab: number[];
}

const distance = (a: number[], b: number[]): number => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

const CELLS = 16 ** 3;
const stepOf = (level: number): number => Math.min(15, Math.max(0, level >> 4));

/** For each cell of a 16 × 16 × 16 grid: its pixels, and the sums of their red, green and blue. */
function sumsOf({ bands: [red, green, blue], weights }: WeightedColors, gain: number): Float64Array {
  const sums = new Float64Array(4 * CELLS);
  for (let i = 0; i < weights.length; i++) {
    const at = 4 * ((stepOf(red[i] * gain) << 8) | (stepOf(green[i] * gain) << 4) | stepOf(blue[i] * gain));
    sums[at] += weights[i];
    sums[at + 1] += weights[i] * red[i];
    sums[at + 2] += weights[i] * green[i];
    sums[at + 3] += weights[i] * blue[i];
  }
  return sums;
}

/** The mean colour in each cell that has pixels. */
function cellsOf(colors: WeightedColors): Cell[] {
  const gain = 255 / (colors.white ?? 255);
  const sums = sumsOf(colors, gain);
  const filled = indicesWhere(CELLS, (cell) => sums[4 * cell] > 0);
  const levels = [1, 2, 3].map((k) =>
    Float64Array.from(filled, (cell) => Math.min(255, Math.max(0, (gain * sums[4 * cell + k]) / sums[4 * cell]))),
  );
  const lab = colorColumns('lab', levels, 255);
  return Array.from(filled, (cell, i) => ({
    pixels: sums[4 * cell],
    levels: levels.map((band) => band[i]),
    lab: lab.map((axis) => axis[i]),
  }));
}

export function accentsOf(colors: WeightedColors, palette: Swatch[]): ImageResult['accents'] {
  const total = sum(colors.weights);
  const pixelsIn = (cells: Cell[]): number => sum(cells.map(({ pixels }) => pixels));
  const gapOf = ({ lab }: Cell): number => Math.min(...palette.map((swatch) => distance(swatch.lab, lab)));
  let left = cellsOf(colors).filter(
    (cell) => Math.hypot(cell.lab[1], cell.lab[2]) >= MIN_CHROMA && gapOf(cell) >= MIN_DISTANCE,
  );
  const accents: ImageResult['accents'] = [];
  while (left.length > 0 && accents.length < MAX_ACCENTS) {
    const peak = bestBy(left, (cell) => cell.pixels * gapOf(cell) ** 2);
    const near = left.filter(({ lab }) => distance(lab, peak.lab) < ACCENT_RADIUS);
    const levels = [0, 1, 2].map((k) => sum(near.map((cell) => cell.pixels * cell.levels[k])) / pixelsIn(near));
    const isAccent = pixelsIn(near) >= MIN_SHARE * total;
    if (isAccent) accents.push({ hex: toHex(levels), share: pixelsIn(near) / total });
    left = left.filter(({ lab }) => distance(lab, peak.lab) >= (isAccent ? MIN_DISTANCE : ACCENT_RADIUS));
  }
  return accents;
}
