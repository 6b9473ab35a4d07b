import assert from 'node:assert/strict';
import { join } from 'node:path';
import { readPdf } from '../../tests/support/readers.js';
import { root } from '../run.js';

const NAMES = {
  'days since last purchase date': 'Drifting away',
  'mean amount': 'Big spenders',
  'mean items': 'Bargain hunters',
  'number of records': 'Regulars',
};

export async function follow(app, reader, file) {
  const { page } = app;
  const cards = page.getByRole('region', { name: 'Clusters', exact: true }).getByRole('article');
  await reader.openSample('generated-purchases.csv');
  await reader.click('One row for each customer');

  const traits = await cards.allInnerTexts();
  for (const [column, name] of Object.entries(NAMES)) {
    const found = traits.flatMap((text, j) => (text.includes(`${column}: much higher`) ? j + 1 : []));
    assert.equal(found.length, 1, `One card has a much higher ${column}.`);
    await app.set(`Name of cluster ${found[0]}`, name);
  }
  await reader.picture('customers-groups');

  await app.tab('Profiles');
  const shares = await page.getByRole('row', { name: /^App/ }).getByRole('cell').allInnerTexts();
  const hunters = traits.findIndex((text) => text.includes('mean items: much higher'));
  reader.states(`${shares[hunters].match(/\d+%/)} of the Bargain hunters`);
  await reader.picture('customers-profile');

  await app.place('Report');
  await app.set('Title', 'Our four kinds of customer');
  await app.set('Groups are', 'segments');
  await page.getByRole('checkbox', { name: 'An appendix for specialists' }).uncheck();
  await reader.picture('customers-report');
  const [first] = await readPdf(await app.saving(file('customers.pdf'), () => reader.click('Save as PDF…')));
  for (const words of ['4 segments', ...Object.values(NAMES)]) assert(first.text.includes(words), words);
  await app.saving(file('customers.docx'), () => reader.click('Save for Word…'));
  await app.saving(file('customers.xlsx'), () => reader.click('Workbook…'));

  await app.tab('Rules');
  const [, rules, agreement] = (await page.getByText(/rules agree with/).innerText()).match(/(\d+) rules.*?(\d+%)/);
  reader.states(`these ${rules} plain rules`);
  reader.states(`the same segment for ${agreement}`);
  await reader.click('Export');
  await app.saving(file('typing tool.xlsx'), () => reader.click('Typing tool…', 'menuitem'));
  const project = await app.saving(file('customers.sfumato'), () => app.menu('save'));

  await app.open(join(root, 'resources/samples/generated-purchases.csv'));
  await app.answer(project);
  await app.menu('applyModel');
  await cards.nth(3).waitFor();
  const names = await cards.getByRole('textbox').evaluateAll((fields) => fields.map(({ value }) => value));
  assert.deepEqual(names.toSorted(), Object.values(NAMES).toSorted());
}
