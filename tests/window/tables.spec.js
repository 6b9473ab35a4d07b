import { readFileSync } from 'node:fs';
import { blobs, dataPath, randomCenters, times, toCsv } from '../support/data.js';
import { readCsv, readPng } from '../support/readers.js';
import { cardsOf, drop, expect, expectDecided, nameField, paste, showReading, tableOf, test } from './fixtures.js';

const references = JSON.parse(readFileSync(dataPath('reference.json'), 'utf8'));

/** Hubert and Arabie's adjusted Rand index, by going through every pair of rows. */
function randIndexOf(labels) {
  const pairs = [0, 0, 0, 0];
  labels.forEach(([a, b], i) => labels.slice(0, i).forEach(([c, d]) => pairs[2 * (a === c) + (b === d)]++));
  const [neither, second, first, both] = pairs;
  return (
    (2 * (both * neither - first * second)) /
    ((both + first) * (first + neither) + (both + second) * (second + neither))
  );
}

test("iris shows and exports e1071's numbers, worked out in a utility process", async ({ app, file }) => {
  const reference = references.find((fit) => fit.file === 'iris.csv' && fit.fuzziness === 2);
  await app.page.getByRole('button', { name: /^iris\.csv/ }).click();
  await app.set('Clusters', 3);
  await app.set('Fuzziness', 2);
  await app.choose('Scaling', 'Original units');
  await expect(cardsOf(app)).toContainText(reference.sizes.map((size) => `${size} rows`));

  await app.tab('Profiles');
  await app.button('Centres').click();
  const firstColumn = app.page.getByRole('group', { name: 'Centres' }).locator('tbody tr').first().locator('td');
  await expect(firstColumn).toContainText(reference.centers.map(([value]) => value.toFixed(3)));

  const [row] = readCsv(readFileSync(await app.exportAs('CSV', file('out.csv')), 'utf8'));
  reference.firstRowMemberships.forEach((u, j) => expect(Number(row[`membership_${j + 1}`])).toBeCloseTo(u, 4));

  expect(await app.engines()).toHaveLength(1);
  expect(await app.engines()).not.toContain(app.process.pid);
});

test('penguins from a German Excel, through to the doubtful rows', async ({ app, file }) => {
  const german = readFileSync(dataPath('penguins.csv'), 'utf8')
    .replaceAll(',', ';')
    .replace(/(\d)\.(\d)/g, '$1,$2')
    .replace('Beak Length', 'Schnabellänge')
    .replaceAll('\n', '\r\n');
  await drop(app, file('pinguine.csv', Buffer.from(`Pinguine;;;;;;\r\n${german}`, 'latin1')));
  await expect(app.page.getByRole('banner')).toContainText('342 of 344 rows, 4 of 7 columns');

  await showReading(app);
  await expect(app.page.getByRole('dialog')).toContainText(
    /Automatic \(semicolon\).*Automatic \(comma\).*Schnabellänge.*39\.1/s,
  );
  await app.button('Close').click();

  await app.tab('How many?');
  await app.button('Show 2 clusters').click();
  await expect(app.findings).toContainText('2 clusters.');
  await app.button('Show 3 clusters').click();
  await expect(app.findings).toContainText('3 clusters.');
  const exported = readCsv(readFileSync(await app.exportAs('CSV', file('out.csv')), 'utf8'), ';');
  const clustered = exported.filter(({ cluster }) => cluster !== '');
  const agreement = randIndexOf(clustered.map(({ Species, cluster }) => [Species, cluster])).toFixed(2);
  await app.tab('Quality');
  await expect(app.page.getByText(`with “Species”: the adjusted Rand index is ${agreement}`)).toBeVisible();

  const sureness = exported.map((row) =>
    Math.max(...[1, 2, 3].map((j) => parseFloat(row[`membership_${j}`].replace(',', '.')))),
  );
  const doubtful = sureness.filter((u) => u < 0.6);
  await app.tab('Rows');
  await app.choose('How sure', 'Unsure rows');
  await app.page.getByRole('slider', { name: 'Percentage sure' }).fill('60');
  await app.button('Sure').click();
  await expect(tableOf(app).getByRole('status')).toHaveText(`${doubtful.length} of 344 rows`);
  await expect(tableOf(app).locator('tbody tr').first()).toContainText(`${(100 * Math.min(...doubtful)).toFixed(1)}%`);
  await app.page.getByRole('searchbox').fill('dream');
  const onDream = exported.filter((row, i) => sureness[i] < 0.6 && row.Island === 'Dream');
  await expect(tableOf(app).getByRole('status')).toHaveText(`${onDream.length} of 344 rows`);
});

test('the scatter is linked to the table, zooms, and can be saved and copied', async ({ app, file }) => {
  await app.open(file('corners.csv', 'name,x,y\n<img src=x>,0,0\nb,0.5,0.2\nc,10,10\nd,9.5,9.9\ne,9,9.5\nf,5,5\n'));
  await app.set('Clusters', 2);
  await app.tab('Rows');
  await expect(tableOf(app)).toContainText('<img src=x>');
  await app.tab('Map');
  const { x, y, width, height } = await app.page.getByRole('img', { name: /^Map of the rows/ }).boundingBox();
  await app.page.mouse.move(x + 0.7 * width, y + 0.3 * height);
  await app.page.mouse.down();
  await app.page.mouse.move(x + width - 1, y + 1, { steps: 3 });
  await app.page.mouse.up();
  await app.button('List them').click();
  await expect(tableOf(app).getByRole('status')).toHaveText('3 of 6 rows, selected on the map');
  await app.tab('Map');
  await app.button('Zoom in').click();
  await app.button('Show the whole map').click();

  const chartMenu = async (name) => {
    await app.button('Options for Map of the rows').click();
    await app.page.getByRole('menuitem', { name }).click();
  };
  const saved = readPng(await app.saving(file('chart.png'), () => chartMenu('Save as an image')));
  expect(saved.width / width).toBeCloseTo(3, 1);
  expect(new Set(saved.levels).size).toBeGreaterThan(50);
  await chartMenu('Copy as an image');
  await expect(app.page.locator('footer')).toContainText('The chart was copied.');
  await chartMenu('Show as a table');
  await expect(app.page.getByRole('group', { name: /as a table/ })).toContainText('Cluster 2');
});

test('bad settings and files get a message, and the last result stays', async ({ app, file }) => {
  await app.open(file('few.csv', 'x\n0\n1\n100\n101\n'));
  await app.method(async (panel) => {
    await app.type('Fuzziness', 1);
    await expect(panel.getByRole('alert')).toContainText('a number above 1');
  });
  await app.set('Clusters', 9);
  await expect(app.findings).toContainText(/4 distinct rows cannot make 9 clusters.*2 clusters\./s);
  await app.button('Use 4 clusters').click();
  await expect(cardsOf(app)).toHaveCount(4);

  await app.answer(file('paper.csv', '%PDF-1.4'), "Don't Save");
  await app.menu('open');
  await expect(app.page.getByRole('alert')).toContainText('paper.csv was not opened. This is a PDF');
  await expect(cardsOf(app)).toHaveCount(4);
});

test('an unclear decimal mark is asked about, and a collapse is mended in one click', async ({ app, file }) => {
  await app.open(file('marks.csv', 'mass\tn\n1,234\t1\n5,678\t2\n9,100\t4\n'));
  await app.button('Set the decimal mark…').click();
  await app.choose('Decimal mark', 'Comma (1,5)');
  await app.button('Read it this way').click();
  await expect(cardsOf(app).first()).toContainText('vs 5.34');

  await app.open(dataPath('digits.csv'));
  await app.type('Clusters', 10);
  await app.set('Fuzziness', 2);
  await expect(app.findings).toContainText('The fit has collapsed');
  await app.button('Choose a lower fuzziness').click();
  await expect(app.findings).not.toContainText('collapsed');
});

test('names and settings can be undone, and runs compared', async ({ app }) => {
  await app.open(dataPath('old-faithful.csv'));
  await app.set('Name of cluster 1', 'Short');
  await app.choose('Distance', 'Manhattan');
  await expect(nameField(app, 1)).toHaveValue('Short');
  await app.method((panel) => expect(panel.getByRole('option', { name: 'Stretched groups' })).toBeDisabled());
  await app.set('Clusters', 3);
  await app.tab('Compare');
  await expect(app.page.getByRole('heading', { name: /^\d+ rows .* moved to another cluster/ })).toBeVisible();
  await app.tab('Map');

  for (let step = 0; step < 3; step++) await app.menu('undo');
  await expect(cardsOf(app)).toHaveCount(2);
  await expect(nameField(app, 1)).toHaveValue('Cluster 1');
  await app.menu('redo');
  await expect(nameField(app, 1)).toHaveValue('Short');
});

test('outliers are set aside, get a filter, and stability is put in words', async ({ app, file }) => {
  const rows = times(120, (i) => `${(i % 2) * 8 + (i % 7) / 7},${(i % 11) / 11}`);
  await app.open(file('far.csv', `x,y\n${rows.join('\n')}\n300,200\n-250,310\n`));
  await expect(app.findings).toContainText('2 clusters.');
  await expectDecided(app, /2 rows .*set aside/);
  await app.button('Show only Outliers').click();
  await app.tab('Rows');
  await expect(tableOf(app).getByRole('status')).toHaveText('2 of 122 rows');
  await app.tab('Quality');
  await app.button('Test stability').click();
  await expect(app.page.getByRole('region', { name: 'Stability' })).toContainText('every cluster is stable');
});

test('cells can be pasted', async ({ app }) => {
  const cells = 'a\tb\r\n1,5\t2\r\n1,7\t2\r\n9\t8\r\n';
  await paste(app, () => app.electron.evaluate(({ clipboard }, text) => clipboard.writeText(text), cells));
  await expect(cardsOf(app)).toContainText(['2 rows', '1 row']);
});

test('a million rows scroll to the last', async ({ app, file }) => {
  await app.open(file('million.csv', `x\n${times(1_000_000, (i) => (i % 2) * 5e6 + i).join('\n')}\n`));
  await app.tab('Rows');
  await app.page.getByRole('group', { name: /^Rows\./ }).evaluate((list) => (list.scrollTop = list.scrollHeight));
  await expect(tableOf(app).locator('tbody tr').last()).toContainText(/^1,000,000.*5999999$/);
  expect(await tableOf(app).locator('tbody tr').count()).toBeLessThan(50);
});

test('a wide table offers every column as an axis, and shows the cells that are scrolled to', async ({ app, file }) => {
  const rows = blobs(randomCenters(2, 120, 20), 30, 1).rows.map((row) => row.map((value) => value.toFixed(4)));
  await app.open(file('wide.csv', toCsv(rows)));
  await app.button('Columns').click();
  const across = app.page.getByRole('combobox', { name: 'Across' });
  await across.focus();
  await across.selectOption({ label: 'x117' });
  await across.blur();
  await expect(across).toHaveText('x117');
  await app.button('Options for Map of the rows').click();
  await app.page.getByRole('menuitem', { name: 'Show as a table' }).click();
  await expect(app.page.getByRole('group', { name: 'Map of the rows, as a table' })).toContainText('x117');

  await app.tab('Rows');
  const list = app.page.getByRole('group', { name: /^Rows\. / });
  await list.evaluate((element) => (element.scrollLeft = element.scrollWidth));
  await expect(list.getByRole('row').nth(1).getByRole('cell').last()).toHaveText(rows[0][49]);
});
