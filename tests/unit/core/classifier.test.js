import { expect, test } from 'vitest';
import { learn } from '../../../src/core/classifier/learn';
import { fitLogistic } from '../../../src/core/classifier/logistic';
import { atOnce } from '../../../src/core/job';
import { featuresOf, MARGIN } from '../../../src/engine/images/teaching/feature-bank';
import { pointsOf, scoringOf } from '../../../src/engine/images/teaching/feature-space';
import { classifyGathered, classifyPatch, planesFor } from '../../../src/engine/images/teaching/tile-work';
import { generator, times } from '../../support/data.js';

function scoresOf({ landmarks, reach, weights }, point) {
  const likeness = (other) => (1 + Math.hypot(...other.map((value, k) => value - point[k])) ** 2 / reach) ** -2;
  const terms = [...point, ...landmarks.map((own) => likeness(own.point)), 1];
  return weights.map((own) => own.reduce((total, weight, k) => total + weight * terms[k], 0));
}

test('with a constant alone and no ridge, the scores differ by the log of the odds', () => {
  const examples = [3, 1].map((weight, label) => ({ point: Float64Array.of(1), label, weight }));
  const [first, second] = fitLogistic(examples, new Float64Array(2), { ridge: 0, doubt: 0, iterations: 30 });
  expect(first - second).toBeCloseTo(Math.log(3), 6);
});

test('a class within another is learnt, which no straight border could part', () => {
  const { uniform } = generator(1);
  const ring = (radius) => {
    const turn = 2 * Math.PI * uniform();
    return Float64Array.of(radius * Math.cos(turn), radius * Math.sin(turn));
  };
  const drawn = () => times(200, (i) => ({ point: ring(i % 2 ? 2 : uniform()), label: i % 2, weight: 0.01 }));
  const classifier = atOnce(
    learn(
      drawn(),
      drawn().map(({ point }) => point),
      2,
    ),
  );
  const wrong = drawn().filter(({ point, label }) => {
    const scores = scoresOf(classifier, point);
    return scores[label] < scores[1 - label];
  });
  expect(wrong).toEqual([]);
});

test('the kernel gives the memberships of the plain formula', () => {
  const [{ normal }, { length }] = [generator(2), featuresOf(1)];
  const drawn = (count) => times(count, () => normal());
  const space = { channels: [[1]], means: drawn(length), spreads: times(length, (k) => 1 + k / 10) };
  const landmarks = times(5, () => ({ point: drawn(length) }));
  const classifier = { space, landmarks, reach: 40, weights: times(3, () => drawn(length + 6)) };
  const [features, exposure] = [times(37, () => Float64Array.from(drawn(length))), { gain: 1.3, offset: -0.2 }];
  const planes = planesFor(length, 3, features.length);
  features.forEach((own, i) => own.forEach((value, k) => (planes.floats(k)[i] = value)));
  const found = classifyGathered(planes, scoringOf(classifier, exposure), features.length);
  pointsOf(space, exposure, features).forEach((point, i) => {
    const powers = scoresOf(classifier, point).map(Math.exp);
    const total = powers.reduce((a, b) => a + b);
    powers.forEach((power, j) => expect(Math.abs(found[j][i] - (255 * power) / total)).toBeLessThan(1));
  });
});

test('a tile whose sure pixels are interpolated has the classes of one that is scored throughout', () => {
  const [{ normal }, { length }, inner] = [generator(3), featuresOf(1), 61];
  const side = inner + 2 * MARGIN;
  const levels = Float32Array.from({ length: side ** 2 }, (_, at) => {
    const [x, y] = [at % side, Math.floor(at / side)];
    return Math.tanh(3 * Math.sin(x / 7) * Math.cos(y / 5)) + 0.05 * normal();
  });
  // The first class's score is four times the first feature, which is the pixel's own level, and the second's is 0.
  const space = { channels: [[1]], means: times(length, () => 0), spreads: times(length, () => 1) };
  const weights = [4, 0].map((weight) => times(length + 1, (k) => (k === 0 ? weight : 0)));
  const scoring = scoringOf({ space, landmarks: [], reach: 1, weights }, { gain: 1, offset: 0 });
  const found = classifyPatch({ patch: { width: side, height: side, bands: [levels], channels: [[1]] }, scoring });
  const scores = levels.map((level) => (4 * level) / Math.hypot(1, level / 1.5));
  const taps = [1, 4, 6, 4, 1].flatMap((down, y, all) =>
    all.map((across, x) => [(y - 2) * side + x - 2, (down * across) / 256]),
  );
  const plain = times(inner ** 2, (i) => {
    const at = (MARGIN + Math.floor(i / inner)) * side + MARGIN + (i % inner);
    return 255 / (1 + Math.exp(-taps.reduce((total, [offset, weight]) => total + weight * scores[at + offset], 0)));
  });
  expect(plain.filter((own, i) => Math.abs(own - 127.5) > 2 && own > 127.5 !== found[i] > 127.5)).toEqual([]);
  expect(Math.max(...plain.map((own, i) => Math.abs(own - found[i])))).toBeLessThan(8);
});
