import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { readCsv } from '../../tests/support/readers.js';

export async function follow(app, reader, file) {
  const { page } = app;
  await reader.openSample('generated-time-courses.csv');
  await reader.click('One row for each gene');

  await app.tab('Curves');
  await app.method(async (panel) => {
    await panel.getByRole('checkbox', { name: /shape|curves/ }).check();
    await reader.look();
  });
  await reader.click('Use all the suggested names');
  await reader.picture('time-courses-curves');

  await app.tab('Quality');
  await reader.click('Test stability');
  await page.getByText(/^Over 100 resamples, (every|all)/).waitFor();

  await app.tab('Rows');
  await reader.look();
  await app.choose('Cluster to show', 'Peak at 8 h');
  await app.choose('How sure', 'Core members');
  await reader.click('These rows');
  await reader.picture('time-courses-rows');
  const saved = await app.saving(file('core.csv'), () => reader.click('Save as CSV…', 'menuitem'));
  const genes = readCsv(readFileSync(saved, 'utf8'));
  assert(genes.every((gene) => gene.cluster_name === 'Peak at 8 h' && gene.sure >= 0.8));
  reader.states(`the ${genes.length} genes that are at least 80% sure`);

  await app.place('Report');
  await app.saving(file('genes.docx'), () => reader.click('Save for Word…'));
}
