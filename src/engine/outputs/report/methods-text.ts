import { SEPARATION_WEIGHT } from '@core/select/sweep';
import { VERSION } from '@shared/about';
import { FIT_SETTINGS } from '@shared/settings/fit';
import { settingSentences } from '@shared/settings/setting';
import { counted } from '@shared/wording/format';
import type { Result } from '@shared/result';

function outcomeSentences({ settings, sweep, iterations, converged, recipe }: Result): string[] {
  if (recipe.saved) return ['That model was fitted earlier, and was applied unchanged.'];
  return [
    `It ${converged ? 'converged' : 'stopped unconverged'} after ${counted(iterations, 'iteration')}.`,
    sweep?.suggested === settings.clusters
      ? `The number of clusters maximised the modified partition coefficient (Davé, 1996)${!sweep.hasBonus ? '' : `, plus ${SEPARATION_WEIGHT} times the penalised classification log-likelihood per observation,`} over ${sweep.rows[0].clusters} to ${sweep.rows[sweep.rows.length - 1].clusters}.`
      : '',
  ];
}

/** A paragraph for the methods section of a paper. */
export const methodsParagraph = (result: Result, dataSentences: string[]): string =>
  [
    ...dataSentences,
    ...settingSentences(FIT_SETTINGS, result.settings, result.kind),
    ...outcomeSentences(result),
    result.stability
      ? `Stability was the mean Jaccard overlap of each cluster over ${result.stability.resamples} bootstrap resamples (Hennig, 2007).`
      : '',
    `The analysis was done in Sfumato ${VERSION}.`,
  ]
    .filter(Boolean)
    .join(' ');
