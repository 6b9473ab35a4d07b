// Follows the manual's worked pages in the real window, checks their words against it, and retakes their pictures.
// Arguments pick pages by name. Build first.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { App } from '../tests/support/app.js';
import { HEIGHT, Reader, WIDTH } from './manual/reader.js';
import { ensureDisplay } from './runtime.js';

const PAGES = ['customers', 'time-courses', 'leaves', 'palette'];

await ensureDisplay();
const asked = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), 'sfumato-manual-'));

for (const name of asked.length > 0 ? asked : PAGES) {
  const { follow } = await import(`./manual/${name}.js`);
  const profile = join(scratch, 'profile');
  const app = await App.launch(profile);
  app.page.setDefaultTimeout(60_000);
  try {
    await app.electron.evaluate(({ nativeTheme }) => void (nativeTheme.themeSource = 'light'));
    await app.resize(WIDTH, HEIGHT);
    const reader = new Reader(app, name);
    await follow(app, reader, (...parts) => join(scratch, ...parts));
    await reader.finish();
    console.log(`docs/${name}.md is true of the window.`);
  } finally {
    await app.quit();
    rmSync(profile, { recursive: true, force: true });
  }
}
console.log(`The files that the pages end with are in ${scratch}.`);
