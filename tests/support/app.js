// Drives the real app: a window, its utility process and a profile of its own.
import { basename } from 'node:path';
import { _electron, expect } from '@playwright/test';
import { root } from '../../scripts/run.js';
import { executableIn, findRuntime } from '../../scripts/runtime.js';
import { sandboxFlags } from '../../scripts/sandbox.js';

/** Playwright cannot reach native dialogs, so main answers them from a queue. An empty queue dismisses them. */
function answerDialogs({ dialog }) {
  const queue = (globalThis.answers = []);
  globalThis.questions = [];
  dialog.showOpenDialog = async (_, { defaultPath }) => {
    globalThis.offeredPath = defaultPath;
    return { canceled: queue.length === 0, filePaths: [queue.shift()].flat() };
  };
  dialog.showSaveDialog = async () => ({ canceled: queue.length === 0, filePath: queue.shift() });
  dialog.showMessageBox = async (_, { message, buttons }) => {
    globalThis.questions.push(message);
    return { response: buttons.indexOf(queue.shift() ?? 'Cancel') };
  };
}

/**
 * The debugger interrupts whatever main is doing, and loses its answer if garbage is collected before main has finished.
 * So what is evaluated there waits for a turn of its own.
 */
function evaluateInTurn(electron) {
  const evaluate = electron.evaluate.bind(electron);
  electron.evaluate = (work, given) =>
    evaluate(new Function('...args', `return new Promise(setImmediate).then(() => (${work})(...args));`), given);
}

/** The fields that wait behind the Method button, of those that are set here. */
const UNDER_METHOD = [
  'Distance',
  'Fuzziness',
  'Iteration limit',
  'Look for',
  'Restarts',
  'Scaling',
  'Seed',
  'Tolerance',
];

export class App {
  static async launch(profile, args = []) {
    const electron = await _electron.launch({
      executablePath: executableIn(findRuntime()),
      args: [...sandboxFlags, `--user-data-dir=${profile}`, root, ...args],
      colorScheme: null,
    });
    evaluateInTurn(electron);
    const app = new App(electron, await electron.firstWindow());
    await electron.evaluate(answerDialogs);
    app.firstSize = await electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getSize());
    await app.resize(1400, 900);
    await app.page.getByRole('heading', { level: 1 }).waitFor();
    return app;
  }

  /** What the page has thrown or logged as an error. */
  errors = [];

  constructor(electron, page) {
    this.electron = electron;
    this.process = electron.process();
    this.page = page;
    page.setDefaultTimeout(60_000);
    this.findings = page.getByRole('region', { name: 'Findings' });
    page.on('pageerror', (error) => this.errors.push(error.stack));
    page.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()));
  }

  /** Queues paths, or the labels of buttons, for the next dialogs. */
  answer(...answers) {
    return this.electron.evaluate((_, given) => void globalThis.answers.push(...given), answers);
  }

  menu(id) {
    return this.electron.evaluate(({ Menu }, item) => Menu.getApplicationMenu().getMenuItemById(item).click(), id);
  }

  resize(width, height) {
    const size = ({ BrowserWindow }, [x, y]) => BrowserWindow.getAllWindows()[0].setContentSize(x, y);
    return this.electron.evaluate(size, [width, height]);
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  /** Waits until nothing is being fitted or fetched, and the charts have had their turn. */
  async settled() {
    const busy = this.page.locator('[data-busy], [aria-busy=true], footer progress');
    for (let quiet = 0; quiet < 3;) {
      await this.page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 50)));
      quiet = (await busy.count()) === 0 ? quiet + 1 : 0;
    }
  }

  /** Opens a file from the menu, dropping any unsaved work. */
  async startOpening(path) {
    await this.electron.evaluate(() => globalThis.answers.splice(0));
    await this.answer(path, "Don't Save");
    await this.menu('open');
    await expect(this.page.getByRole('heading', { level: 1 })).toHaveText(basename(path), { timeout: 60_000 });
    await this.electron.evaluate(() => globalThis.answers.splice(0));
  }

  async open(path) {
    await this.startOpening(path);
    await this.settled();
  }

  /** Does `act` in the panel that a button opens, and closes the panel again. */
  async #inPanel(button, name, act) {
    const panel = this.page.getByRole('dialog', { name, exact: true });
    await button.click();
    await panel.waitFor();
    const answer = await act(panel);
    if (await panel.isVisible()) await button.click();
    await panel.waitFor({ state: 'hidden' });
    return answer;
  }

  /** Does `act` under Method, with Advanced unfolded. */
  method(act) {
    return this.#inPanel(this.button('Method'), 'Method', async (panel) => {
      for (const fold of await panel.getByText('Advanced', { exact: true }).all()) await fold.click();
      return act(panel);
    });
  }

  decisions(act) {
    return this.#inPanel(this.findings.getByRole('button', { name: /^(\d+ decisions?|Notes)$/ }), 'Decisions', act);
  }

  /** Takes an alternative from the list of decisions. */
  async decide(name) {
    await this.decisions((list) => list.getByRole('button', { name }).click());
    await this.settled();
  }

  runs(act) {
    return this.#inPanel(this.button('Runs'), 'Runs', act);
  }

  async #withField(role, name, act) {
    const field = this.page.getByRole(role, { name, exact: true });
    const isHidden = UNDER_METHOD.includes(name) && !(await field.isVisible());
    await (isHidden ? this.method(() => act(field)) : act(field));
  }

  type(label, value) {
    return this.#withField('textbox', label, async (field) => {
      await field.fill(String(value));
      await field.press('Enter');
    });
  }

  async set(label, value) {
    await this.type(label, value);
    await this.settled();
  }

  async choose(label, option) {
    await this.#withField('combobox', label, (field) => field.selectOption({ label: option }));
    await this.settled();
  }

  /** Goes to Data, Groups or Report. */
  async place(name) {
    await this.page.getByRole('tablist', { name: 'Places' }).getByRole('tab', { name }).click();
    await this.settled();
  }

  /** Goes to one of the views in Groups. */
  async tab(name) {
    const views = this.page.getByRole('tablist', { name: 'Views' });
    if (!(await views.isVisible())) await this.place('Groups');
    await views.getByRole('tab', { name }).click();
    await this.settled();
  }

  /** Does `act` with `path` as the answer to its dialog, and waits for the file. */
  async saving(path, act) {
    await this.answer(path);
    await act();
    await expect(this.page.locator('footer')).toContainText(`Saved ${basename(path)}.`);
    return path;
  }

  exportAs(entry, path) {
    return this.saving(path, async () => {
      await this.button('Export').click();
      await this.page.getByRole('menuitem', { name: new RegExp(`^${entry}`) }).click();
    });
  }

  /** The process ids of the utility processes that run the engine. */
  engines() {
    return this.electron.evaluate(({ app }) =>
      app
        .getAppMetrics()
        .flatMap(({ type, name, pid }) => (type === 'Utility' && name === 'Sfumato engine' ? pid : [])),
    );
  }

  async quit() {
    if (this.process.exitCode !== null || this.process.signalCode !== null) return;
    await this.electron.evaluate(() => globalThis.answers.splice(0, Infinity, "Don't Save"));
    await this.electron.close();
  }
}
