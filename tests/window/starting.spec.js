import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isRoot, root } from '../../scripts/run.js';
import { executableIn, findRuntime } from '../../scripts/runtime.js';
import { expect, test } from './fixtures.js';

const NOBODY = 65534;

test('where the sandbox is barred, an ordinary user is told the ways out, and it is never off unasked', () => {
  test.skip(process.platform !== 'linux', 'Only Linux bars it.');
  // A copy that any user may read, whose helper is not setuid.
  const folder = mkdtempSync(join(tmpdir(), 'sfumato-sandbox-'));
  chmodSync(folder, 0o755);
  cpSync(findRuntime(), join(folder, 'runtime'), { recursive: true, dereference: true });
  chmodSync(join(folder, 'runtime/chrome-sandbox'), 0o755);
  cpSync(join(root, 'scripts'), join(folder, 'scripts'), { recursive: true });
  cpSync(join(root, 'package.json'), join(folder, 'package.json'));

  function flagsFor(...given) {
    const script = `
      ${isRoot ? `process.setgid(${NOBODY}); process.setuid(${NOBODY});` : ''}
      const { flagsForSandbox } = await import('./scripts/sandbox.js');
      console.log(JSON.stringify(await flagsForSandbox(${JSON.stringify(executableIn('./runtime'))}, ${JSON.stringify(given)})));`;
    return spawnSync(process.execPath, ['--input-type=module', '-e', script], { cwd: folder, encoding: 'utf8' });
  }
  try {
    // This flag does what Ubuntu's AppArmor rule does.
    const barred = flagsFor('--disable-namespace-sandbox');
    expect([barred.status, barred.stdout]).toEqual([1, '']);
    expect(barred.stderr).toMatch(/sudo chmod 4755 '.*chrome-sandbox'.*npm start -- --no-sandbox.*not started/s);
    expect(flagsFor('--disable-namespace-sandbox', '--no-sandbox')).toMatchObject({ status: 0, stdout: '[]\n' });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
});

test('a file manager may name the file by its address', async ({ launch, file }) => {
  const app = await launch(pathToFileURL(file('my données #1.csv', 'x\n1\n2\n9\n')).href);
  await expect(app.page.getByRole('heading', { level: 1 })).toHaveText('my données #1.csv');
});

test('Ctrl and the equals key zoom the window', async ({ app }) => {
  const pressEquals = ({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    webContents.focus();
    webContents.sendInputEvent({
      type: 'keyDown',
      keyCode: '=',
      modifiers: [process.platform === 'darwin' ? 'meta' : 'control'],
    });
  };
  await app.electron.evaluate(pressEquals);
  await expect.poll(() => app.page.evaluate(() => devicePixelRatio)).toBeGreaterThan(1);
});

test('the log has stacks and exit codes, and nothing from the file', async ({ app, file }) => {
  await app.open(file('closed in good order.csv', 'x\n1\n2\n9\n'));
  await app.open(file('confidential.csv', 'patient,dose\nZebulon,4711\nYolanda,4712\nXerxes,9000\n'));
  await app.answer(file('confidential-too.csv', 'Zebulon\nYolanda\n'), "Don't Save");
  await app.menu('applyModel');
  await expect(app.page.getByRole('alert')).toBeVisible();
  await app.page.evaluate(() =>
    setTimeout(function faultyView() {
      throw new TypeError('Zebulon\n    at Yolanda');
    }),
  );
  await expect.poll(() => app.errors.splice(0)).toHaveLength(1);
  const [engine] = await app.engines();
  process.kill(engine, 'SIGKILL');
  await expect.poll(() => app.engines()).not.toContain(engine);

  await app.menu('log');
  const log = app.page.getByRole('log');
  await expect(log).toContainText(
    /started on Electron.*withModel failed: damaged.*TypeError\s+at faultyView.*exit code \d+/s,
  );
  await expect(log).not.toContainText(/Zebulon|Yolanda|patient|confidential|abnormal-exit/);
});
