// Whether groups differ in a column by more than chance.
import gammainc from '@stdlib/math-base-special-gammainc';
import { range, sum } from '@core/arrays';

export const chiSquaredTail = (statistic: number, freedom: number): number | null =>
  freedom > 0 && statistic >= 0 ? gammainc(statistic / 2, freedom / 2, true, true) : null;

/**
 * Pearson's test, without a continuity correction, of a table of weights with a line for each level. `rows` is how many
 * rows the table is worth. The strength is the square of Cramér's V.
 */
export function independenceTest(table: Float64Array[], rows: number): { strength: number; p: number | null } {
  const lines = table.filter((line) => sum(line) > 0);
  const totals = range(lines.at(0)?.length ?? 0).map((j) => sum(lines.map((line) => line[j])));
  const [total, groups] = [sum(totals), totals.filter((own) => own > 0).length];
  if (lines.length < 2 || groups < 2) return { strength: 0, p: null };
  let perRow = 0;
  for (const line of lines) {
    const share = sum(line) / total;
    totals.forEach((own, j) => {
      const expected = (share * own) / total;
      if (expected > 0) perRow += (line[j] / total - expected) ** 2 / expected;
    });
  }
  return {
    strength: perRow / (Math.min(lines.length, groups) - 1),
    p: chiSquaredTail(rows * perRow, (lines.length - 1) * (groups - 1)),
  };
}

const STAR_LIMITS = [0.05, 0.01, 0.001];

/** How many of the limits each p passes, after Holm's (1979) correction for the number of tests. */
export function starsOf(ps: (number | null)[]): number[] {
  const tested = ps.flatMap((p, k) => (p === null ? [] : [{ p, k }])).sort((a, b) => a.p - b.p);
  const stars = ps.map(() => 0);
  let corrected = 0;
  tested.forEach(({ p, k }, rank) => {
    corrected = Math.max(corrected, p * (tested.length - rank));
    stars[k] = STAR_LIMITS.filter((limit) => corrected < limit).length;
  });
  return stars;
}
