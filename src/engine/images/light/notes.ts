// What is said of an image's light.
import type { ImageRecipe } from '@shared/images/recipe';
import { change, fact, type Note } from '@shared/note';
import { figure, percent } from '@shared/wording/format';
import type { Segmentation } from '../segmentation';
import { couldBeLight } from './cells';
import { lightOf, type Light } from './field';
import type { Exposure } from './match';

/** Even light is offered when the dimmest part has under this share of the light, and like places are parted this often. */
const [MAX_DIMMEST, MIN_PARTED] = [0.85, 0.44];

export const flattenedNote = ({ dimmest, shadow }: Light): Note =>
  change(
    'flattened',
    dimmest > 0.97
      ? 'The light was found to be even, so evening it out changed little.'
      : `The light was evened out${shadow ? ', with a shadow lifted' : ''}. The dimmest part had about ${percent(dimmest)} of the light of the brightest.`,
  );

export const matchedNote = ({ gain, offset }: Exposure): Note =>
  change(
    'matched-exposure',
    `To match the model’s exposure, this image’s values were multiplied by ${gain.toPrecision(3)}${offset === 0 ? '' : `, and ${figure(Math.abs(offset))} was ${offset > 0 ? 'added' : 'taken off'}`}.`,
  );

export function evenLightOffer({ flatten }: ImageRecipe, segmentation: Segmentation): Note[] {
  if (flatten || !couldBeLight(segmentation.picture)) return [];
  const { dimmest, parted } = lightOf(segmentation.picture, 'rough');
  if (dimmest > MAX_DIMMEST || parted((pixel) => segmentation.classAt(pixel)) < MIN_PARTED) return [];
  return [
    fact(
      'uneven-light',
      `The clusters seem to follow the light, which falls to about ${percent(dimmest)} in part of the image. Even light (--flatten) would take that out.`,
    ),
  ];
}
