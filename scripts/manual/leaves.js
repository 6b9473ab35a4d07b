import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { readCsv, readPdf } from '../../tests/support/readers.js';
import { LESIONS, SIZE } from '../samples/leaves.js';

/** Lines in the first leaf's pixels, each as x and y of its start and of its end. */
const STROKES = {
  paper: [[500, 395, 466, 322]],
  leaf: [[295, 85, 302, 345]],
  shadow: [[395, 345, 470, 306]],
  lesion: [
    [177, 187, 221, 169],
    [440, 162, 457, 148],
  ],
};

async function paint(app, reader, lines) {
  const { mouse } = app.page;
  for (const line of lines) {
    await mouse.move(...(await reader.placeOf(SIZE, line.slice(0, 2))));
    await mouse.down();
    await mouse.move(...(await reader.placeOf(SIZE, line.slice(2))), { steps: 8 });
    await mouse.up();
    await reader.look();
  }
}

async function name(app, reader, names, background = 'Paper') {
  for (const [j, own] of names.entries()) await app.set(`Name of cluster ${j + 1}`, own);
  await reader.click(`Change ${background}`);
  await reader.click('Mark as background', 'menuitem');
}

async function giveScale(app, reader) {
  await reader.click('Scale');
  await app.set('Pixel size', '0.2 mm');
  await app.tab('Objects');
}

/** Returns the rows of images.csv. */
async function measure(app, reader, leaves, results) {
  await reader.click('Many images');
  await app.page.getByRole('checkbox', { name: 'Also list every object' }).check();
  await app.answer(leaves, results);
  await reader.click('Choose a folder of images…');
  await app.page.getByText('5 images done.').waitFor();
  return readCsv(readFileSync(`${results}/images.csv`, 'utf8'));
}

export async function follow(app, reader, file) {
  const { page } = app;
  const leaves = file('Sfumato samples', 'generated-leaves');
  await app.answer(file(), 'OK');
  await app.menu('copySamples');
  while (!(await app.electron.evaluate(() => globalThis.questions.length))) await page.waitForTimeout(100);
  await app.answer(`${leaves}/leaf-1.jpg`);
  await reader.click('Open a file…');
  await app.findings.getByRole('heading').waitFor();

  await name(app, reader, ['Lesion', 'Leaf', 'Leaf', 'Paper', 'Paper']);
  await giveScale(app, reader);
  await page.mouse.click(...(await reader.placeOf(SIZE, [199, 178])));
  await page.locator('tr.chosen').waitFor();
  await reader.picture('leaves-objects');

  const rows = await measure(app, reader, leaves, file('results'));
  await reader.picture('leaves-batch', page.getByRole('dialog').getByRole('list').first());
  const percents = rows.map((row) => Number(row['Lesion percent']));
  reader.states(`from ${Math.min(...percents).toFixed(1)}% to ${Math.max(...percents).toFixed(1)}%`);
  assert.deepEqual(
    rows.map((row) => Number(row['Lesion objects'])),
    LESIONS,
  );
  reader.states(`${LESIONS.slice(0, -1).join(', ')} and ${LESIONS.at(-1)}`);
  assert.match((await readPdf(file('results', 'report.pdf')))[0].text, /leaf-5/);
  await reader.click('Close');

  await app.open(file('Sfumato samples', 'ihc.png'));
  await name(app, reader, ['Stain', 'Stain'], 'Cluster 5');

  await app.open(`${leaves}/leaf-1.jpg`);
  await reader.click('Brush');
  await paint(app, reader, STROKES.paper);
  await page.keyboard.press('2');
  await paint(app, reader, STROKES.leaf);
  await reader.click('Add a class');
  await paint(app, reader, STROKES.lesion);
  await page.keyboard.press('1');
  await paint(app, reader, STROKES.shadow);
  await name(app, reader, ['Paper', 'Leaf', 'Lesion']);
  await reader.picture('leaves-brush');
  await giveScale(app, reader);
  const [taught] = await measure(app, reader, leaves, file('taught results'));
  reader.states(`about ${Math.round(taught['Lesion percent'])}%`);
}
