// From format 1 to 2: whole models and whole work.
import type { SavedModel1, Work1 } from '../format-1';
import { upgradedImageModel, upgradedImageRecipe, upgradedImageResult } from './image';
import { upgradedTableModel, upgradedTableRecipe, upgradedTableResult } from './table';

export const upgradedModel = (saved: SavedModel1) =>
  saved.image ? upgradedImageModel(saved) : upgradedTableModel(saved);

export const upgradedWork = ({ recipe, runs, ...rest }: Work1) => ({
  ...rest,
  recipe: recipe.kind === 'table' ? upgradedTableRecipe(recipe) : upgradedImageRecipe(recipe),
  runs: runs.map((run) =>
    run.recipe.kind === 'table' ? upgradedTableResult(run, run.recipe) : upgradedImageResult(run, run.recipe),
  ),
});
