import { sum } from '@core/arrays';
import { classesOf } from '../groups';
import { isolated, listed, percent } from '../wording/format';
import { wholeOf } from './measurement';
import type { ImageResult } from './result';

const MAX_LISTED = 4;

/** The shares, from the largest down. */
export function imageHeadline(result: ImageResult): string {
  const classes = classesOf(result)
    .filter(({ isBackground }) => !isBackground)
    .sort((a, b) => b.size - a.size);
  const total = sum(classes.map(({ size }) => size));
  if (total === 0) return 'Every pixel is background.';
  const [first, ...others] = classes.map(({ name, size }) => [isolated(name), percent(size / total, 1)]);
  return `${listed([`${first[0]} is ${first[1]} of ${wholeOf(result)}`, ...others.map((words) => words.join(' '))], MAX_LISTED)}.`;
}
