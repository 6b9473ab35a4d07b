// The app is closed to the network, to navigation and to new windows.
import { app, session } from 'electron';
import { isOurs, isReport } from './pages';

/** Lets a chart be copied. It gives no way to read the clipboard. */
const ONLY_PERMISSION = 'clipboard-sanitized-write';

/** Call before the app is ready. */
export function closeProcess(): void {
  // Chromium's own services do not pass through the session's filter.
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND');
  app.commandLine.appendSwitch('no-proxy-server');
  app.on('session-created', (created) => {
    created.setSpellCheckerLanguages([]);
    created.setSpellCheckerEnabled(false);
  });
  app.on('web-contents-created', (_, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.on('will-frame-navigate', (event) => {
      if (event.isMainFrame || !isReport(event.url)) event.preventDefault();
    });
  });
}

export function closeSession(): void {
  const { defaultSession } = session;
  defaultSession.setPermissionRequestHandler((_, permission, answer) => answer(permission === ONLY_PERMISSION));
  defaultSession.setPermissionCheckHandler((_, permission) => permission === ONLY_PERMISSION);
  defaultSession.on('will-download', (event) => event.preventDefault());
  defaultSession.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !isOurs(url) }));
}
