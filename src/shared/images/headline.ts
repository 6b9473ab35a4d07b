import { sum } from '@core/arrays';
import { groupsOf } from '../groups';
import { counted, isolated, listed, percent } from '../wording/format';
import type { ImageResult } from './result';

export function imageHeadline(result: ImageResult): string {
  const groups = groupsOf(result).sort((a, b) => b.size - a.size);
  const total = sum(groups.map(({ size }) => size));
  const shares = groups.map(({ name, size }) => `${isolated(name)} ${percent(size / total, 1)}`);
  return `${counted(result.model.centers.length, 'cluster')}. ${listed(shares, 3)}.`;
}
