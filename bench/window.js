// Opens a file in the real app, and measures the page's longest task and how soon Cancel is answered.
import { mkdtempSync } from 'node:fs';
import { App } from '../tests/support/app.js';

const [path] = process.argv.slice(2);
const app = await App.launch(mkdtempSync(`${path}-profile`));
const { page } = app;
await app.open(path);
await page.evaluate(() => {
  window.longest = 0;
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) window.longest = Math.max(window.longest, duration);
  }).observe({ type: 'longtask' });
});

for (const clusters of [6, 7]) await app.set('Clusters', clusters);
for (const tab of await page.getByRole('tab').all()) {
  await tab.click();
  await app.settled();
}
if (path.endsWith('.csv')) {
  await app.tab('Memberships');
  await page.mouse.move(800, 500);
  for (let turn = 0; turn < 60; turn++) await page.mouse.wheel(0, turn % 2 ? 200 : 400_000);
  await app.settled();
}
const longestTask = await page.evaluate(() => window.longest);

await page.evaluate(async () => (window.opened = (await window.sfumato.welcome()).value.document));
await app.set('Fuzziness', 2);
await page.getByText('Advanced').click();
const waits = [];
for (const clusters of [8, 9, 10]) {
  await app.type('Clusters', clusters);
  await app.type('Restarts', 1);
  await app.type('Tolerance', 0);
  await page.getByText(/Refining on all the data, pass [1-9]\d/).waitFor();
  waits.push(
    await page.evaluate(async () => {
      const { work } = window.opened;
      const began = performance.now();
      document.querySelector('footer button').click();
      while (document.querySelector('footer button')) await new Promise(setTimeout);
      // The engine has stopped once it answers another call.
      await window.sfumato.inheritNames(work.runs[0], []);
      return performance.now() - began;
    }),
  );
}
await app.quit();
console.log(JSON.stringify({ longestTask, cancel: Math.max(...waits) }));
