import { readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { CallName } from '@shared/ipc/channels';
import { engineCalls, type appCalls, type Handlers, type Licence, type Welcome } from '@shared/ipc/contract';
import { FILTERS, type Dialogs } from './dialogs';
import { exportResult, saveBytes } from './exports';
import { publishReport } from './pages';
import type { Preferences } from './preferences';
import { resource } from './window';
import type { Workspace } from './workspace';

const nothing = (): null => null;

/** Calls about the open file go straight to its engine. */
function engineHandlers(workspace: Workspace): Handlers<keyof typeof engineCalls> {
  const names = Object.keys(engineCalls) as (keyof typeof engineCalls)[];
  const forward =
    (name: keyof typeof engineCalls) =>
    (...args: unknown[]) =>
      workspace.current.call(name, ...(args as never));
  return Object.fromEntries(names.map((name) => [name, forward(name)])) as Handlers<keyof typeof engineCalls>;
}

async function welcome(workspace: Workspace, preferences: Preferences): Promise<Welcome> {
  const { document, problem, opening, leftovers } = workspace;
  workspace.isPageCurrent = true;
  workspace.problem = null;
  // A page that has just loaded cannot hear the end of what the page before it began.
  document?.cancel('reading');
  return {
    problem,
    opening: opening?.name ?? null,
    document: (await document?.describe()) ?? null,
    recent: preferences.get('recent').map((path) => ({ name: basename(path), folder: dirname(path) })),
    recoverable: leftovers.find(({ folder }) => folder !== document?.folder)?.state.name ?? null,
  };
}

export function createHandlers(workspace: Workspace, dialogs: Dialogs, preferences: Preferences): Handlers<CallName> {
  const own: Handlers<keyof typeof appCalls> = {
    welcome: () => welcome(workspace, preferences),
    chooseFile: () => workspace.choose().then(nothing),
    openSample: (name) => workspace.open({ path: resource('samples', name), isSample: true }).then(nothing),
    openRecent: (index) => workspace.open({ path: preferences.get('recent').at(index) ?? '' }).then(nothing),
    openDropped: (path) => workspace.open({ path }).then(nothing),
    openPasted: (kind, bytes) =>
      workspace.open({ name: kind === 'table' ? 'pasted-cells.txt' : 'pasted-image.png', bytes }).then(nothing),
    recover: (isWanted) => workspace.recover(isWanted).then(nothing),
    keepWork(work, isEdited) {
      workspace.current.update({ work, isEdited });
      workspace.showTitle();
      return null;
    },
    saveProject: (isNew) => workspace.save(isNew),
    exportResult: (...request) => exportResult(workspace.current, dialogs, ...request),
    previewReport: async (...request) => publishReport(await workspace.current.call('report', ...request)),
    saveChart: (title, png) =>
      saveBytes(
        workspace.current,
        dialogs,
        [`${title.toLowerCase().replaceAll(' ', '-')}.png`, 'PNG image'],
        () => png,
      ),
    chooseModel: async (recipe) =>
      workspace.current.call('withModel', recipe, (await dialogs.chooseFiles('Apply a model', FILTERS.models))[0]),
    chooseCenters: async (features) =>
      workspace.current.call('centers', (await dialogs.chooseFiles('Starting centres', FILTERS.tables))[0], features),
    async runBatch(recipe, palette, from) {
      const document = workspace.current;
      const paths =
        from === 'files'
          ? await dialogs.chooseFiles('Choose the images', FILTERS.images, true)
          : [await dialogs.chooseFolder('Choose the folder of images')];
      return document.call(
        'batch',
        paths,
        recipe,
        palette,
        await dialogs.chooseFolder('Choose a folder for the results'),
      );
    },
    cancel(what) {
      if (what === 'fit') workspace.current.cancel('fit');
      else workspace.cancel();
      return null;
    },
    licences: async () =>
      JSON.parse(await readFile(join(import.meta.dirname, '../licences.json'), 'utf8')) as Licence[],
  };
  return { ...engineHandlers(workspace), ...own };
}
