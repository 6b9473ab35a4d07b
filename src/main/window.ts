import { join } from 'node:path';
import { app, BrowserWindow, nativeTheme, screen } from 'electron';
import { CALLS_SWITCH } from '@shared/ipc/channels';
import { CALL_NAMES } from '@shared/ipc/contract';
import { APP_PAGE } from './pages';
import type { Preferences } from './preferences';

export const resource = (...parts: string[]): string => join(import.meta.dirname, '../../resources', ...parts);

export const CLOSED_PAGE = {
  sandbox: true,
  contextIsolation: true,
  nodeIntegration: false,
  spellcheck: false,
  webgl: false,
};

/** `mayClose` rejects if the user wants to stay. */
export function createWindow(preferences: Preferences, mayClose: () => Promise<void>): BrowserWindow {
  const { width, height, isMaximized } = preferences.get('window');
  const room = screen.getPrimaryDisplay().workAreaSize;
  const window = new BrowserWindow({
    width: Math.min(width, room.width),
    height: Math.min(height, room.height),
    minWidth: 720,
    minHeight: 520,
    title: 'Sfumato',
    icon: resource('icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#171a21' : '#f4f5f8',
    webPreferences: {
      ...CLOSED_PAGE,
      preload: join(import.meta.dirname, '../preload/index.cjs'),
      additionalArguments: [CALLS_SWITCH + CALL_NAMES.join(',')],
    },
  });
  if (isMaximized) window.maximize();

  let isAsking = false;
  const close = async (): Promise<void> => {
    await mayClose();
    const bounds = window.getNormalBounds();
    await preferences.set('window', { width: bounds.width, height: bounds.height, isMaximized: window.isMaximized() });
    window.destroy();
    app.quit();
  };
  window.on('close', (event) => {
    event.preventDefault();
    if (isAsking) return;
    isAsking = true;
    close().catch(() => (isAsking = false));
  });
  // Quitting closes every window at once, and one of them may be printing a PDF.
  app.on('before-quit', (event) => {
    if (window.isDestroyed()) return;
    event.preventDefault();
    window.close();
  });
  // Main holds the work, so a page that crashed only needs loading again.
  window.webContents.on('render-process-gone', (_, { reason }) => {
    if (reason !== 'clean-exit' && reason !== 'launch-failed')
      setTimeout(() => window.isDestroyed() || window.reload(), 200);
  });
  void window.loadURL(APP_PAGE);
  return window;
}
