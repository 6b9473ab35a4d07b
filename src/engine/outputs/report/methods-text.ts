import { SEPARATION_WEIGHT } from '@core/select/sweep';
import { VERSION } from '@shared/about';
import { isWeighted } from '@shared/wording/findings';
import { count, counted, figure, listed } from '@shared/wording/format';
import { DISTANCE_LABELS, METHOD_NAMES, SCALE_PHRASES, SPACE_LABELS } from '@shared/wording/labels';
import type { Result } from '@shared/result';

const SOURCES = { fcm: 'Bezdek, 1981', gk: 'Gustafson and Kessel, 1979', noise: 'Davé, 1991' };
const STARTS = { 'kmeans++': 'k-means++', farthest: 'farthest-point', random: 'random-membership' };

function dataSentences(result: Result): string[] {
  const { image, recipe, rows, columns, settings, notes } = result;
  if (image) {
    const smoothing =
      'Noise was suppressed by morphological reconstruction before clustering and by a median filter on the memberships after it (Lei et al., 2018).';
    return [
      `The ${count(rows.used)} visible pixels were described in ${SPACE_LABELS[image.space]}.`,
      recipe.kind === 'image' && recipe.smooth ? smoothing : '',
    ];
  }
  const has = (code: string): boolean => notes.some((note) => note.code === code);
  return [
    `We analysed ${count(rows.used)} of ${counted(rows.read, 'observation')} on ${counted(columns.length, 'variable')} (${listed(columns, 8)}), ${SCALE_PHRASES[settings.scale]}.`,
    isWeighted(result) ? 'Observations were weighted.' : '',
    has('missing-values')
      ? 'Incomplete observations were kept by the partial distance strategy (Hathaway and Bezdek, 2001).'
      : '',
    has('rows-left-out')
      ? `Observations with ${settings.missing === 'drop' ? 'missing' : 'no'} values were excluded.`
      : '',
  ];
}

function fitSentences({ settings, sweep, iterations, converged, recipe }: Result): string[] {
  if (recipe.saved) return ['The centres and the scaling were those of a model fitted earlier, and were not changed.'];
  const start = settings.centers
    ? 'The fit started from given centres'
    : `The best of ${counted(settings.restarts, `${STARTS[settings.init]} start`)} (seed ${settings.seed}) was kept`;
  const rule = settings.stop === 'centers' ? 'no centre moved' : 'no membership changed';
  return [
    sweep?.suggested === settings.clusters
      ? `The number of clusters maximised the modified partition coefficient (Davé, 1996)${!sweep.hasBonus ? '' : `, plus ${SEPARATION_WEIGHT} times the penalised classification log-likelihood per observation,`} over ${sweep.rows[0].clusters} to ${sweep.rows[sweep.rows.length - 1].clusters}.`
      : '',
    converged
      ? `${start}, and iterated until ${rule} by ${settings.tolerance} or more (${counted(iterations, 'iteration')}).`
      : `${start}, and stopped unconverged after ${counted(iterations, 'iteration')}.`,
  ];
}

/** A paragraph for the methods section of a paper. */
export function methodsParagraph(result: Result): string {
  const { method, distance, clusters, fuzziness } = result.settings;
  const { noiseDistance } = result.model;
  const metric = method === 'gk' ? 'an adaptive distance' : `the ${DISTANCE_LABELS[distance]} distance`;
  return [
    ...dataSentences(result),
    `They were assigned to ${counted(clusters, 'cluster')} by ${METHOD_NAMES[method]} (${SOURCES[method]}) in Sfumato ${VERSION}, with ${metric} and fuzziness m = ${fuzziness}.`,
    noiseDistance === null ? '' : `The noise distance was ${figure(noiseDistance)}.`,
    ...fitSentences(result),
    result.stability
      ? `Stability was the mean Jaccard overlap of each cluster over ${result.stability.resamples} bootstrap resamples (Hennig, 2007).`
      : '',
  ]
    .filter(Boolean)
    .join(' ');
}
