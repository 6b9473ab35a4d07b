// What follows a fit, in the terminal: merging, splitting, teaching, rules, the typing tool and the report.
import { readFileSync, writeFileSync } from 'node:fs';
import { blobs, randomCenters, times, toCsv } from '../../tests/support/data.js';
import { runSql, TypingTool } from '../../tests/support/placing.js';
import { csv, scratch } from '../inputs.js';
import { command, inTurns } from '../programs.js';
import { agree, cost, listed, ratio } from '../rows.js';

const GROUPS = 5;
const TAUGHT_OF_EACH = 5;
const CHECKED_ROWS = 50;

/** Groups of one size, far apart, and a column that names the first rows of each. `checked` rows know their group. */
function table(count, columns) {
  const size = count / GROUPS;
  const { rows, classes } = blobs(randomCenters(GROUPS, columns, 10), size, 1);
  const names = [...times(columns, (k) => `v${k + 1}`), 'kind'];
  const cells = rows.map((row, i) => [
    ...row.map((value) => value.toFixed(4)),
    i % size < TAUGHT_OF_EACH ? 'ABCDE'[classes[i]] : '',
  ]);
  const path = scratch(`named-${count}-${columns}.csv`);
  writeFileSync(path, toCsv(cells, names));
  const checked = times(CHECKED_ROWS, (at) => (at * count) / CHECKED_ROWS).map((i) => ({
    row: Object.fromEntries(names.map((name, k) => [name, cells[i][k]])),
    group: classes[i],
  }));
  return { path, size, checked, features: names.slice(0, -1).join() };
}

/** Whether the numbers that some rows were given part them as their true groups do. */
function agreeOnGroups(found, checked) {
  const firstAlike = (groups) => groups.map((group) => groups.indexOf(group));
  agree(firstAlike(found), firstAlike(checked.map(({ group }) => group)), 0);
}

const even = (size) => times(GROUPS, () => size);
const ofClusters = ({ sizes }) => sizes.filter((size) => size > 0);

/** Each feature's flags, and the check of its answer. */
function features() {
  const [sql, tool, report] = ['rules.sql', 'tool.xlsx', 'report.html'].map(scratch);
  return {
    'A merge': [['--class', 'Both=1,2'], (run, { size }) => agree(ofClusters(run), [2 * size, size, size, size], 0)],
    'A split': [
      ['--split', 1],
      ({ sizes }, { size }) => agree([sizes[0] + sizes[GROUPS], ...sizes.slice(1, GROUPS)], even(size), 0),
    ],
    Teaching: [['--teach', 'kind'], (run, { size }) => agree(ofClusters(run), even(size), 0.01)],
    'Rules, as SQL': [
      ['--out', sql],
      async (_, { checked }) => {
        const rows = checked.map(({ row }) => row);
        agreeOnGroups(await runSql(readFileSync(sql, 'utf8'), rows), checked);
      },
    ],
    'A typing tool of 5 questions': [
      ['--typing-tool', tool, '--questions', 5],
      (_, { checked }) => {
        const book = new TypingTool(tool);
        const found = checked.map(({ row }) => book.place(row).group);
        agreeOnGroups(found, checked);
      },
    ],
    'A report': [
      ['--out', report],
      (_, { size }) => agree(+readFileSync(report, 'utf8').includes(size.toLocaleString('en')), 1, 0),
    ],
  };
}

const fitOf = ({ path, features: columns }, ...flags) =>
  command('cluster', path, '-c', GROUPS, '--columns', columns, ...flags);

async function* steering() {
  const [base, ...larger] = [table(1e4, 20), table(1e5, 20), table(1e4, 200)];
  for (const [name, [flags, check]] of Object.entries(features())) {
    const [own, fit] = inTurns([fitOf(base, ...flags), fitOf(base)]);
    await check(own, base);
    const growths = [];
    for (const input of larger) {
      const run = fitOf(input, ...flags)();
      await check(run, input);
      growths.push(`${ratio(run.seconds, own.seconds)} time, ${ratio(run.peak, own.peak)} memory`);
    }
    yield [
      `${name}, 10,000 x 20`,
      listed({ Sfumato: own, 'the fit alone': fit }),
      `${ratio(own.seconds, fit.seconds)} the time; 10x rows: ${growths[0]}; 10x columns: ${growths[1]}`,
      'at most 12x each',
    ];
  }
}

function* report() {
  const fit = ['cluster', csv(200, 10_000, 4), '-c', 4];
  const [own, alone] = inTurns([command(...fit, '--out', scratch('report.html')), command(...fit)]);
  agree(own.sizes, alone.sizes, 0);
  yield cost('A report, 200 x 10,000', 'none', { Sfumato: own, 'the fit alone': alone });
}

export const CASES = { steering, report };
