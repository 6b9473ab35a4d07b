// Where steps, lessons, models and reports meet.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { times, toCsv } from '../../support/data.js';
import { exportedRows, file, noteOf, output, refusal, summary } from '../../support/terminal.js';

const PEOPLE = ['David Smith', 'Elena Novak', 'Frank Miller'];
const people = (names = PEOPLE) =>
  file(
    toCsv(
      times(45, (i) => [(i % 3) * 20 + i / 8, (i * 7) % 11, names[i % 3], i < 9 ? names[i % 3] : '']),
      ['x', 'y', 'coach', 'mentor'],
    ),
  );
const written = async (name, ...args) => readFileSync(await output(name, 'cluster', ...args), 'utf8');

describe('turned rows', () => {
  const samples = () =>
    file(
      toCsv(
        times(6, (i) => [`g${i}`, ...times(9, (j) => ((i + j) % 3) * 10 + ((i * j) % 5) / 4)]),
        ['gene', ...times(9, (j) => `s${j + 1}`)],
      ),
    );
  const lessons = ['--transpose', '--teach-rows', 'A=1', '--teach-rows', 'B=2'];

  test('are counted from the first of them', async () => {
    const rows = await exportedRows('cluster', samples(), ...lessons);
    const taught = rows.filter((row) => row.taught === '1').map((row) => `${row.name} ${row.cluster_name}`);
    expect(taught).toEqual(['s1 A', 's2 B']);
  });

  test('keep their lessons through a filter, and lose them with a warning when the rows are others', async () => {
    const project = await output('turned.sfumato', 'cluster', samples(), ...lessons);
    const filtered = await summary('cluster', project, '--transpose', '--where', 'name!=s5');
    expect([filtered.names, noteOf(filtered, 'lost-steering')]).toEqual([['A', 'B'], undefined]);
    for (const flags of [['--no-steps'], ['--transpose', '--average', 'both=s1,s2']])
      expect(noteOf(await summary('cluster', project, ...flags), 'lost-steering')).toMatch(/taught rows/);
  });
});

describe('groups that a column of people teaches', () => {
  const taught = ['--columns', 'x,y', '--teach', 'mentor'];

  test('go by their numbers in a report, also after a split or another lesson', async () => {
    const report = await written('r.html', people(), ...taught, '--teach-rows', 'David Smith=10', '--split', 2);
    expect(report).not.toMatch(/Smith|Novak|Miller/);
    expect(report).toContain('Numbers stand for the names');
    const [digest] = /withheld-[\da-f]{16}/.exec(report);
    expect((await summary('cluster', people(), ...taught, '--teach-rows', `${digest}=10`)).names).toEqual(PEOPLE);
  });

  test('are named if the column is ticked, or holds kinds', async () => {
    expect(await written('r.html', people(), ...taught, '--print', 'mentor')).toContain('Elena Novak');
    expect(await written('r.html', people(['Iris-setosa', 'Rosa', 'Brand Loyalists']), ...taught)).toContain('Rosa');
  });
});

test.each([
  ['a name that the file holds', 'Elena Novak', 'x,y'],
  ['a new level of a clustered column', 'Dave Smythe', 'x,coach'],
])('a model recodes a withheld name to %s', async (_, to, columns) => {
  const [table, flags] = [people(), ['-c', 3, '-m', 2, '--columns', columns, '--recode', `coach:David Smith=${to}`]];
  const model = await output('model.json', 'cluster', table, ...flags);
  expect(readFileSync(model, 'utf8')).not.toContain('David');
  const cells = (rows) => rows.map((row) => [row.coach, Number(row.membership_1).toFixed(6)]);
  expect(cells(await exportedRows('predict', model, table))).toEqual(
    cells(await exportedRows('cluster', table, ...flags)),
  );
});

describe('a model that recodes to a withheld name which the new file lacks', () => {
  const merging = ['-c', 2, '--columns', 'x,y', '--recode', 'coach:Dave Smith,D. Smith=David Smith'];
  const coaches = async (names, ...flags) => {
    const model = await output('model.json', 'cluster', people(['David Smith', 'Dave Smith', 'Elena Novak']), ...flags);
    expect(readFileSync(model, 'utf8')).not.toContain('Smith');
    return (await exportedRows('predict', model, people(names))).map((row) => row.coach);
  };

  test('merges the spellings under the first of them', async () => {
    expect(await coaches(['Dave Smith', 'Elena Novak', 'D. Smith'], ...merging)).toEqual(
      times(45, (i) => (i % 3 === 1 ? 'Elena Novak' : 'Dave Smith')),
    );
  });

  test('still meets a later condition on that name', async () => {
    expect(
      await coaches(['Dave Smith', 'Elena Novak', 'Frank Miller'], ...merging, '--where', 'coach=David Smith'),
    ).toEqual(times(15, () => 'Dave Smith'));
  });
});

test('centring leaves alone the columns that teach and weigh', async () => {
  const rows = times(60, (i) => [
    ...times(6, (j) => 1 + ((i + j * (i % 7)) % 5)),
    i < 40 ? 1 + (i % 3) : '',
    1 + (i % 4),
  ]);
  const table = file(toCsv(rows, [...times(6, (j) => `q${j + 1}`), 'pick', 'w']));
  const [first] = await exportedRows('cluster', table, '--center-rows', '--teach', 'pick', '--weight', 'w');
  expect(first).toMatchObject({ q1: '0', pick: '1', w: '1', cluster_name: '1' });
});

describe('a column that teaches, with one row for each customer,', () => {
  const TIERS = ['Low', 'Mid', 'High'];
  const purchases = (tierOf) =>
    file(
      toCsv(
        times(120, (i) => [`C${i % 30}`, (i % 3) * 40 + i / 9, tierOf(i)]),
        ['customer', 'amount', 'tier'],
      ),
    );
  const flags = ['--per', 'customer', '--teach', 'tier'];

  test('keeps its words, though they are the steps of a scale', async () => {
    const table = purchases((i) => TIERS[i % 3]);
    expect((await summary('cluster', table, ...flags)).names).toEqual(TIERS);
    expect((await exportedRows('cluster', table, '--per', 'customer', '-m', 2))[1].tier).toBe('Mid');
  });

  test('is not averaged where a customer has two numbers', async () => {
    const table = purchases((i) => (i === 0 ? 2 : 1 + (i % 3)));
    expect((await summary('cluster', table, ...flags)).sizes).toEqual([10, 10, 10]);
  });
});

test('a name that is lost to a filter is told of where only one is left', async () => {
  const flags = ['--where', 'x<15', '--teach-rows', 'A=1', '--teach-rows', 'B=2'];
  expect(await refusal(1, 'cluster', people(), ...flags)).toMatch(/1 taught row was not used.* Every other taught row/);
});
