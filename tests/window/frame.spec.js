import { dataPath, times, toCsv } from '../support/data.js';
import { cardsOf, expect, nameField, test } from './fixtures.js';

test('five long names fit a small window, and a colour and a description can be undone and saved', async ({
  app,
  file,
}) => {
  await app.resize(1024, 700);
  await app.open(dataPath('iris.csv'));
  await app.set('Clusters', 5);
  for (const j of [1, 2, 3, 4, 5])
    await app.type(`Name of cluster ${j}`, `Flowers of the northern meadows with broad, pale petals ${j}`);
  await expect(cardsOf(app).nth(4)).toBeInViewport({ ratio: 0.99 });
  expect(await nameField(app, 5).evaluate((field) => field.scrollHeight - field.clientHeight)).toBeLessThan(2);

  await app.type('Name of cluster 1', 'Setosa');
  await app.button('Change Setosa').click();
  await app.page.getByRole('menuitem', { name: 'Add a description' }).click();
  const description = app.page.getByRole('textbox', { name: 'Description of Setosa' });
  await expect(description).toBeFocused();
  await app.page.keyboard.type('Small and <b>early</b>\n');
  await app.button('Colour of Setosa').click();
  await app.button('Olive').click();
  const swatch = app.button('Colour of Setosa');
  await expect(swatch).toHaveCSS('background-color', 'rgb(74, 107, 18)');
  await app.menu('undo');
  await expect(swatch).toHaveCSS('background-color', 'rgb(0, 114, 178)');
  await app.menu('redo');

  const project = await app.saving(file('work.sfumato'), () => app.menu('save'));
  await app.open(dataPath('wine.csv'));
  await app.open(project);
  await expect(swatch).toHaveCSS('background-color', 'rgb(74, 107, 18)');
  await expect(description).toHaveValue('Small and <b>early</b>');
});

test('the slider shows a fuzziness before it is let go, and a pane can be dragged', async ({ app }) => {
  const { mouse } = app.page;
  async function drag(target, by, meanwhile) {
    const { x, y, width, height } = await target.boundingBox();
    await mouse.move(x + width / 2, y + height / 2);
    await mouse.down();
    await mouse.move(x + width / 2 + by, y + height / 2, { steps: 4 });
    await meanwhile?.();
    await mouse.up();
  }
  await app.open(dataPath('iris.csv'));
  await app.set('Fuzziness', 2);
  await app.method(async (panel) => {
    const sure = async () => parseInt(await panel.getByText(/^\d+% sure$/).innerText());
    const [before, field] = [await sure(), panel.getByRole('textbox', { name: 'Fuzziness', exact: true })];
    await drag(panel.getByRole('slider'), 300, async () => {
      await expect.poll(sure).toBeLessThan(before - 5);
      await expect(field).toHaveValue('2');
    });
    await expect(field).toHaveValue('3');
  });
  await app.settled();

  const width = async () => (await cardsOf(app).first().boundingBox()).width;
  const before = await width();
  await drag(app.page.getByRole('separator', { name: 'Width of the cards' }), -100);
  expect(Math.abs((await width()) - before + 100)).toBeLessThan(5);
});

test('the sheet draws only what is in sight, and reaches the last cell of a wide table', async ({ app, file }) => {
  const rows = times(200, (i) => times(1000, (k) => 50 * (i % 2) + ((i * 31 + k * k) % 41)));
  await app.open(file('wide.csv', toCsv(rows)));
  await app.place('Data');
  const sheet = app.page.getByRole('group', { name: 'Sheet' });
  await sheet.evaluate((element) => element.scrollTo(element.scrollWidth, element.scrollHeight));
  await expect(sheet.getByRole('rowheader').last()).toHaveText('200');
  await expect(sheet.getByRole('cell').last()).toHaveText(String(rows[199][999]));
  await expect(sheet.getByRole('cell').last()).toBeInViewport({ ratio: 0.9 });
  expect(await sheet.getByRole('cell').count()).toBeLessThan(400);
  await app.choose('Role of x1000', 'Ignored');
  await expect(app.page.getByRole('banner')).toContainText('999 of 1,000 columns');
});
