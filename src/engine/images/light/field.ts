// The light that falls on a picture: a smooth field, and at most one shadow. Two cells of one surface differ only by
// their light, so the field is fitted to the differences of pairs. A pair that lies across an object's edge is an
// outlier and has no say, which is why an object of any size keeps its contrast.
import { dot, range, rowsOf, sum } from '@core/arrays';
import { flooredFactor, inverseFromFactor } from '@core/data/cholesky';
import { seededRandom } from '@core/random';
import type { Picture } from '../picture';
import { cellsOf, medianOf, quantilesOf, type Cells } from './cells';
import { shadeIn, shadowIn, type Shadow } from './shadow';

/** A rough field is enough to tell whether the light is uneven, and every fit takes one. */
const EFFORTS = { rough: { cells: 32, degrees: [2] }, whole: { cells: 64, degrees: [1, 2, 4] } };
const DEGREE = 4;
/** A more bent field, or a shadow, must make far cells this many times as alike. It could otherwise follow the content. */
const WORTH_MORE = 1.12;
/** The powers of x and y in each term of the polynomial. */
const TERMS = range(DEGREE + 1).flatMap((degree) => (degree ? range(degree + 1).map((y) => [degree - y, y]) : []));
/** How far apart a pair may lie in each round, as a share of the picture. Near pairs find the field, and far ones make it exact. */
const REACHES = [0.03, 0.03, 0.03, 0.06, 0.12, 0.25, 0.4, 0.5, 0.5, 0.5];
/** Keeps the higher terms small where the picture says little of them. */
const RIDGE = 0.002;
/** In the logarithm of brightness: even a plain surface varies by this much. */
const MIN_DEVIATION = 0.01;
/** The picture is evened to the light that this share of it does not reach. */
const REFERENCE = 0.95;
/** How much darker than at any cell the field may be, as it is in the very corners. */
const BEYOND_CELLS = 0.1;

export interface Light {
  /** The logarithm of the smooth field at a point, where 0 is the light of the best lit part. */
  fieldAt: (x: number, y: number) => number;
  shadow: (Shadow & { depth: number }) | null;
  /** The light of the dimmest part over that of the best lit. */
  dimmest: number;
  /** How often the light has put two like places in different classes, over how often any two places are. */
  parted: (classAt: (pixel: number) => number) => number;
}

/** Chebyshev's polynomials, which unlike plain powers are far from collinear. */
function polynomialsAt(place: number, length: number): number[] {
  const at = (2 * place) / length - 1;
  const values = [1, at];
  for (let n = 2; n <= DEGREE; n++) values.push(2 * at * values[n - 1] - values[n - 2]);
  return values;
}

function termsAt({ width, height }: Picture, x: number, y: number): number[] {
  const across = polynomialsAt(x, width);
  const down = polynomialsAt(y, height);
  return TERMS.map((powers) => across[powers[0]] * down[powers[1]]);
}

/** One cell after another: seeded partners within `reach` cells of each, where both have a level. */
function pairsOf({ columns, rows, levels }: Cells, reach: number, draws: number, random: () => number): number[] {
  const pairs: number[] = [];
  for (let draw = 0; draw < draws * levels.length; draw++) {
    const cell = draw % levels.length;
    const column = (cell % columns) + Math.round((2 * random() - 1) * reach);
    const row = Math.floor(cell / columns) + Math.round((2 * random() - 1) * reach);
    const other = row * columns + column;
    const isInside = column >= 0 && column < columns && row >= 0 && row < rows;
    if (isInside && other !== cell && !Number.isNaN(levels[cell] + levels[other])) pairs.push(cell, other);
  }
  return pairs;
}

function typicalGap(levels: Float64Array, pairs: number[]): number {
  const gaps = new Float64Array(pairs.length / 2).map((_, i) =>
    Math.abs(levels[pairs[2 * i]] - levels[pairs[2 * i + 1]]),
  );
  return Math.max(MIN_DEVIATION, medianOf(gaps) || 0);
}

/** One round of reweighted least squares for the first `n` terms, under Welsch's loss. `rest` is the levels less the field so far. */
function refitted(
  { levels, variances }: Cells,
  terms: number[][],
  n: number,
  rest: Float64Array,
  pairs: number[],
  gap: number,
): number[] {
  const [normal, right, step] = [new Float64Array(n * n), new Float64Array(n), new Float64Array(n)];
  for (let i = 0; i < pairs.length; i += 2) {
    const a = pairs[i];
    const b = pairs[i + 1];
    const variance = variances[a] + variances[b] + gap * gap;
    const misfit = (rest[a] - rest[b]) ** 2 / (4 * variance);
    if (misfit > 5) continue;
    const weight = Math.exp(-misfit) / variance;
    for (let s = 0; s < n; s++) {
      const weighted = weight * (step[s] = terms[a][s] - terms[b][s]);
      right[s] += weighted * (levels[a] - levels[b]);
      for (let t = 0; t <= s; t++) normal[s * n + t] += weighted * step[t];
    }
  }
  const unit = normal[0] + normal[n + 1] || 1;
  TERMS.slice(0, n).forEach(([x, y], t) => (normal[t * n + t] += RIDGE * unit * (x + y - 0.9) ** 3));
  const floors = range(n).map(() => 1e-12 * unit);
  return rowsOf(inverseFromFactor(flooredFactor(normal, floors), n), n).map((row) => dot(row, right));
}

/** For each pair, how alike its two levels are. Plain cells count for most. */
function likenesses(levels: Float64Array, { variances }: Cells, pairs: number[], gap: number): Float64Array {
  const alike = new Float64Array(pairs.length / 2);
  for (let i = 0; i < pairs.length; i += 2) {
    const variance = variances[pairs[i]] + variances[pairs[i + 1]] + gap * gap;
    alike[i / 2] = Math.exp(-((levels[pairs[i]] - levels[pairs[i + 1]]) ** 2) / (2 * variance)) / variance;
  }
  return alike;
}

/** The factors of the terms up to a degree, and the levels less that field. */
function fieldOf(cells: Cells, terms: number[][], degree: number, rounds: number[][]) {
  const count = TERMS.filter(([x, y]) => x + y <= degree).length;
  let [factors, rest]: [number[], Float64Array] = [[], cells.levels];
  for (const pairs of rounds) {
    factors = refitted(cells, terms, count, rest, pairs, typicalGap(rest, rounds[0]));
    rest = cells.levels.map((level, i) => level - dot(factors, terms[i]));
  }
  return { factors, rest };
}

export function lightOf(picture: Picture, effort: keyof typeof EFFORTS): Light {
  const seen = cellsOf(picture, EFFORTS[effort].cells);
  const { xs, ys, columns, rows } = seen;
  const terms = Array.from(xs, (x, i) => termsAt(picture, x, ys[i]));
  const random = seededRandom(0);
  const pairsWithin = (reach: number, draws: number): number[] =>
    pairsOf(seen, Math.max(1, reach * Math.max(columns, rows)), draws, random);
  const [rounds, far] = [REACHES.map((reach) => pairsWithin(reach, 2)), pairsWithin(0.7, 6)];
  const fitsUnder = (shadow: Light['shadow']) => {
    const shadeAt = shadow ? shadeIn(shadow) : () => 0;
    const levels = seen.levels.map((level, i) => level + (shadow?.depth ?? 0) * shadeAt(xs[i], ys[i]));
    const cells = { ...seen, levels };
    return EFFORTS[effort].degrees.map((degree) => ({ shadow, cells, ...fieldOf(cells, terms, degree, rounds) }));
  };
  const [found, plain] = [shadowIn(picture, seen), fitsUnder(null)];
  const gap = typicalGap(plain[plain.length - 1].rest, rounds[0]);
  const alike = (levels: Float64Array): Float64Array => likenesses(levels, seen, far, gap);
  const simplest = (fits: typeof plain) =>
    fits.reduce((simple, other) => (sum(alike(other.rest)) > WORTH_MORE * sum(alike(simple.rest)) ? other : simple));
  const { shadow, cells, factors, rest } = simplest([simplest(plain), ...(found ? [simplest(fitsUnder(found))] : [])]);
  const [least, reference, most] = quantilesOf(
    rest.map((level, i) => cells.levels[i] - level),
    [0, REFERENCE, 1],
  ).map((value) => value || 0);
  const [dim, bright] = quantilesOf(
    rest.map((level, i) => seen.levels[i] - level),
    [1 - REFERENCE, REFERENCE],
  );
  const [before, after] = [alike(seen.levels), alike(rest)];
  return {
    // Where no cell has a level, a polynomial can run off to anything.
    fieldAt: (x, y) => Math.min(most, Math.max(least - BEYOND_CELLS, dot(factors, termsAt(picture, x, y)))) - reference,
    shadow,
    dimmest: Math.exp(dim - bright) || 1,
    parted(classAt) {
      const apart = after.map((_, i) =>
        Number(classAt(cells.pixels[far[2 * i]]) !== classAt(cells.pixels[far[2 * i + 1]])),
      );
      return (dot(apart, after) - dot(apart, before)) / sum(after) / (sum(apart) / apart.length) || 0;
    },
  };
}
