// The page gets one named function for each call and event of the contract, and nothing more general.
import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { CALLS_SWITCH, EVENT_NAMES } from '@shared/ipc/channels';

const listed = process.argv.find((argument) => argument.startsWith(CALLS_SWITCH));
const callNames = listed?.slice(CALLS_SWITCH.length).split(',') ?? [];

const calls = callNames.map((name) => [name, (...args: unknown[]) => ipcRenderer.invoke(name, ...args)] as const);

const events = EVENT_NAMES.map(
  (name) =>
    [
      name,
      (listener: (payload: unknown) => void) => void ipcRenderer.on(name, (_, payload) => listener(payload)),
    ] as const,
);

contextBridge.exposeInMainWorld('sfumato', {
  ...Object.fromEntries(calls),
  ...Object.fromEntries(events),
  // A file that the page makes up has no path, so the page cannot name one.
  openDropped: (file: File) => ipcRenderer.invoke('openDropped', webUtils.getPathForFile(file)),
});
