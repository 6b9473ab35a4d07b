// From format 1 to 2: images. Their centres mean pixels as format 1 read them, which the engine can still do.
import type { ImageRecipe1, Result1, SavedModel1 } from '../format-1';
import { upgradedSavedFit, upgradedSolution } from './fit';

export const upgradedImageModel = (saved: SavedModel1) => ({
  ...upgradedSavedFit(saved),
  kind: 'image',
  image: { ...saved.image, bands: null, white: null, isFormat1: true },
  background: [],
});

export const upgradedImageRecipe = (recipe: ImageRecipe1) => ({
  ...recipe,
  isFormat1: true,
  saved: recipe.saved && upgradedImageModel(recipe.saved),
});

export const upgradedImageResult = (run: Result1, recipe: ImageRecipe1) => ({
  ...upgradedSolution(run),
  ...run.image,
  recipe: upgradedImageRecipe(recipe),
  white: null,
  accents: [],
  background: [],
});
