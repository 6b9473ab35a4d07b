import { expect, test } from 'vitest';
import { starsOf } from '../../../src/engine/tables/views/profile/tests';
import { bulkOf } from '../../../src/shared/charts/chart';
import { listed } from '../../../src/shared/wording/format';
import { shortNames } from '../../../src/shared/wording/short-names';
import { times } from '../../support/data.js';

test('long names keep the part that tells them apart', () => {
  const asking = (what) => `How much did your household spend on ${what} last month?`;
  expect(shortNames([asking('food'), 'Age', asking('eating out'), asking('holidays')])).toEqual([
    '…food last month?',
    'Age',
    '…eating out last month?',
    '…holidays last month?',
  ]);
  expect(shortNames(['一か月あたりの平均的な支出金額（食費）', '一か月あたりの平均的な支出金額（交通費）'])).toEqual([
    '…食費）',
    '…交通費）',
  ]);
  expect(shortNames(['sepal_length', 'sepal_width'])).toEqual(['sepal_length', 'sepal_width']);
});

test.each([
  [['averyveryverylongnamewithoutanybreaksA', 'averyveryverylongnamewithoutanybreaksB']],
  [
    times(
      30,
      (i) =>
        `Please rate the ${['hotel', 'flight', 'tour'][i % 3]} that you booked with us on item ${i} of the list below`,
    ),
  ],
])('short names are short, and all different, case %#', (names) => {
  const short = shortNames(names);
  expect(new Set(short).size).toBe(names.length);
  expect(Math.max(...short.map(({ length }) => length))).toBeLessThanOrEqual(28);
});

test("the marks follow Holm's correction", () => {
  // R: p.adjust(c(0.04, 0.0001, 0.003, 0.03), "holm") gives 0.06, 0.0004, 0.009 and 0.06.
  expect(starsOf([0.04, null, 0.0001, 0.003, 0.03])).toEqual([0, 0, 3, 2, 0]);
});

test('one extreme value does not set an axis', () => {
  const values = times(200, (i) => i);
  expect([bulkOf(values), bulkOf([...values, 666_666])]).toEqual([
    [0, 199],
    [0, 199],
  ]);
});

test('with no reach, an axis holds all but the outer hundredths', () => {
  expect(
    bulkOf(
      times(200, (i) => i),
      0,
    ),
  ).toEqual([2, 197]);
});

test('names in Hebrew keep their order in a list', () => {
  expect(listed(['אב', 'גד\u202e', 'x'])).toBe('\u200eאב\u200e, \u200eגד\u200e and x');
});
