import { sum } from '@core/arrays';
import { groupColor } from './colors';
import type { Result } from './result';

/** What the user sees and names: a cluster, the noise cluster, or a class of an image's clusters. */
export interface Group {
  name: string;
  color: string;
  /** Places in the result's names, sizes and memberships. */
  clusters: number[];
  size: number;
  isNoise: boolean;
  isBackground: boolean;
}

/**
 * Worked out from the names, so the two cannot disagree. A table has a group for each name, in order. An image's
 * clusters that have one name are one group.
 */
export function groupsOf(result: Result): Group[] {
  const { names, sizes, model } = result;
  const clusters = model.centers.length;
  const members = new Map<string | number, number[]>();
  names.forEach((name, j) => {
    const key = result.kind === 'image' && j < clusters ? name : j;
    members.set(key, [...(members.get(key) ?? []), j]);
  });
  return [...members.values()].map((own) => ({
    name: names[own[0]],
    color: groupColor(own[0], clusters),
    clusters: own,
    size: sum(own.map((j) => sizes[j])),
    isNoise: own[0] === clusters,
    isBackground: result.kind === 'image' && own.some((j) => result.background.includes(j)),
  }));
}
