// Lists of row or line numbers, as a print dialog takes them: 4,9-12.
import { LIMITS } from '../limits';

/** In rising order. Null if the text is no such list. */
export function rangesFrom(text: string): number[] | null {
  const numbers = new Set<number>();
  for (const part of text.split(',')) {
    const [from, to = from] = part.split('-').map((end) => (/^\s*\d+\s*$/.test(end) ? Number(end) : NaN));
    if (!(from <= to && to <= LIMITS.rows) || part.split('-').length > 2) return null;
    for (let number = from; number <= to; number++) numbers.add(number);
  }
  return [...numbers].sort((a, b) => a - b);
}

/** The first and last of each run in a rising list. */
export function runsIn(numbers: number[]): [first: number, last: number][] {
  const runs: [number, number][] = [];
  for (const number of numbers) {
    const run = runs.at(-1);
    if (run?.[1] === number - 1) run[1] = number;
    else runs.push([number, number]);
  }
  return runs;
}

export const rangesText = (numbers: number[]): string =>
  runsIn(numbers)
    .map(([first, last]) => (first === last ? first : `${first}-${last}`))
    .join(',');
