// A shadow with a straight edge. It darkens all along its edge by one factor, and what lies in it looks like what lies
// outside. The edge of a large dark object does only the first.
import { bestBy, range, sum } from '@core/arrays';
import { LEFT_OUT } from '../color-index';
import type { Picture } from '../picture';
import { brightnessIn, medianOf, quantilesOf, type Cells } from './cells';

const ANGLES = 60;
/** In the logarithm of brightness: a shadow takes away a fifth or more. */
const MIN_DEPTH = 0.22;
/** Each side has this share of the cells. */
const MIN_SIDE = 0.1;
const EDGE_DRAWS = 120;
/** The two sides' variety differs by at most this factor, and is this many times their noise. */
const [MAX_VARIETY_RATIO, MIN_VARIETY] = [2.2, 1.8];
/** The most by which the bands' shares of the brightness differ between the sides, added up. */
const MAX_COLOR_SHIFT = 0.1;

export interface Shadow {
  /** A point of the edge, and the direction from there into the shadow. */
  x: number;
  y: number;
  angle: number;
  /** In pixels, of the fading at the edge. */
  width: number;
}

/** How much of the shadow falls on a point, from 0 to 1. */
export function shadeIn({ x, y, angle, width }: Shadow): (atX: number, atY: number) => number {
  const [cos, sin] = [Math.cos(angle) / width, Math.sin(angle) / width];
  return (atX, atY) => Math.min(1, Math.max(0, 0.5 + (atX - x) * cos + (atY - y) * sin));
}

/** The line across which the cells fall most, by a Hough transform of their gradients. */
function steepestLine({ columns, rows, xs, ys, levels }: Cells, side: number): Shadow | null {
  const slopes: number[] = [];
  const capped = (fall: number): number => Math.max(-2 * MIN_DEPTH, Math.min(2 * MIN_DEPTH, fall));
  for (let row = 1; row < rows - 1; row++)
    for (let cell = row * columns + 1; cell < (row + 1) * columns - 1; cell++) {
      const [across, down] = [levels[cell - 1] - levels[cell + 1], levels[cell - columns] - levels[cell + columns]];
      if (Math.hypot(across, down) > MIN_DEPTH / 4)
        slopes.push(xs[cell] / side, ys[cell] / side, capped(across), capped(down));
    }
  const reach = columns + rows;
  let [best, steepest]: [Shadow | null, number] = [null, (MIN_DEPTH * Math.min(columns, rows)) / 4];
  for (let turn = 0; turn < ANGLES; turn++) {
    const angle = (turn * Math.PI) / ANGLES;
    const [cos, sin, falls] = [Math.cos(angle), Math.sin(angle), new Float64Array(2 * reach)];
    for (let i = 0; i < slopes.length; i += 4)
      falls[Math.floor(reach + slopes[i] * cos + slopes[i + 1] * sin)] += slopes[i + 2] * cos + slopes[i + 3] * sin;
    for (let bin = 1; bin < falls.length; bin++) {
      const fall = (falls[bin - 1] + falls[bin]) / 2;
      if (Math.abs(fall) <= steepest) continue;
      steepest = Math.abs(fall);
      const away = (bin - reach) * side;
      best = { x: away * cos, y: away * sin, angle: fall > 0 ? angle : angle + Math.PI, width: 1 };
    }
  }
  return best;
}

/** Reads the picture at even steps along a line, at any distance to the side of it. */
class Edge {
  private readonly brightnessAt: (pixel: number) => number;
  /** How far along the line it enters and leaves the picture. */
  private readonly ends: [number, number];

  constructor(
    private readonly picture: Picture,
    readonly line: Shadow,
  ) {
    const { x, y, angle } = line;
    const [across, down] = [
      [x, x - picture.width].map((gap) => gap / (Math.sin(angle) || 1e-9)),
      [-y, picture.height - y].map((gap) => gap / Math.cos(angle)),
    ];
    this.ends = [Math.max(Math.min(...across), Math.min(...down)), Math.min(Math.max(...across), Math.max(...down))];
    this.brightnessAt = brightnessIn(picture);
  }

  /** The line with its two ends moved to the side. */
  moved(first: number, last: number): Edge {
    const [{ x, y, angle }, [from, to]] = [this.line, this.ends];
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return new Edge(this.picture, {
      ...this.line,
      x: x - from * sin + first * cos,
      y: y + from * cos + first * sin,
      angle: angle - Math.atan2(last - first, to - from),
    });
  }

  /** At each step, how much darker it is `aside` pixels into the shadow than as far out of it. */
  falls(aside: number): Float64Array {
    const [{ x, y, angle }, [from, to], { width, height }] = [this.line, this.ends, this.picture];
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const at = (atX: number, atY: number): number =>
      atX >= 0 && atX < width && atY >= 0 && atY < height
        ? this.brightnessAt(Math.floor(atY) * width + Math.floor(atX))
        : NaN;
    const falls = new Float64Array(EDGE_DRAWS);
    for (let i = 0; i < EDGE_DRAWS; i++) {
      const along = from + ((i + 0.5) * (to - from)) / EDGE_DRAWS;
      const atX = x - along * sin;
      const atY = y + along * cos;
      const fall = Math.log(at(atX - aside * cos, atY - aside * sin) / at(atX + aside * cos, atY + aside * sin));
      falls[i] = Number.isFinite(fall) ? fall : NaN;
    }
    return falls;
  }
}

/** Moves the line onto the edge by ever smaller steps. */
function sharpened(rough: Edge, side: number): Edge {
  let edge = rough;
  const moves = [0, -1, 1].flatMap((first) => [0, -1, 1].map((last) => [first, last]));
  for (let step = side; step > 0.1; step *= 0.7) {
    // A fall is judged from several distances, of which the nearest tells a sharp edge's place and the furthest a soft one's.
    const asides = [Math.max(0.5, step / 2), Math.max(1, 2 * step), 2 * side];
    edge = bestBy(
      moves.map(([first, last]) => edge.moved(first * step, last * step)),
      (tried) => sum(asides.map((aside) => tried.falls(aside).reduce((total, fall) => total + (fall || 0), 0))),
    );
  }
  return edge;
}

/** Whether the two sides hold the same kind of things, by their colour and by the contrast of their detail. */
function areAlike(
  { bands, colorOf }: Picture,
  { columns, pixels, levels, variances }: Cells,
  sides: number[][],
): boolean {
  const [lit, dark] = sides.map((cells) => {
    const own = new Set(cells);
    // A second difference, of which smooth light has next to none.
    const details = [1, columns].flatMap((step) =>
      cells
        .filter(
          (cell) => cell % columns > 0 && cell % columns < columns - 1 && own.has(cell - step) && own.has(cell + step),
        )
        .map((cell) => Math.abs(levels[cell] - (levels[cell - step] + levels[cell + step]) / 2)),
    );
    const colors = cells.map((cell) => colorOf[pixels[cell]]).filter((color) => color !== LEFT_OUT);
    const typical = bands.map((band) => medianOf(colors.map((color) => band[color])));
    return {
      variety: quantilesOf(details, [0.95])[0],
      // What that quantile would be for noise alone.
      noise: 2.4 * Math.sqrt(medianOf(cells.map((cell) => variances[cell]))),
      shares: typical.map((value) => value / sum(typical)),
    };
  });
  return (
    [lit, dark].every(({ variety, noise }) => variety > MIN_VARIETY * noise) &&
    Math.abs(Math.log(lit.variety / dark.variety)) < Math.log(MAX_VARIETY_RATIO) &&
    sum(lit.shares.map((share, k) => Math.abs(share - dark.shares[k]))) < MAX_COLOR_SHIFT
  );
}

/** `depth` is in the logarithm of brightness. */
export function shadowIn(picture: Picture, cells: Cells): (Shadow & { depth: number }) | null {
  const side = picture.width / cells.columns;
  const line = steepestLine(cells, side);
  if (!line) return null;
  const isEven = (falls: Float64Array): boolean => {
    const [low, middle] = quantilesOf(falls, [0.3, 0.5]);
    return middle > MIN_DEPTH && low > middle / 2;
  };
  const rough = new Edge(picture, line);
  if (!isEven(rough.falls(1.5 * side))) return null;
  const edge = sharpened(rough, side);
  const whole = medianOf(edge.falls(3 * side));
  // Half of the fall of an even fading lies within a quarter of its width from the middle.
  const half = range(Math.ceil(6 * side)).find((step) => medianOf(edge.falls((step + 1) / 2)) > whole / 2) ?? 0;
  const width = half === 0 ? 0.01 : 2 * half + 1;
  const falls = edge.falls(0.75 * width + 1);
  if (!isEven(falls)) return null;
  const shadow = { ...edge.line, width, depth: medianOf(falls) };
  const shadeAt = shadeIn({ ...shadow, width: shadow.width + 2 * side });
  const sides = [0, 1].map((shade) =>
    range(cells.levels.length).filter((cell) => shadeAt(cells.xs[cell], cells.ys[cell]) === shade),
  );
  const areLarge = sides.every(({ length }) => length >= MIN_SIDE * cells.levels.length);
  return areLarge && areAlike(picture, cells, sides) ? shadow : null;
}
