import { resolve } from 'node:path';
import { app, nativeTheme } from 'electron';
import { failureOf, Cancellation } from '@shared/ipc/outcome';
import { Dialogs } from './dialogs';
import { createHandlers } from './handlers/all';
import { sendTo, serveCalls } from './ipc';
import { installMenu } from './menu';
import { registerScheme, servePages } from './pages';
import { Preferences } from './preferences';
import { closeProcess, closeSession } from './security';
import { createWindow } from './window';
import { Workspace } from './workspace';
import enginePath from './engine-entry?modulePath';

/** The file on a command line. Run from source, the first word after the program is the app's own folder. */
function fileIn(argv: string[], folder: string): string | null {
  const words = argv.slice(1).filter((word) => !word.startsWith('-'));
  const file = words.slice(app.isPackaged ? 0 : 1).at(-1);
  return file ? resolve(folder, file) : null;
}

async function start(): Promise<(path: string | null) => void> {
  await app.whenReady();
  closeSession();
  servePages();
  const preferences = new Preferences();
  nativeTheme.themeSource = preferences.get('theme');
  const window = createWindow(preferences, () => workspace.close());
  const send = sendTo(window);
  const dialogs = new Dialogs(window, preferences);
  const workspace: Workspace = new Workspace({ enginePath, window, dialogs, preferences, send });
  const attempt = (work: () => Promise<unknown>): void =>
    void work().catch(
      (error: unknown) => error instanceof Cancellation || workspace.complain(failureOf(error).message),
    );
  serveCalls(window, createHandlers(workspace, dialogs, preferences));
  installMenu({ workspace, preferences, send, attempt });
  return (path) => {
    if (window.isMinimized()) window.restore();
    window.focus();
    if (path) attempt(() => workspace.open({ path }));
  };
}

const ownFile = fileIn(process.argv, process.cwd());
if (app.requestSingleInstanceLock({ file: ownFile })) {
  registerScheme();
  closeProcess();
  const started = start();
  const show = (path: string | null): void => void started.then((open) => open(path));
  show(ownFile);
  app.on('second-instance', (_event, _argv, _folder, data) => show((data as { file: string | null }).file));
  app.on('open-file', (event, path) => {
    event.preventDefault();
    show(path);
  });
} else app.quit();
