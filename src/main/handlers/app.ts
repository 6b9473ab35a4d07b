import { readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { shell } from 'electron';
import type { appCalls, Licence, Welcome } from '@shared/ipc/app-calls';
import type { Handlers } from '@shared/ipc/call';
import { FILTERS, type Dialogs } from '../dialogs';
import { exportResult, saveBytes } from '../exports';
import { logFailure, logPath, readLog } from '../log';
import { publishReport } from '../pages';
import type { Preferences } from '../preferences';
import { resource } from '../window';
import type { Workspace } from '../workspace';

async function welcome(workspace: Workspace, preferences: Preferences): Promise<Welcome> {
  const { document, problem, leftovers } = workspace;
  workspace.isPageCurrent = true;
  workspace.problem = null;
  // A page that has just loaded cannot hear the end of what the page before it began.
  document?.cancel('views');
  const described = await document?.describe();
  return {
    problem,
    // Read after the wait, since the page may have heard of the opening's end meanwhile.
    opening: workspace.opening?.name ?? null,
    document: described ?? null,
    recent: preferences.get('recent').map((path) => ({ name: basename(path), folder: dirname(path) })),
    recoverable: leftovers.find(({ folder }) => folder !== document?.folder)?.state.name ?? null,
  };
}

export const appHandlers = (
  workspace: Workspace,
  dialogs: Dialogs,
  preferences: Preferences,
): Handlers<typeof appCalls> => ({
  welcome: () => welcome(workspace, preferences),
  chooseFile: () => workspace.choose(),
  openSample: (name) => workspace.open({ path: resource('samples', name), isSample: true }),
  openRecent: (index) => workspace.open({ path: preferences.get('recent').at(index) ?? '' }),
  openDropped: (path) => workspace.open({ path }),
  openPasted: (kind, bytes) =>
    workspace.open({ name: kind === 'table' ? 'pasted-table.txt' : 'pasted-image.png', bytes }),
  recover: (choice) => workspace.recover(choice),
  chooseModel: async (recipe) =>
    workspace.current.call('withModel', recipe, (await dialogs.chooseFiles('Apply a model', FILTERS.models))[0]),
  chooseCenters: async (features) =>
    workspace.current.call('centers', (await dialogs.chooseFiles('Starting centres', FILTERS.tables))[0], features),
  keepWork(change) {
    workspace.current.update(change);
    workspace.showTitle();
  },
  saveProject: (how) => workspace.save(how),
  exportResult: (...request) => exportResult(workspace.current, dialogs, ...request),
  previewReport: async (...request) => publishReport(await workspace.current.call('report', ...request)),
  saveChart(title, png) {
    const file = { suffix: `${title.toLowerCase().replaceAll(' ', '-')}.png`, type: 'PNG image' };
    return saveBytes(workspace.current, dialogs, file, () => png);
  },
  cancel(what) {
    if (what === 'fit') workspace.current.cancel('fit');
    else workspace.cancel();
  },
  readyToLeave: () => workspace.onPageReady(),
  logPageFault: (trace) => logFailure('The page', { code: 'unexpected', trace }),
  readLog: async () => ({ path: logPath(), text: await readLog() }),
  revealLog: () => shell.showItemInFolder(logPath()),
  licences: async () => JSON.parse(await readFile(join(import.meta.dirname, '../licences.json'), 'utf8')) as Licence[],
});
