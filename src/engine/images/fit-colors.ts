import { sum } from '@core/arrays';
import type { Prepared } from '@core/data/prepare';
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import type { Settings } from '@core/settings';
import type { ImageRecipe } from '@shared/images/recipe';
import type { ImageResult } from '@shared/images/result';
import { isGreySpace, type ImageSpace } from '@shared/images/spaces';
import { warning } from '@shared/note';
import { counted } from '@shared/wording/format';
import { applySaved, solve } from '../solve';
import { channelsOf, fromLevels, swatchOf } from './color-spaces';
import type { Picture } from './picture';

/** Notes that speak of gaps between rows. The colours of a photo seldom have any, and need none. */
const TABLE_ONLY_NOTES = ['no-structure', 'outliers'];

export function spaceFor(
  { isGrey, bits }: Pick<Picture, 'isGrey' | 'bits'>,
  { saved, colorSpace }: ImageRecipe,
): ImageSpace {
  const space = saved?.image.space ?? (isGrey ? `grey${bits}` : colorSpace);
  if (isGreySpace(space) && !isGrey)
    throw new InputError(
      'wrong-kind',
      'The model was fitted to a grey image, so it cannot be applied to one in colour.',
    );
  return space;
}

/** Numbers clusters from dark to light. */
export const lightnessIn =
  (space: ImageSpace) =>
  (center: number[]): number =>
    swatchOf(space, center).lab[0];

/** The settings as the core needs them: starting colours in its space, and no more clusters than colours. */
export function colorSettings(asked: Settings, data: Prepared, space: ImageSpace): Settings {
  const channels = channelsOf(space).length;
  if (asked.centers?.some((center) => center.length !== channels)) {
    throw new InputError(
      'bad-centers',
      `Each starting colour needs ${channels === 1 ? 'one grey level' : 'three sRGB levels from 0 to 255'}.`,
    );
  }
  const centers = asked.centers?.slice(0, data.distinctRows).map((levels) => fromLevels(space, levels)) ?? null;
  const clusters =
    centers?.length ?? (asked.clusters === 'auto' ? 'auto' : Math.min(asked.clusters, data.distinctRows));
  return { ...asked, centers, clusters, scale: 'none' };
}

export async function fitColors(
  job: Job,
  data: Prepared,
  recipe: ImageRecipe,
  space: ImageSpace,
): Promise<ImageResult> {
  const { saved, settings: asked } = recipe;
  const solution = saved
    ? await applySaved(job, data, saved, 'pixel')
    : await solve(job, data, colorSettings(asked, data, space), lightnessIn(space));
  const wanted = asked.centers?.length ?? asked.clusters;
  const tooFew = warning(
    'few-colors',
    `The image has only ${counted(data.distinctRows, 'colour')}, so it has that many clusters rather than ${wanted}.`,
  );
  const pixels = sum(data.points.weights);
  return {
    ...solution,
    kind: 'image',
    recipe,
    settings: { ...solution.settings, centers: saved ? null : asked.centers },
    columns: channelsOf(space),
    rows: { read: pixels, used: pixels },
    notes: [
      ...(!saved && wanted !== 'auto' && wanted > data.distinctRows ? [tooFew] : []),
      ...solution.notes.filter(({ code }) => !TABLE_ONLY_NOTES.includes(code)),
    ],
    space,
    palette: solution.model.centers.map((center) => swatchOf(space, center)),
    background: saved?.background ?? [],
  };
}
