// From format 1 to 2: images.
import type { ImageRecipe1, Result1, SavedModel1 } from '../format-1';
import { upgradedSavedFit, upgradedSolution } from './fit';

export const upgradedImageModel = (saved: SavedModel1) => ({
  ...upgradedSavedFit(saved),
  kind: 'image',
  background: [],
});

export const upgradedImageRecipe = (recipe: ImageRecipe1) => ({
  ...recipe,
  saved: recipe.saved && upgradedImageModel(recipe.saved),
});

export const upgradedImageResult = (run: Result1, recipe: ImageRecipe1) => ({
  ...upgradedSolution(run),
  ...run.image,
  recipe: upgradedImageRecipe(recipe),
  background: [],
});
