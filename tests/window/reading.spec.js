import { dataPath, times } from '../support/data.js';
import { expect, expectDecided, showReading, test } from './fixtures.js';

const A = [1.1, 1.3, 0.9, 5.2, 5, 4.8, 9.1, 9.4, 8.8];
const ROASTS = ['dark', 'blond', 'city'];
const ROWS = times(
  27,
  (i) =>
    `p${i},${(A[i % 9] + i / 100).toFixed(2)},${i % 13 === 1 ? -999 : 10 + ((i * 7) % 20)},${(i * 5) % 11},${ROASTS[i % 3]}\n`,
);
const PLOTS = `Field book, spring\n\nplot,depth,mass,count,roast\n,m,kg,,\n${ROWS.join('')}Total,140.31,,139,\n\nSource: the field book\n`;

const extentOf = (app) => app.page.getByRole('banner');
const lineOf = (app, number) =>
  app.page
    .getByRole('dialog')
    .getByRole('row')
    .filter({ has: app.page.getByRole('rowheader', { name: String(number), exact: true }) });

test('the sheet shows what each line was taken for, and a click changes it', async ({ app, file }) => {
  await app.open(file('plots.csv', PLOTS));
  await expectDecided(app, '"Total" on line 32');
  await showReading(app);
  for (const [number, use] of [
    [1, 'Passed over'],
    [3, 'Header'],
    [4, 'Header'],
    [6, '-999 → missing'],
    [32, 'Summary'],
    [34, 'Passed over'],
  ])
    await expect(lineOf(app, number).getByRole('cell', { name: use, exact: true })).toBeVisible();

  await app.button('Leave out line 5').click();
  await expect(lineOf(app, 5)).toContainText('Left out');
  await app.button('Read line 32 as data').click();
  await expect(lineOf(app, 32)).not.toContainText('Summary');
  await app.button('Read it this way').click();
  await expect(extentOf(app)).toContainText('27 of 28 rows');
  await app.decide('Bring them back');
  await expect(extentOf(app)).not.toContainText('27 of');

  await showReading(app);
  await app.button('Make line 10 the last of the data').click();
  await expect(lineOf(app, 11)).toContainText('Passed over');
  await app.button('Make line 4 the header').click();
  await expect(app.page.getByRole('dialog').getByRole('columnheader', { name: 'kg' })).toBeVisible();
});

test('many columns change with one refit, and each can be read another way', async ({ app, file }) => {
  await app.open(file('plots.csv', PLOTS));
  await app.decide('Read them as numbers');
  await app.decisions((list) => expect(list).not.toContainText('read as missing'));
  await app.place('Data');
  await app.button('Edit mass').click();
  await app.page.getByRole('textbox', { name: 'Short label' }).fill('Weight');
  await app.set('Missing codes', '-999, 10');
  await expectDecided(app, '4 cells were read as missing for holding -999 and 10');
  await expect(app.page.getByRole('columnheader').filter({ has: app.button('Edit mass') })).toContainText('Weight');

  await app.button('Edit roast').click();
  await app.choose('Type', 'Scale');
  await app.button('Move dark down').click();
  await app.button('Move dark down').click();
  await app.button('Apply').click();
  await app.choose('Role of roast', 'Feature');
  await expectDecided(app, '1 to 3: blond, city, dark');

  await app.page.getByRole('checkbox', { name: 'Choose depth' }).click();
  await app.page.getByRole('checkbox', { name: 'Choose count' }).click({ modifiers: ['Shift'] });
  await app.choose('Role of the chosen columns', 'Describes');
  await expect(extentOf(app)).toContainText('1 of 5 columns');
  await app.menu('undo');
  await expect(extentOf(app)).toContainText('4 of 5 columns');
});

test("a workbook's hidden cells are one click away", async ({ app }) => {
  await app.open(dataPath('tables/plots.xlsx'));
  await expect(extentOf(app)).toContainText('9 rows, 2 of 4 columns');
  await app.decide('Read them too');
  await expect(extentOf(app)).toContainText('10 rows, 3 of 5 columns');
});

test('the rows of a selection are left out, and brought back', async ({ app }) => {
  await app.open(dataPath('iris.csv'));
  await app.tab('Rows');
  await app.page.getByRole('region', { name: 'Memberships' }).getByRole('searchbox').fill('setosa');
  await app.settled();
  await app.page.getByRole('button', { name: /^These rows/ }).click();
  await app.page.getByRole('menuitem', { name: /^Leave them out/ }).click();
  await expect(extentOf(app)).toContainText('100 of 150 rows');
  await app.decide('Bring them back');
  await expect(extentOf(app)).not.toContainText('of 150 rows');
});
