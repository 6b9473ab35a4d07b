import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { ensureDisplay } from '../../scripts/runtime.js';
import { App } from '../support/app.js';

export { expect };

export const test = base.extend({
  /** Each worker has a display of its own, and with it its own focus and clipboard. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern to find what a fixture needs
  display: [async ({}, use) => use(await ensureDisplay()), { scope: 'worker', auto: true }],

  /** A path in this test's own folder, written if there is content. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern to find what a fixture needs
  file: ({}, use, info) =>
    use((name, content) => {
      const path = info.outputPath(name);
      mkdirSync(dirname(path), { recursive: true });
      if (content !== undefined) writeFileSync(path, content);
      return path;
    }),

  /** Starts the app, each time on the same profile. No page may log an error. */
  async launch({ file }, use) {
    const apps = [];
    await use(async (...args) => apps[apps.push(await App.launch(file('profile'), args)) - 1]);
    for (const app of apps) await app.quit();
    expect(apps.flatMap(({ errors }) => errors)).toEqual([]);
  },

  app: async ({ launch }, use) => use(await launch()),
});

export const cardsOf = ({ page }) => page.getByRole('region', { name: 'Clusters', exact: true }).getByRole('article');
export const paletteOf = ({ page }) => page.getByRole('region', { name: 'Classes' }).getByRole('article');
export const tableOf = ({ page }) => page.getByRole('region', { name: 'Memberships' });
export const nameField = ({ page }, cluster) => page.getByRole('textbox', { name: `Name of cluster ${cluster}` });

export const expectDecided = (app, text) => app.decisions((list) => expect(list).toContainText(text));

export async function showReading(app) {
  await app.place('Data');
  await app.button('How it was read…').click();
}

export function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/**
 * Pastes what `copy` puts on the clipboard. X11 tells of a copy a moment later, and Chromium empties a paste that is
 * under way when it hears, so the paste waits for that news.
 */
export async function paste({ electron, page }, copy) {
  const news = await page.evaluateHandle(() => ({
    heard: new Promise((resolve) =>
      navigator.clipboard.addEventListener('clipboardchange', () => resolve(), { once: true }),
    ),
  }));
  await copy();
  await news.evaluate(({ heard }) => heard);
  await electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].webContents.paste());
}

/** Drags a real file from outside the window, as a file manager does. */
export async function drop({ page }, path) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 600, y: 400, data });
}
