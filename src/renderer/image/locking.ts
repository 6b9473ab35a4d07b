import type { ImageRecipe } from '@shared/images/recipe';

/** `clusters` is the count that the recipe is to have. */
export function withLock(
  { locked, settings }: ImageRecipe,
  hex: string,
  isLocked: boolean,
  clusters: number,
): Partial<ImageRecipe> {
  const colors = [...(locked ?? []).filter((other) => other !== hex), ...(isLocked ? [hex] : [])];
  return { locked: colors.length > 0 ? colors : null, settings: { ...settings, clusters, centers: null } };
}
