import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { dataPath } from '../support/data.js';
import { thirds } from '../support/scenes.js';
import { png, readCsv, readPdf, readPng } from '../support/readers.js';
import { expect, paletteOf, paste, test } from './fixtures.js';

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
  const sizes = (await paletteOf(app).allInnerTexts()).map((text) =>
    Number(text.match(/([\d,]+) pixels/)[1].replaceAll(',', '')),
  );
  await app.tab('Palette');
  const swatches = app.page.getByRole('button', { name: /^Copy #/ });
  const palette = (await swatches.allInnerTexts()).slice(0, 5).map((hex, j) => [hex, sizes[j]]);
  await swatches.first().click();
  await expect.poll(() => app.electron.evaluate(({ clipboard }) => clipboard.readText())).toBe(palette[0][0]);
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

  const folder = await app.exportAs('Masks and cut-outs', file('masks'));
  const { levels } = readPng(join(folder, 'ihc-1-brown-stain-mask.png'));
  expect(card).toContain(`${((100 * levels.filter(Boolean).length) / levels.length).toFixed(1)}%`);
});

test('the viewer paints the result, and works from the keyboard', async ({ app, file }) => {
  await app.open(file('flag.png', stripes([NAVY, RED, CREAM])));
  await app.choose('View', 'Segments');
  expect([await shownAt(app, 0.5), await shownAt(app, 0.8)]).toEqual([RED, CREAM]);
  await app.choose('View', 'False colours');
  expect(hexOf(await shownAt(app, 0.5))).toBe('#e69f00');

  await viewerOf(app).press('c');
  const slider = app.page.getByRole('slider', { name: 'Before and after' });
  await slider.press('End');
  await slider.press('ArrowLeft');
  await expect(slider).toHaveAttribute('aria-valuenow', '98');
  await viewerOf(app).press('ArrowDown');
  await expect(app.page.getByRole('status').filter({ hasText: '#dc0000 at 15' })).toContainText(/Cluster 2\s*100\.0%/);

  await viewerOf(app).press('p');
  await viewerOf(app).press('ArrowDown');
  await viewerOf(app).press('Enter');
  await viewerOf(app).click({ position: { x: 120, y: 300 } });
  await app.button('Start from these').click();
  await expect(paletteOf(app)).toHaveCount(2);
});

test('an image can be pasted', async ({ app }) => {
  const copy = (bytes) =>
    navigator.clipboard.write([
      new ClipboardItem({ 'image/png': new Blob([Uint8Array.from(bytes)], { type: 'image/png' }) }),
    ]);
  await paste(app, () => app.page.evaluate(copy, [...stripes([NAVY, RED])]));
  await expect(paletteOf(app)).toContainText(['300 pixels', '300 pixels']);
});

/** A place in the picture, given in the pixels of an image that fits the frame. */
async function placeOf(app, [width, height], x, y) {
  const box = await viewerOf(app).boundingBox();
  const scale = Math.min(48, box.width / width, box.height / height);
  return [box.x + box.width / 2 + scale * (x - width / 2), box.y + box.height / 2 + scale * (y - height / 2)];
}

async function click(app, size, ...points) {
  for (const point of points) {
    await app.page.mouse.click(...(await placeOf(app, size, ...point)));
    await app.settled();
  }
}

async function drag(app, size, from, to) {
  await app.page.mouse.move(...(await placeOf(app, size, ...from)));
  await app.page.mouse.down();
  await app.page.mouse.move(...(await placeOf(app, size, ...to)), { steps: 3 });
  await app.page.mouse.up();
  await app.settled();
}

const SLIDE = [40, 20];
const [DARK_STAIN, PALE_STAIN, TISSUE, GLASS] = [
  [90, 50, 20],
  [160, 110, 60],
  [150, 160, 210],
  [250, 250, 250],
];
/** Of its 30 columns of tissue, 3 + `pale` are stained. */
const slide = (pale) =>
  png(...SLIDE, (x) => (x < 3 ? DARK_STAIN : x < 3 + pale ? PALE_STAIN : x < 30 ? TISSUE : GLASS));

test('twelve slides, through to their stained areas in square micrometres', async ({ app, file }) => {
  const pales = Array.from({ length: 12 }, (_, i) => 3 + i);
  const paths = pales.map((pale, i) => file(`slides/${i + 1}.png`, slide(pale)));
  await app.open(paths[0]);
  await app.set('Clusters', 4);
  await app.set('Name of cluster 1', 'Stain');
  await app.button('Merge').click();
  await click(app, SLIDE, [1, 5], [4, 5]);
  await app.button('Background').click();
  await click(app, SLIDE, [35, 5]);
  await expect(app.findings).toContainText(
    /Of the image without its background, 20\.0% is .?Stain.? and 80\.0% is .?Cluster 3/,
  );
  await app.button('Undo').click();
  await expect(app.findings).toContainText(/15\.0% is .?Stain/);
  await app.button('Redo').click();

  await app.button('Scale').click();
  await drag(app, SLIDE, [10, 10], [30, 10.3]);
  await app.set('Length of the line', '10 um');
  expect(parseFloat(await app.page.getByRole('textbox', { name: 'Pixel size' }).inputValue())).toBeCloseTo(0.5, 2);
  await app.set('Pixel size', '0.5 µm');
  await expect(paletteOf(app).first()).toContainText('30 µm²');

  await app.answer(dirname(file('slides/broken.jpg', 'not a photo')), file('results'));
  await app.menu('batch');
  await app.button('Choose a folder of images…').click();
  await expect(app.page.getByRole('dialog')).toContainText(/12 images done, 1 failed.*broken\.jpg/s, {
    timeout: 60_000,
  });
  const rows = readCsv(readFileSync(file('results/images.csv'), 'utf8')).slice(0, 12);
  expect(rows.map((row) => [Number(row['Stain percent']), Number(row['Stain area (um^2)'])])).toEqual(
    pales.map((pale) => [expect.closeTo((100 * (3 + pale)) / 30, 6), 5 * (3 + pale)]),
  );
  expect((await readPdf(file('results/report.pdf')))[0].text).toMatch(/12\.png 56\.7%/);

  await app.answer("Don't Save");
  await app.button('Open 12.png').click();
  await expect(app.findings).toContainText(/56\.7% is .?Stain/);
});

test('regions are drawn, edited, undone and saved', async ({ app, file }) => {
  await app.open(file('slide.png', slide(7)));
  await app.set('Clusters', 2);
  const pixels = async () =>
    (await paletteOf(app).allInnerTexts()).reduce((total, text) => total + Number(text.match(/(\d+) pixels/)[1]), 0);
  await app.button('Region').click();
  await drag(app, SLIDE, [5, 5], [35, 15]);
  expect(await pixels()).toBe(300);
  await drag(app, SLIDE, [35, 15], [38, 18]);
  expect(await pixels()).toBe(33 * 13);
  await app.button('Undo').click();
  await app.settled();
  expect(await pixels()).toBe(300);

  await app.button('Leave out').click();
  await app.button('Polygon').click();
  await click(app, SLIDE, [12, 7], [22, 7], [22, 12], [12, 12], [12, 7]);
  expect(await pixels()).toBe(250);
  const project = await app.saving(file('slide.sfumato'), () => app.menu('save'));
  await app.open(dataPath('images/palette.png'));
  await app.open(project);
  expect(await pixels()).toBe(250);
});

test('named classes are only measured in a region, and a new fit that would lose one is held back', async ({
  app,
  file,
}) => {
  const [own, other] = [file('slides/own.png', slide(7)), file('slides/other.png', slide(12))];
  await app.open(own);
  await app.set('Clusters', 4);
  await app.set('Name of cluster 1', 'Dark');
  await app.set('Name of cluster 2', 'Pale');
  await app.set('Clusters', 2);
  await expect(app.findings).toContainText(/The new fit loses Dark.*7\.5% is .?Dark.?, 17\.5% is .?Pale/s);
  await app.button('Go back to them').click();
  await app.settled();

  await app.button('Region').click();
  await drag(app, SLIDE, [5, 5], [25, 15]);
  await expect(app.findings).toContainText(/Of the region, 0\.0% is .?Dark.?, 25\.0% is .?Pale/);
  await app.set('Name of cluster 3', 'Tissue');
  await drag(app, SLIDE, [25, 15], [15, 18]);
  await expect(app.findings).toContainText(/0\.0% is .?Dark.?, 50\.0% is .?Pale.?, 50\.0% is .?Tissue/);

  await app.answer(dirname(other), file('results'));
  await app.menu('batch');
  await app.button('Choose a folder of images…').click();
  await expect(app.page.getByRole('dialog')).toContainText(/2 images done.*own\.png \(region\)/s, { timeout: 60_000 });
  const rows = readCsv(readFileSync(file('results/images.csv'), 'utf8'));
  expect(rows.map((row) => [row.image, row['Pale percent'], row.notes])).toEqual([
    ['other.png', '30', ''],
    ['own.png', '50', 'Only a region was measured: 130 of 800 pixels.'],
  ]);
  await app.button('Close').click();

  await app.method(() => app.button('Fit this data instead').click());
  await expect(app.findings).toContainText('The new fit loses Dark.');
  await app.button('Use the new fit').click();
  await expect(paletteOf(app)).toHaveCount(2);
  await expect(app.findings).toContainText(/50\.0% is .?Pale.? and 50\.0% is .?Tissue/);
});

test('named classes are measured on the next page', async ({ app }) => {
  await app.open(dataPath('images/imagej-stack.tif'));
  await app.set('Name of cluster 1', 'Pore');
  await app.place('Data');
  await app.set('Page of 3', 3);
  await expect(app.findings).toContainText(/75\.0% is .?Pore/);
});

test('bands in other units are standardised, unless their scaling is changed', async ({ app }) => {
  await app.open(dataPath('images/cases/bands-in-other-units.tif'));
  await app.set('Clusters', 2);
  await expect(paletteOf(app)).toContainText(['576 pixels', '1,152 pixels']);
  await app.choose('Scaling', 'Original units');
  await expect(paletteOf(app).first()).toContainText(/8\d\d pixels/);
});

test('no tool, view or name changes the size of the picture', async ({ app }) => {
  await app.open(dataPath('images/cases/ihc-12bit.tif'));
  for (const width of [1024, 900]) {
    await app.resize(width, 700);
    await app.settled();
    const box = await viewerOf(app).boundingBox();
    const tools = await app.page.getByRole('toolbar', { name: 'Tools' }).getByRole('button').all();
    expect(tools).toHaveLength(10);
    for (const tool of tools) {
      await app.page.keyboard.press(await tool.getAttribute('aria-keyshortcuts'));
      await expect(tool).toHaveAttribute('aria-pressed', 'true');
      expect(await viewerOf(app).boundingBox()).toEqual(box);
    }
    await app.page.keyboard.press('Escape');
    await expect(app.button('Move')).toHaveAttribute('aria-pressed', 'true');
    await app.choose('View', 'Membership map');
    await app.set('Name of cluster 1', `A very long name for the darkest stain at ${width} pixels`);
    expect(await viewerOf(app).boundingBox()).toEqual(box);
    await viewerOf(app).focus();
  }
});

test('objects are linked to the picture, and the view outlives a change of tab', async ({ app, file }) => {
  const size = [40, 20];
  await app.open(
    file(
      'spots.png',
      png(...size, (x, y) => [(x > 4 && x < 9 && y > 4 && y < 9) || (x === 30 && y === 10) ? 200 : 20]),
    ),
  );
  await app.set('Clusters', 2);
  await app.tab('Objects');
  await click(app, size, [6.5, 6.5]);
  await expect(app.page.locator('tr.chosen td')).toHaveText(['16', '4.51', '7, 7']);
  await app.button('Filters').click();
  await app.set('Least size in pixels', 2);
  await app.page.keyboard.press('Escape');
  await expect(app.page.getByRole('region', { name: 'Objects', exact: true })).toContainText('1 to 2 of 2');

  await app.tab('Picture');
  await app.choose('View', 'Uncertainty');
  await app.page.getByRole('button', { name: /Show real pixels/ }).click();
  await app.tab('Histogram');
  await expect(app.page.getByRole('tabpanel', { name: 'Histogram' })).toContainText('gives way to the next at 110');
  await app.tab('Picture');
  await expect(app.page.getByRole('combobox', { name: 'View' })).toHaveValue('uncertainty');
  await expect(app.page.getByRole('region', { name: 'Picture' })).toContainText('100%');
});

test('a 12-bit picture shows with contrast, which changes no result, and the view is exported', async ({
  app,
  file,
}) => {
  await app.resize(1024, 700);
  await app.open(dataPath('images/cases/ihc-12bit.tif'));
  const { width, height } = await viewerOf(app).boundingBox();
  expect(width * height).toBeGreaterThan(0.45 * 1024 * 700);
  await app.page.getByRole('slider', { name: 'Opacity of the tint' }).press('Home');
  await app.settled();
  const [headline, [bright]] = [await app.findings.innerText(), await shownAt(app, 0.5)];
  expect(bright).toBeGreaterThan(60);
  await app.button('Bands and contrast').click();
  await app.page.getByRole('slider', { name: 'Black' }).press('End');
  await app.settled();
  expect(await app.findings.innerText()).toBe(headline);
  const { levels } = readPng(await app.saving(file('view.png'), () => app.button('Save view…').click()));
  expect([levels.length, levels.includes(0)]).toEqual([160 * 160, true]);
});

test('touching objects are separated on an offer, measured, and removed with a click', async ({ app, file }) => {
  const size = [120, 40];
  const isIn = (x, y) => [12, 25, 50, 63, 88, 108].some((across) => Math.hypot(x - across, y - 20) <= 8);
  await app.open(
    file(
      'cells.png',
      png(...size, (x, y) => [isIn(x, y) ? 200 : 20]),
    ),
  );
  await app.set('Clusters', 2);
  await app.set('Name of cluster 2', 'Cell');
  await app.button('Separate them').click();
  const cells = paletteOf(app).last();
  await expect(cells).toContainText('6 objects');
  await app.choose('Measure', 'Mean value');
  await expect(app.page.getByRole('region', { name: 'Objects', exact: true })).toContainText('The median is 200.');

  await viewerOf(app).press('x');
  await click(app, size, [25, 20]);
  await expect(cells).toContainText('5 objects');
  const rows = readCsv(readFileSync(await app.exportAs('Objects', file('objects.csv')), 'utf8'));
  expect(rows.filter((row) => row.class === 'Cell').map((row) => Math.round(row.centroid_x))).toEqual([
    12, 50, 63, 88, 108,
  ]);
  await click(app, size, [27, 22]);
  await expect(cells).toContainText('6 objects');
});

test('the bands on screen are chosen apart from those that are clustered, and a class takes a chosen colour', async ({
  app,
  file,
}) => {
  await app.open(
    file(
      'scene.tif',
      thirds([
        [0, 9, 0],
        [9, 0, 0],
        [0, 9, 0],
        [9, 0, 0],
      ]),
    ),
  );
  await app.set('Clusters', 2);
  await app.place('Data');
  await app.page.getByRole('checkbox', { name: 'band 1' }).uncheck();
  await app.settled();
  expect(await shownAt(app, 0.2)).toEqual([0, 255, 0]);
  await app.choose('As red', 'band 4');
  expect(await shownAt(app, 0.2)).toEqual([255, 255, 0]);

  await app.place('Groups');
  await app.button('Colour of Cluster 1').click();
  await app.button('Red').click();
  await app.page.getByRole('slider', { name: 'Opacity of the tint' }).press('End');
  await app.settled();
  expect([hexOf(await shownAt(app, 0.6)), await shownAt(app, 0.2)]).toEqual(['#c8322b', [255, 255, 0]]);
});
