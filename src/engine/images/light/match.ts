// Matches an image's exposure to that of a model's image. Content changes how much there is of each surface, and
// exposure changes where the surfaces lie. So the model's brightnesses are taken as a mixture whose shares are free,
// and the gain is that under which the image is likeliest.
import { bestBy, dot, range, sum } from '@core/arrays';
import { InputError } from '@core/input-error';
import { pixelQuantiles } from '../levels';
import type { Picture } from '../picture';
import { greyWhiteOf } from '../pixel-space';
import { brightnessIn } from './cells';

const SHARES = range(100).map((i) => (i + 0.5) / 100);
const LEVEL_DRAWS = 8000;
const SURFACES = 4;
const ROUNDS = 60;
/** How firmly the shares are held to the model's, beside the image's own say of 1. */
const PULL = 0.3;
/** What a gain, and then an offset too, must add to the mean log likelihood. */
const PRICE = 0.15;

/** With less of the model's span than this, an image may be blank, and an offset could make any class of its noise. */
const MIN_SPAN = 1 / 8;

/** A value that is matched is the image's own times `gain`, plus `offset`. */
export interface Exposure {
  gain: number;
  offset: number;
}

const SAME_EXPOSURE: Exposure = { gain: 1, offset: 0 };

interface Surface {
  share: number;
  mean: number;
  variance: number;
}

/** A model serves images of 8 and of 16 bits alike, so levels are shares of white. */
const unitOf = (picture: Picture): number => picture.white ?? greyWhiteOf(picture) ?? 1;

/** The percentiles of a picture's brightness, which are all that a model keeps of its exposure. */
export const levelsOf = (picture: Picture): number[] =>
  pixelQuantiles(picture.colorOf.length, brightnessIn(picture), SHARES, LEVEL_DRAWS).map((level) =>
    Number((level / unitOf(picture)).toPrecision(5)),
  );

/** For each surface, each value's chance of being of it. `fit` is the values' mean log likelihood. */
function expected(values: number[], surfaces: Surface[]): { chances: Float64Array[]; fit: number } {
  const chances = surfaces.map(({ share, mean, variance }) => {
    const [logs, peak] = [new Float64Array(values.length), Math.log(share / Math.sqrt(variance))];
    for (let i = 0; i < logs.length; i++) logs[i] = peak - (values[i] - mean) ** 2 / (2 * variance);
    return logs;
  });
  let fit = 0;
  for (let i = 0; i < values.length; i++) {
    let top = -Infinity;
    let total = 0;
    for (let j = 0; j < SURFACES; j++) top = Math.max(top, chances[j][i]);
    for (let j = 0; j < SURFACES; j++) total += chances[j][i] = Math.exp(chances[j][i] - top);
    for (let j = 0; j < SURFACES; j++) chances[j][i] /= total;
    fit += (top + Math.log(total)) / values.length;
  }
  return { chances, fit };
}

function surfacesOf(levels: number[]): Surface[] {
  const [low, high] = [levels[0], levels[levels.length - 1]];
  const floor = ((high - low || high || 1) / 100) ** 2;
  let surfaces = range(SURFACES).map((j) => ({
    share: 1 / SURFACES,
    mean: low + ((high - low) * (j + 0.5)) / SURFACES,
    variance: floor + ((high - low) / SURFACES / 2) ** 2,
  }));
  for (let round = 0; round < ROUNDS; round++) {
    const { chances } = expected(levels, surfaces);
    surfaces = chances.map((own) => {
      const weight = sum(own) + 1e-9;
      const mean = dot(own, levels) / weight;
      const variance = sum(levels.map((level, i) => own[i] * (level - mean) ** 2)) / weight;
      return { share: weight / levels.length, mean, variance: variance + floor };
    });
  }
  return surfaces;
}

/** Expectation and maximisation, over the shares and the first `free` of the gain and the offset. */
function climbed(levels: number[], model: Surface[], start: Exposure, free: number): Exposure & { score: number } {
  let [{ gain, offset }, surfaces, score] = [start, model, 0];
  for (let round = 0; round < ROUNDS; round++) {
    const { chances, fit } = expected(
      levels.map((level) => gain * level + offset),
      surfaces,
    );
    const drift = sum(model.map(({ share }, j) => share * Math.log(share / surfaces[j].share)));
    score = fit + Math.log(gain) - PULL * drift - PRICE * free;
    surfaces = model.map((own, j) => ({
      ...own,
      share: (sum(chances[j]) / levels.length + PULL * own.share) / (1 + PULL),
    }));
    if (free === 0) continue;
    const total = (term: (level: number, mean: number) => number): number => {
      let all = 0;
      for (let i = 0; i < levels.length; i++) {
        let own = 0;
        for (let j = 0; j < SURFACES; j++) own += (chances[j][i] * term(levels[i], model[j].mean)) / model[j].variance;
        all += own;
      }
      return all;
    };
    const weight = total(() => 1);
    const [from, to] = free > 1 ? [total((level) => level) / weight, total((_, mean) => mean) / weight] : [0, 0];
    const [square, product] = [
      total((level) => (level - from) ** 2),
      total((level, mean) => (level - from) * (mean - to)),
    ];
    gain = (product + Math.sqrt(product ** 2 + 4 * square * levels.length)) / (2 * square);
    offset = to - gain * from;
  }
  return { gain, offset, score: Number.isFinite(score + gain) ? score : -Infinity };
}

/** What brings a picture to the exposure of `reference`. Only one band has an offset, as a detector's black level is. */
export function matchedExposure(picture: Picture, reference: number[] | null): Exposure {
  if (!reference)
    throw new InputError(
      'no-exposure',
      'This model was made by an earlier version, and holds no exposure to match. Fit its image again.',
    );
  const [levels, surfaces] = [levelsOf(picture), surfacesOf(reference)];
  const anchors = [10, 50, 90].map((i) => [levels[i], reference[i]]);
  const gains = anchors.filter(([own, wanted]) => own * wanted > 0).map(([own, wanted]) => wanted / own);
  const tried = [
    climbed(levels, surfaces, SAME_EXPOSURE, 0),
    ...gains.map((gain) => climbed(levels, surfaces, { gain, offset: 0 }, 1)),
  ];
  const spanOf = (some: number[]): number => some[some.length - 1] - some[0];
  if (picture.bands.length === 1 && spanOf(levels) > MIN_SPAN * spanOf(reference))
    for (const gain of [1, bestBy(tried, ({ score }) => score).gain])
      tried.push(climbed(levels, surfaces, { gain, offset: reference[10] - gain * levels[10] }, 2));
  const { gain, offset } = bestBy(tried, ({ score }) => score);
  return { gain, offset: offset * unitOf(picture) };
}
