// In doubt, a report withholds.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { dataPath, times, toCsv } from '../../support/data.js';
import { tablePath } from '../../support/tables.js';
import { file, output, refusal, summary } from '../../support/terminal.js';

const written = async (name, ...args) =>
  readFileSync(await output(name, 'cluster', ...args), 'utf8').replace(/data:image[^"]*/g, '');
const tableWith = (heading, levels) =>
  file(
    toCsv(
      times(60, (i) => [`"${levels[i % levels.length]}"`, (i % levels.length) * 20 + i / 8]),
      [heading, 'x'],
    ),
  );
const reportOf = (heading, levels, ...flags) =>
  written('report.html', tableWith(heading, levels), '-c', levels.length, '-m', 2, ...flags);

test('names stay out of a report and its summary, and contact details out of a model', async () => {
  const therapists = tablePath('kept/people-therapist.csv');
  expect(await written('report.html', therapists, '-c', 3)).not.toMatch(/Adeyemi|Gallagher|Haddad/);
  expect(JSON.stringify((await summary('cluster', therapists, '-c', 3)).suggestedNames)).not.toMatch(/Adeyemi/);
  for (const name of ['model.json', 'report.html'])
    expect(await written(name, tablePath('kept/people-features.csv'), '-c', 3)).not.toMatch(
      /corp\.example|Okafor|Ann Lee/,
    );
});

describe('a report', () => {
  test.each([
    ['therapist', ['Adeyemi', 'Gallagher', 'Haddad']],
    ['coach', ['oluwaseun adeyemi', 'tariq haddad']],
    ['store', ['Oluwaseun Adeyemi', 'Tariq Haddad']],
    ['country', ['GALLAGHER, SIOBHAN', 'HADDAD, TARIQ']],
    ['kind', ['Mark Baker', 'Rose Cook']],
    ['desk', ['Smith', 'Miller', 'Turner']],
    ['zone', ['Nobody', 'Shared desk', 'Front desk', 'Back office', 'Peter Novak']],
    ['врач', ['Иванова', 'Петров']],
  ])('withholds "%s": %j', async (heading, levels) => {
    const report = await reportOf(heading, levels);
    expect(levels.filter((level) => report.includes(level))).toEqual([]);
    expect(report).toContain(`“${heading}” is left out`);
  });

  test.each([
    ['channel', ['Web', 'Store', 'App']],
    ['status', ['Married', 'Single', 'Divorced']],
    ['origin', ['South Africa', 'Sri Lanka', 'Costa Rica']],
    ['eyes', ['Brown', 'Blue', 'Green']],
    ['plan', ['Gold Plus', 'Basic Monthly']],
    ['mobile', ['Never used', 'Work only', 'Both']],
    ['shift', ['Monday', 'Tuesday']],
    ['line', ['A549', 'MCF7']],
    ['species', ['Adelie', 'Gentoo']],
  ])('prints "%s": %j', async (heading, levels) => {
    const report = await reportOf(heading, levels);
    expect(levels.filter((level) => !report.includes(level))).toEqual([]);
  });

  test('prints and withholds what it is told to, and refuses a misspelt column', async () => {
    expect(await reportOf('therapist', ['Adeyemi', 'Haddad'], '--print', 'therapist')).toContain('Haddad');
    expect(await written('report.html', dataPath('penguins.csv'), '-c', 3, '--withhold', 'Species')).not.toContain(
      'Gentoo',
    );
    expect(await refusal(1, 'cluster', dataPath('penguins.csv'), '--withhold', 'speceis')).toMatch(/no column named/);
  });

  test('does not quote a name that slid into a column of numbers', async () => {
    const path = file(toCsv(times(60, (i) => [i === 5 ? 'Adeyemi' : (i % 2) * 20 + i / 8, i % 7])));
    expect(await written('report.html', path, '-c', 2)).toMatch(/^(?!.*Adeyemi).*In “x1”.*\(withheld\)/s);
  });
});
