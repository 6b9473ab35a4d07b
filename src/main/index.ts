import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { app, nativeTheme } from 'electron';
import { Cancellation, failureOf } from '@shared/ipc/outcome';
import { Dialogs } from './dialogs';
import { createHandlers } from './handlers/all';
import { sendTo, serveCalls } from './ipc';
import { logFailure, startLog } from './log';
import { installMenu } from './menu';
import { registerScheme, servePages } from './pages';
import { Preferences } from './preferences';
import { closeProcess, closeSession } from './security';
import { createWindow } from './window';
import { Workspace } from './workspace';
import enginePath from './engine-entry?modulePath';

/** An address that is not well formed stays as it is, and is then reported as a file that is not there. */
function localPath(url: string): string {
  try {
    return fileURLToPath(url);
  } catch {
    return url;
  }
}

/** The file on a command line. Run from source, the first word after the program is the app's own folder. */
function fileIn(argv: string[], folder: string): string | null {
  const words = argv.slice(1).filter((word) => !word.startsWith('-'));
  const file = words.slice(app.isPackaged ? 0 : 1).at(-1);
  if (!file) return null;
  // A Linux file manager passes addresses in place of paths.
  return /^file:\/\/(localhost)?\//i.test(file) ? localPath(file) : resolve(folder, file);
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
    void work().catch((error: unknown) => {
      if (error instanceof Cancellation) return;
      const failure = failureOf(error);
      if (failure.trace) logFailure('A command', failure);
      workspace.complain(failure.message);
    });
  serveCalls(window, createHandlers(workspace, dialogs, preferences));
  installMenu({ workspace, dialogs, preferences, send, attempt });
  return (path) => {
    if (window.isMinimized()) window.restore();
    window.focus();
    if (path) attempt(() => workspace.open({ path }));
  };
}

const ownFile = fileIn(process.argv, process.cwd());
if (app.requestSingleInstanceLock({ file: ownFile })) {
  startLog();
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
