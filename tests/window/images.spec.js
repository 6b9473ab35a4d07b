import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { dataPath } from '../support/data.js';
import { png, readCsv, readPng } from '../support/readers.js';
import { expect, paletteOf, test } from './fixtures.js';

const hexOf = (pixel) => `#${Buffer.from(pixel.slice(0, 3)).toString('hex')}`;
const viewerOf = ({ page }) => page.getByRole('application');
const stripes = (colors) => png(30, 20, (x) => colors[Math.floor((x * colors.length) / 30)]);
const [NAVY, RED, CREAM] = [
  [0, 0, 120],
  [220, 0, 0],
  [250, 240, 200],
];

/** The colour on the "after" canvas, a share of the way across. */
const shownAt = ({ page }, share) =>
  page.locator('[data-layer=after]').evaluate((canvas, across) => {
    const { data } = canvas.getContext('2d').getImageData(across * canvas.width, canvas.height / 2, 1, 1);
    return [...data.subarray(0, 3)];
  }, share);

test('the exported coffee has the colours and counts of the palette on screen', async ({ app, file }) => {
  await app.open(dataPath('coffee.png'));
  const palette = (await paletteOf(app).allInnerTexts()).map((text) => [
    text.match(/#\w{6}/)[0],
    Number(text.match(/([\d,]+) pixels/)[1].replaceAll(',', '')),
  ]);
  const image = readPng(await app.exportAs('Segmented image', file('segments.png')));
  const counts = new Map();
  image.levels.forEach((_, at) => counts.set(hexOf(image.pixel(at)), (counts.get(hexOf(image.pixel(at))) ?? 0) + 1));
  expect([image.width, image.height, palette.length]).toEqual([600, 400, 5]);
  expect(counts).toEqual(new Map(palette));
  expect(await app.engines()).toHaveLength(1);
});

test("the brown stain's mask has the share on screen", async ({ app, file }) => {
  await app.open(dataPath('ihc.png'));
  await app.set('Clusters', 3);
  await app.set('Name of cluster 1', 'Brown stain');
  await app.button('Show only Brown stain').click();
  await expect(app.page.getByRole('combobox', { name: 'View' })).toHaveValue('alone');
  const card = await paletteOf(app).first().innerText();
  const [red, green, blue] = Buffer.from(card.match(/#(\w{6})/)[1], 'hex');
  expect(red > green + 20 && green > blue + 20).toBe(true);

  const folder = await app.exportAs('Masks and cut-outs', file('masks'));
  const { levels } = readPng(join(folder, 'ihc-1-brown-stain-mask.png'));
  expect(card).toContain(`${((100 * levels.filter(Boolean).length) / levels.length).toFixed(2)}%`);
});

test('the viewer paints the result, and works from the keyboard', async ({ app, file }) => {
  await app.open(file('flag.png', stripes([NAVY, RED, CREAM])));
  expect([await shownAt(app, 0.5), await shownAt(app, 0.8)]).toEqual([RED, CREAM]);
  await app.choose('View', 'False colours');
  expect(hexOf(await shownAt(app, 0.5))).toBe('#e69f00');

  const slider = app.page.getByRole('slider', { name: 'Before and after' });
  await slider.press('End');
  await slider.press('ArrowLeft');
  await expect(slider).toHaveAttribute('aria-valuenow', '98');
  await viewerOf(app).press('ArrowDown');
  await expect(app.page.getByRole('status').filter({ hasText: '#dc0000 at 15' })).toContainText(/Cluster 2\s*100\.0%/);

  await app.button('Pick starting colours').click();
  await viewerOf(app).press('ArrowDown');
  await viewerOf(app).press('Enter');
  await viewerOf(app).click({ position: { x: 60, y: 300 } });
  await app.button('Start from these').click();
  await expect(paletteOf(app)).toHaveCount(2);
});

test('an image can be pasted', async ({ app }) => {
  await app.page.evaluate(
    (bytes) =>
      navigator.clipboard.write([
        new ClipboardItem({ 'image/png': new Blob([Uint8Array.from(bytes)], { type: 'image/png' }) }),
      ]),
    [...stripes([NAVY, RED])],
  );
  await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].webContents.paste());
  await expect(paletteOf(app)).toContainText(['#000078', '#dc0000']);
});

test('a folder of images, through to their shares', async ({ app, file }) => {
  await app.open(file('slides/a.png', stripes([NAVY, RED])));
  await app.set('Clusters', 2);
  await app.set('Name of cluster 2', 'Stain');
  file('slides/b.png', stripes([NAVY, NAVY, NAVY, NAVY, RED]));
  await app.answer(dirname(file('slides/broken.jpg', 'not a photo')), file('results'));
  await app.menu('batch');
  await app.page.getByRole('radio', { name: /^The palette on screen/ }).check();
  await app.button('Choose a folder of images…').click();
  await expect(app.page.getByRole('dialog')).toContainText(/2 images done, 1 failed.*broken\.jpg/s);
  const shares = readCsv(readFileSync(file('results/shares.csv'), 'utf8')).filter(({ name }) => name === 'Stain');
  expect(shares.map(({ image, share }) => `${image} ${share}`)).toEqual(['a.png 0.5', 'b.png 0.2']);
});
