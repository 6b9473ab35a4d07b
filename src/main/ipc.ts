// The only place where main touches raw IPC.
import { ipcMain, type BrowserWindow } from 'electron';
import { InputError } from '@core/input-error';
import type { Handlers } from '@shared/ipc/call';
import type { EventName } from '@shared/ipc/channels';
import { CALL_NAMES, calls, type Events } from '@shared/ipc/contract';
import { settle, type Outcome } from '@shared/ipc/outcome';
import { unpack } from '@shared/ipc/packing';
import { logFailure } from './log';
import { APP_PAGE } from './pages';

export type Send = <Name extends EventName>(name: Name, payload: Events[Name]) => void;

export const sendTo =
  (window: BrowserWindow): Send =>
  (name, payload) => {
    if (!window.isDestroyed() && !window.webContents.isCrashed()) window.webContents.send(name, payload);
  };

/** The engine's failures are logged where they arrive, so only main's own faults are logged here. */
async function logged(name: string, work: () => unknown): Promise<Outcome<unknown>> {
  const outcome = await settle(work);
  if (outcome.status === 'failed' && outcome.trace) logFailure(name, outcome);
  return outcome;
}

export function serveCalls(window: BrowserWindow, handlers: Handlers<typeof calls>): void {
  for (const name of CALL_NAMES) {
    ipcMain.handle(name, ({ senderFrame }, ...args: unknown[]) =>
      logged(name, () => {
        if (senderFrame !== window.webContents.mainFrame || senderFrame.url !== APP_PAGE)
          throw new InputError('refused', 'This page may not call Sfumato.');
        const parsed = calls[name].args.safeParse(unpack(args));
        if (!parsed.success) throw new InputError('bad-settings', parsed.error.issues[0].message);
        return (handlers[name] as (...checked: unknown[]) => unknown)(...parsed.data);
      }),
    );
  }
}
