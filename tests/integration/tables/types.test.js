// What each column is taken for, and how the user says otherwise.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { times } from '../../support/data.js';
import { A, B, read, readFixture, tableOf } from '../../support/tables.js';
import { exportedRows, file, noteOf, output, refusal, summary } from '../../support/terminal.js';

const beside = (name, cell) =>
  tableOf({ a: times(24, (i) => A[i % 9] + i / 100), [name]: times(24, cell), b: times(24, (i) => B[i % 9]) });
const among = (values) => (i) => values[(i * 5 + 3) % values.length];
const spread = (low, high) => (i) => Math.round(low + ((high - low) * ((i * 7) % 24)) / 23);

describe('numbers', () => {
  test('ids and class codes are no features', async () => {
    expect(await readFixture('participant.csv')).toMatchObject({ features: ['a', 'b'], rowName: 'Participant' });
    expect(await readFixture('headerless-id-class.data')).toMatchObject({
      features: ['column 2', 'column 3'],
      rowName: 'column 1',
      knownClass: 'column 4',
    });
  });

  test.each([
    ['revenue_per_day', spread(12_000, 55_000)],
    ['deals_closed_value', spread(12_000, 55_000)],
    ['lines_of_code', spread(100, 900)],
    ['phone_minutes', spread(100, 900)],
    ['sales_target', among([1000, 2000, 5000])],
    ['cell number', spread(120, 9000)],
    ['days since order', spread(1, 400)],
    ['population', spread(1_200_000, 9_800_000)],
    ['margin', spread(3, 40)],
  ])('%s is a feature', async (name, cell) => expect((await read(beside(name, cell))).features).toContain(name));

  test.each([
    ['Kundennummer', (i) => i + 1],
    ['day', (i) => 20_240_101 + ((i * 7) % 24)],
    ['postcode', spread(10_115, 99_000)],
    ['Invoice No', spread(536_365, 581_587)],
    ['region', among([1, 2, 3, 4])],
    ['complained', among([0, 0, 1])],
  ])('%s is none, and a note says so', async (name, cell) => {
    const found = await summary('cluster', file(beside(name, cell)), '-c', 2, '-m', 2);
    expect([found.columns, noteOf(found, 'columns-left-out')]).toEqual([['a', 'b'], expect.stringContaining(name)]);
  });
});

describe('words', () => {
  test.each([
    [['Strongly disagree', 'Disagree', 'Neither agree nor disagree', 'Agree', 'Strongly agree']],
    [['Disagree strongly', 'Disagree a little', 'Agree a little', 'Agree strongly']],
    [
      [
        'Very dissatisfied',
        'Somewhat dissatisfied',
        'Neutral',
        'Somewhat satisfied',
        'Very satisfied',
        'Extremely satisfied',
      ],
    ],
    [['Not at all important', 'Slightly important', 'Moderately important', 'Very important']],
    [['Never', 'Rarely', 'Sometimes', 'Often', 'Very often', 'Always']],
    [['Very unfavorably', 'Somewhat unfavorably', 'Somewhat favorably', 'Very favorably']],
    [['Never', 'Monthly', 'Weekly', 'Daily']],
    [['Poor', 'Fair', 'Good', 'Excellent']],
    [['None', 'Mild', 'Moderate', 'Severe']],
    [['1 - Poor', '2 - So-so', '3 - Fine', '4 - Superb']],
    [['1 - Poor', '2', '3', '4 - Superb']],
    [['Trifft nicht zu', 'Trifft eher nicht zu', 'Trifft eher zu', 'Trifft zu']],
  ])('%j is a scale', async (levels) => {
    const place = (i) => (i * 7 + 2) % levels.length;
    const { clustered, specs } = await read(
      beside('q', (i) => (i < 12 ? levels[place(i)] : levels[place(i)].toUpperCase())),
    );
    expect([clustered.q, specs.q.levels]).toEqual([times(24, (i) => place(i) + 1), levels]);
  });

  test('a full stop or a slip does not undo a scale', async () => {
    const cell = (i) => ['Fair.', 'Godo'][i] ?? ['Poor', 'Fair', 'Good'][i % 3];
    expect((await read(beside('q', cell))).clustered.q.slice(0, 5)).toEqual([2, NaN, 3, 1, 2]);
  });

  test('questions share their scale, and "Don\'t know" is missing', async () => {
    const text = tableOf({
      q1: ['Agree', 'Disagree', 'Neutral', 'Strongly agree', "Don't know"],
      q2: ['Strongly agree', 'Agree', 'Agree', 'Disagree', 'Strongly disagree'],
    });
    expect((await read(text)).clustered).toEqual({ q1: [4, 2, 3, 5, NaN], q2: [5, 4, 4, 2, 1] });
    expect(noteOf(await summary('cluster', file(text), '-c', 1), 'off-scale')).toMatch(/1 cell.*Don't know/);
  });

  const DISCRETE = {
    colour: times(12, among(['red', 'green', 'blue'])),
    paid: times(12, among(['Yes', 'no'])),
    news: times(12, among(['x', '', '', ''])),
  };

  test('categories and flags describe, unless they are most of the table', async () => {
    const amounts = Object.fromEntries(times(3, (k) => [`v${k}`, times(12, (i) => A[(i + k) % 9])]));
    expect(await read(tableOf({ ...amounts, ...DISCRETE }))).toMatchObject({
      features: ['v0', 'v1', 'v2'],
      knownClass: 'colour',
      describing: ['paid', 'news'],
    });
    const { features, specs, clustered } = await read(tableOf(DISCRETE));
    expect([features, specs.paid.levels, clustered.news.slice(0, 4)]).toEqual([
      ['colour', 'paid', 'news'],
      ['no', 'Yes'],
      [1, 2, 1, 1],
    ]);
  });

  test('--columns may name a category', async () => {
    const rows = await exportedRows(
      'cluster',
      file(beside('side', among(['left', 'right']))),
      '--columns',
      'side',
      '-c',
      2,
    );
    expect(new Set(rows.map(({ side, cluster }) => side + cluster)).size).toBe(2);
    expect(new Set(rows.map(({ cluster }) => cluster)).size).toBe(2);
  });

  test('an unknown scale is ordered by hand, and its model reads new rows so', async () => {
    const path = file(beside('roast', among(['dark', 'blond', 'city'])));
    const flags = ['--columns', 'roast', '--order', 'roast=blond,city,dark'];
    const model = await output('model.json', 'cluster', path, ...flags, '-c', 3, '-m', 2);
    const rows = await exportedRows('predict', model, file('roast\nDark\nblond\n'));
    expect(rows.map(({ cluster }) => cluster)).toEqual(['3', '1']);
    expect(await refusal(2, 'cluster', path, '--order', 'roast=x,y')).toMatch(/none of the levels x and y\. It holds/);
  });
});

test("the report's command repeats all that was said of the rows and columns", async () => {
  const cells = {
    id: times(24, (i) => i + 1),
    a: times(24, spread(1, 900)),
    'b=c': times(24, among([1, 2, 3, 99, 5, 4])),
    roast: times(24, among(['dark', 'a, b', 'city'])),
    zone: times(24, among([3, 5, 8])),
    note: times(24, among(['u', 'v'])),
  };
  const path = file(`A title\n${tableOf(cells)}`, 'said.csv');
  const flags = [
    ...[
      '--columns',
      'a,b=c,roast,zone',
      '--order',
      'roast=city,"a, b",dark',
      '--type',
      'zone=category',
      '--missing-in',
      'b=c=5,99',
    ],
    ...[
      '--transform-of',
      'a=log',
      '--short-name',
      'a=Amount',
      '--row-name',
      'none',
      '--label',
      'none',
      '--describe',
      'none',
    ],
    ...['--leave-out', '2,5-7', '--last-line', 24, '-c', 2, '-m', 2],
  ];
  const first = await summary('cluster', path, ...flags);
  expect(first.rows).toEqual({ read: 22, used: 18 });
  const report = readFileSync(await output('report.html', 'cluster', path, ...flags), 'utf8');
  const command = /sfumato cluster said\.csv(.*?)<\/(pre|code)>/s
    .exec(report)[1]
    .replace(/<[^>]*>|\\\n/g, ' ')
    .replaceAll('&#39;', "'")
    .replaceAll('&quot;', '"');
  const words = command.match(/'[^']*'|\S+/g).map((word) => word.replace(/^'(.*)'$/, '$1'));
  expect(words).toEqual(expect.arrayContaining(['a=Amount', 'a=log', '2,5-7']));
  const again = await summary('cluster', path, ...words);
  expect([again.centers, again.profiles, again.rows]).toEqual([first.centers, first.profiles, first.rows]);
});
