// Opens a file in the real app and uses each feature. It measures how long each takes, the page's longest task, and
// how soon Cancel is answered.
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { ensureDisplay } from '../scripts/runtime.js';
import { App } from '../tests/support/app.js';

/** Work that is to be cancelled runs for this long first. */
const CANCEL_AFTER_MS = 120;

const [path] = process.argv.slice(2);
const isTable = path.endsWith('.csv');
const profile = mkdtempSync(`${path}-profile`);
await ensureDisplay();
const app = await App.launch(profile);
const { page } = app;
const { mouse, keyboard } = page;
page.setDefaultTimeout(120_000);

await page.evaluate(() => {
  const meter = (window.meter = { longest: 0, inputAt: performance.now(), changedAt: 0 });
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) meter.longest = Math.max(meter.longest, duration);
  }).observe({ type: 'longtask' });
  for (const type of ['pointerup', 'keydown', 'wheel'])
    addEventListener(type, ({ timeStamp }) => (meter.inputAt = timeStamp), { capture: true, passive: true });
  const changes = { subtree: true, childList: true, attributeFilter: ['aria-busy'] };
  new MutationObserver(() => (meter.changedAt = performance.now())).observe(document.body, changes);

  /** The engine has stopped when it answers another call. */
  meter.cancel = async () => {
    const began = performance.now();
    document.querySelector('footer button').click();
    while (document.querySelector('footer button')) await new Promise(setTimeout);
    await window.sfumato.inheritNames(meter.firstRun, []);
    return performance.now() - began;
  };
});

const [steps, cancels] = [{}, {}];

/** The wait is from the last click or key until the last change on the page. */
async function step(name, act) {
  await act();
  await app.settled();
  steps[name] = await page.evaluate(() => {
    const { longest, inputAt, changedAt } = window.meter;
    window.meter.longest = 0;
    return { wait: Math.max(0, changedAt - inputAt), longest };
  });
}

/** Cancels what `act` starts, and says whether it was in time to do so. */
async function cancelled(name, act) {
  const waited = page.evaluate(async (delay) => {
    while (!document.querySelector('footer button')) await new Promise((resolve) => setTimeout(resolve, 5));
    await new Promise((resolve) => setTimeout(resolve, delay));
    return document.querySelector('footer button') && window.meter.cancel();
  }, CANCEL_AFTER_MS);
  await act();
  const wait = await waited;
  await app.settled();
  if (wait !== null) cancels[name] = wait;
  return wait !== null;
}

async function cancelAt(name, stage) {
  await page.locator('footer').getByText(stage).waitFor();
  cancels[name] = await page.evaluate(() => window.meter.cancel());
}

const click = (name) => app.button(name).click();
const pick = (name) => page.getByRole('menuitem', { name }).click();
const views = page.getByRole('tablist', { name: 'Views' });
const showView = (name) => views.getByRole('tab', { name }).click();

/** The ends are shares of the width and the height of the map or the picture. */
async function drag(...ends) {
  const { x, y, width, height } = await page.getByRole('application').boundingBox();
  const [from, to] = ends.map(([across, down]) => [x + across * width, y + down * height]);
  await mouse.move(...from);
  await mouse.down();
  await mouse.move(...to, { steps: 10 });
  await mouse.up();
}

async function visitEveryView() {
  for (const clusters of [4, 3]) await step(`${clusters} clusters`, () => app.type('Clusters', clusters));
  const [first, ...others] = await views.getByRole('tab').allInnerTexts();
  for (const name of [...others, first]) await step(name, () => showView(name));
  for (const place of ['Data', 'Report', 'Groups']) await step(place, () => app.place(place));
}

async function exploreRows() {
  for (const view of ['Plane', 'Neighbours']) {
    await step(view, () => click(view));
    await step(`a selection on ${view}`, () => drag([0.3, 0.3], [0.7, 0.7]));
    await click('Clear');
  }
  await step("a row's panel", () => page.getByRole('application').press('ArrowLeft'));
  await app.tab('Rules');
  await step('the fewest questions', () => click('The fewest questions'));
  await app.tab('Rows');
  await step('scrolling', async () => {
    await mouse.move(600, 500);
    for (let turn = 0; turn < 60; turn++) await mouse.wheel(0, turn % 2 ? 200 : 400_000);
  });
}

async function steerGroups() {
  const change = async (action, how) => {
    await page
      .getByRole('article')
      .getByRole('button', { name: /^Change/ })
      .first()
      .click();
    for (const name of [action, how]) await pick(name);
  };
  const split = () => change('Split', 'Into 2 parts');
  await cancelled('split', split);
  await step('split', split);
  await step('merge', () => change('Merge into', 'Cluster 2'));

  for (const row of [1, 2, 3]) await page.getByRole('checkbox', { name: /^Tick/ }).nth(row).click();
  const teach = async () => {
    await click('These are…');
    await page.getByRole('dialog').getByRole('button').first().click();
  };
  await step('teach', teach);
}

async function prepareTable() {
  await app.place('Data');
  await click('Add a step');
  await step("a step's preview", () => pick('Work out a column'));
  await step('a step', () => click('Add the step'));
  await app.place('Groups');
}

async function measurePicture() {
  await app.tab('Objects');
  await click('Filters');
  await step('separating objects', () => page.getByRole('checkbox', { name: 'Separate touching objects' }).click());
  await page.getByRole('checkbox', { name: 'Separate touching objects' }).click();
  await keyboard.press('Escape');
  await app.tab('Picture');
  await click('Region');
  await step('a region', () => drag([0.2, 0.3], [0.8, 0.7]));
  await step('undoing it', () => click('Undo'));
}

async function paint() {
  await click('Brush');
  const stroke = (at) => async () => {
    await keyboard.press(String(1 + (at % 2)));
    await drag([0.2, 0.3 + at / 10], [0.5, 0.3 + at / 10]);
  };
  await step('the first stroke', stroke(0));
  await step('the second stroke', stroke(1));
  await cancelled('a stroke', stroke(2));
  await step('a later stroke', stroke(3));
  await step('clearing the strokes', () => click('Clear strokes'));
  await click('Move');
}

await step('opening', () => app.startOpening(path));
await page.evaluate(async () => {
  const [run] = (await window.sfumato.welcome()).value.document.work.runs;
  window.meter.firstRun = { json: JSON.stringify(run) };
});
if (isTable) {
  if (await cancelled('How many?', () => showView('How many?'))) await step('the counts', () => click('Draw it'));
  await app.tab('Map');
}
await visitEveryView();
for (const use of isTable ? [exploreRows, steerGroups, prepareTable] : [measurePicture, paint]) await use();

await app.answer(join(profile, isTable ? 'rows.xlsx' : 'view.png'));
await click(isTable ? 'Export' : 'Save view…');
if (isTable) await pick(/^Workbook/);
await cancelAt('an export', /Writing the rows|Drawing the picture/);

await app.set('Fuzziness', isTable ? 1.01 : 2);
await app.type('Restarts', 1);
await app.type('Tolerance', 0);
for (const clusters of [8, 9, 10]) {
  await app.type('Clusters', clusters);
  await page.waitForTimeout(1500);
  await cancelAt(`a fit of ${clusters}`, /Refining on all the data|Start 1 of 1$/);
}
await app.quit();
console.log(JSON.stringify({ steps, cancels }));
