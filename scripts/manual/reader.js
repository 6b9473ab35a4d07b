import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../run.js';

export const [WIDTH, HEIGHT] = [1200, 760];

const oneLine = (text) => text.replace(/\s+/g, ' ');

function wordsOnScreen() {
  const labels = [...document.querySelectorAll('[aria-label]')].map((element) => element.ariaLabel);
  return [document.body.innerText, ...labels].join('\n');
}

function wordsInMenus({ Menu }) {
  const labels = (menu) => menu?.items.flatMap((item) => [item.label, ...labels(item.submenu)]) ?? [];
  return labels(Menu.getApplicationMenu()).join('\n').replaceAll('&', '');
}

/** Holds one worked page against the window in which it is being followed. */
export class Reader {
  #seen = '';
  #unsaid = [];

  constructor(app, name) {
    this.app = app;
    this.text = oneLine(readFileSync(join(root, 'docs', `${name}.md`), 'utf8'));
  }

  /** Notes the words that are on screen now. */
  async look() {
    await this.app.settled();
    this.#seen += oneLine(await this.app.page.evaluate(wordsOnScreen));
  }

  async click(name, role = 'button') {
    await this.look();
    await this.app.page.getByRole(role, { name }).first().click();
    await this.look();
  }

  async openSample(name) {
    await this.click(name);
    await this.app.findings.getByRole('heading').waitFor();
  }

  async picture(name, part = this.app.page) {
    await this.app.page.mouse.move(WIDTH / 2, HEIGHT - 4);
    await this.app.page.evaluate(() => document.querySelector('textarea:focus')?.blur());
    // Charts are drawn one after another.
    await this.app.page.waitForTimeout(1500);
    await this.look();
    await part.screenshot({ path: join(root, 'docs/pictures', `${name}.png`) });
  }

  /** A point of an image of this size, as a point of the window. */
  async placeOf([width, height], [x, y]) {
    const box = await this.app.page.getByRole('application').boundingBox();
    const scale = Math.min(box.width / width, box.height / height);
    return [box.x + box.width / 2 + scale * (x - width / 2), box.y + box.height / 2 + scale * (y - height / 2)];
  }

  /** The page must have these words, whose figures the caller took from the window or from a file that it wrote. */
  states(words) {
    if (!this.text.includes(words)) this.#unsaid.push(words);
  }

  /** Every bold label and every quotation on the page must have been on screen or in a menu, but for the icon ⋯. */
  async finish() {
    const seen = this.#seen + (await this.app.electron.evaluate(wordsInMenus));
    const named = [...this.text.matchAll(/\*\*(.+?)\*\*|"(.+?)"/g)].flatMap(([, label, quotation]) =>
      label ? label.split(' > ') : quotation,
    );
    const unseen = named.filter((words) => words !== '⋯' && !seen.includes(words));
    assert.deepEqual({ unseen, unsaid: this.#unsaid, errors: this.app.errors }, { unseen: [], unsaid: [], errors: [] });
  }
}
