// Small, vivid colours. A fit goes by pixel counts, so it passes over the very colour that a designer came for.
import { bestBy, sum } from '@core/arrays';
import { toHex } from '@shared/colors';
import type { ImageResult, Swatch } from '@shared/images/result';
import { fromLevels } from './color-spaces';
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

/** The mean colour in each cell of a 16 × 16 × 16 grid. */
function cellsOf({ bands: [red, green, blue], weights, white }: WeightedColors): Cell[] {
  const gain = 255 / (white ?? 255);
  const stepOf = (value: number): number => Math.min(15, Math.max(0, (value * gain) >> 4));
  const sums = new Float64Array(4 * 4096);
  for (let i = 0; i < weights.length; i++) {
    const at = 4 * ((stepOf(red[i]) << 8) | (stepOf(green[i]) << 4) | stepOf(blue[i]));
    sums[at] += weights[i];
    sums[at + 1] += weights[i] * red[i];
    sums[at + 2] += weights[i] * green[i];
    sums[at + 3] += weights[i] * blue[i];
  }
  const cells: Cell[] = [];
  for (let at = 0; at < sums.length; at += 4) {
    if (sums[at] === 0) continue;
    const levels = [1, 2, 3].map((k) => Math.min(255, Math.max(0, (gain * sums[at + k]) / sums[at])));
    cells.push({ pixels: sums[at], levels, lab: fromLevels('lab', levels) });
  }
  return cells;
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
