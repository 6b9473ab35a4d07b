import { dataPath } from '../support/data.js';
import { expect, expectDecided, showReading, test } from './fixtures.js';

const messagesOf = ({ page }) => page.getByRole('region', { name: 'Messages' });
const extentOf = ({ page }) => page.getByRole('banner');

test('the first Save says what it leaves out, and the project does not offer it', async ({ app, file }) => {
  await app.open(dataPath('projects/hidden.xlsx'));
  await expectDecided(app, 'Read them too');
  const path = await app.saving(file('hidden.sfumato'), () => app.menu('save'));
  await expect(messagesOf(app)).toContainText('leaves out 22 hidden rows and 1 hidden column. Keep hidden.xlsx');
  await app.button('Dismiss').click();
  await app.set('Clusters', 4);
  await app.menu('save');
  await expect.poll(() => app.electron.evaluate(titleOf)).not.toContain('•');
  await expect(messagesOf(app)).toBeHidden();

  await app.open(dataPath('iris.csv'));
  await app.answer(path);
  await app.menu('open');
  await expect(extentOf(app)).toContainText('hidden.sfumato');
  await expectDecided(app, 'The project does not hold them.');
  await app.decisions((list) => expect(list).not.toContainText('Read them too'));
});

const titleOf = ({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getTitle();

test('a Save on the way out says it too', async ({ app, file }) => {
  await app.open(dataPath('projects/two.xlsx'));
  await app.set('Clusters', 4);
  await app.answer('Save', file('two.sfumato'), 'OK');
  await app.menu('close');
  await expect.poll(() => app.electron.evaluate(() => globalThis.questions)).toContain('two.sfumato is saved.');
});

test('Save keeps the cells of an earlier Save, though no run reads them any more', async ({ app, file }) => {
  await app.open(dataPath('projects/hidden.xlsx'));
  const { work } = (await app.page.evaluate(() => window.sfumato.welcome())).value.document;
  await app.decide('Read them too');
  const path = await app.saving(file('hidden.sfumato'), () => app.menu('save'));
  // The work as it is once that run has dropped off the end of the list.
  await app.page.evaluate(async (earlier) => {
    await window.sfumato.keepWork({ work: earlier, isEdited: true });
    await window.sfumato.saveProject({ asksWhere: false });
  }, work);

  await app.open(dataPath('iris.csv'));
  await app.answer(path);
  await app.menu('open');
  await expect(extentOf(app)).toContainText('hidden.sfumato');
  await app.decide('Read them too');
  await app.decisions((list) => expect(list).not.toContainText('hidden rows'));
  await expect(messagesOf(app)).toBeHidden();
});

test('a new reading keeps the choices, and shows beforehand what it cannot keep', async ({ app }) => {
  await app.answer(dataPath('projects/weighted.sfumato'));
  await app.menu('open');
  await expect(extentOf(app)).toContainText('55 of 61 rows, 2 of 5 columns');
  await showReading(app);
  await app.set('First line of data', 8);
  await expect(app.page.getByRole('dialog')).toContainText('1 row that was left out by choice is not in the table');
  await app.button('Read it this way').click();
  await expect(extentOf(app)).toContainText('53 of 58 rows, 2 of 5 columns');
  await expect(app.page.getByRole('combobox', { name: 'Role of count' })).toHaveValue('weight');
});
