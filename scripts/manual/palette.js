import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

const ORANGE = '#f9aa26';

export async function follow(app, reader, file) {
  await reader.openSample('rocket.jpg');
  await app.tab('Palette');
  assert.equal(await app.page.getByText('Accent', { exact: true }).count(), 3);
  await reader.click(`Add ${ORANGE} to the palette`);
  await reader.picture('palette-swatches');

  await app.tab('Picture');
  await app.choose('View', 'Segments');
  await reader.click('Before and after');
  await reader.picture('palette-picture');

  await app.set('Name of cluster 6', 'Flame');
  await app.tab('Palette');
  await reader.click(`Copy ${ORANGE}`);
  assert.equal(await app.electron.evaluate(({ clipboard }) => clipboard.readText()), ORANGE);
  for (const [kind, ending] of Object.entries({ ASE: 'ase', GIMP: 'gpl', CSS: 'css' }))
    await app.saving(file(`rocket.${ending}`), () => reader.click(`Export the palette as ${kind}`));
  assert.match(readFileSync(file('rocket.css'), 'utf8'), new RegExp(`flame: ${ORANGE}`));
}
