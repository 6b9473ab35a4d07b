import { sum } from '@core/arrays';
import { classesOf } from '../groups';
import { isolated, percent } from '../wording/format';
import { wholeOf } from './measurement';
import type { ImageResult } from './result';

const MAX_LISTED = 5;

/** The shares. Of many classes, the largest. */
export function imageHeadline(result: ImageResult): string {
  const classes = classesOf(result).filter(({ isBackground }) => !isBackground);
  const total = sum(classes.map(({ size }) => size));
  if (total === 0) return 'Every pixel is background.';
  const isCut = classes.length > MAX_LISTED;
  const shown = isCut ? classes.toSorted((a, b) => b.size - a.size).slice(0, 3) : classes;
  const shares = shown.map(({ name, size }) => `${isolated(name)} ${percent(size / total, 1)}`);
  return `${isCut ? `The largest of ${classes.length} shares` : 'Shares'} of ${wholeOf(result)}: ${shares.join(', ')}.`;
}
