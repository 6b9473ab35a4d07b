import { basename } from 'node:path';
import { Menu, nativeTheme, type MenuItemConstructorOptions as Item } from 'electron';
import type { Command } from '@shared/ipc/app-calls';
import { SAMPLES } from '@shared/samples';
import { capitalised } from '@shared/wording/format';
import type { Dialogs } from './dialogs';
import type { Send } from './ipc';
import { THEMES, type Preferences } from './preferences';
import { copySamples } from './samples';
import { resource } from './window';
import type { Workspace } from './workspace';

interface Parts {
  workspace: Workspace;
  dialogs: Dialogs;
  preferences: Preferences;
  send: Send;
  /** Runs work, and shows its failure in the window. */
  attempt: (work: () => Promise<unknown>) => void;
}

const LINE: Item = { type: 'separator' };
const isMac = process.platform === 'darwin';

const alsoOn = (role: Item['role'], accelerator: string): Item => ({ role, accelerator, visible: false });

/** Items that need an open file. */
const FOR_A_FILE = [
  'save',
  'saveAs',
  'data',
  'groups',
  'report',
  'reportPlace',
  'exportTable',
  'applyModel',
  'batch',
  'close',
];

function template({ workspace, dialogs, preferences, send, attempt }: Parts): Item[] {
  const command = (id: Command, label: string, accelerator?: string): Item => ({
    id,
    label,
    accelerator,
    click: () => send('onCommand', id),
  });
  const opener = (path: string, isSample: boolean): Item => ({
    label: basename(path).replaceAll('&', '&&'),
    click: () => attempt(() => workspace.open({ path, isSample })),
  });
  const recent = preferences.get('recent');
  const themes = THEMES.map((theme): Item => ({
    id: theme,
    label: capitalised(theme),
    type: 'radio',
    checked: theme === preferences.get('theme'),
    click: () => void preferences.set('theme', (nativeTheme.themeSource = theme)),
  }));
  return [
    ...(isMac ? [{ role: 'appMenu' } as const] : []),
    {
      label: '&File',
      submenu: [
        { id: 'open', label: 'Open…', accelerator: 'CmdOrCtrl+O', click: () => attempt(() => workspace.choose()) },
        { label: 'Open Recent', enabled: recent.length > 0, submenu: recent.map((path) => opener(path, false)) },
        { label: 'Open Sample', submenu: SAMPLES.map((name) => opener(resource('samples', name), true)) },
        { id: 'copySamples', label: 'Copy the Samples…', click: () => attempt(() => copySamples(dialogs)) },
        LINE,
        command('save', 'Save Project', 'CmdOrCtrl+S'),
        command('saveAs', 'Save Project As…', 'CmdOrCtrl+Shift+S'),
        LINE,
        command('report', 'Report…', 'CmdOrCtrl+P'),
        command('exportTable', 'Export CSV…', 'CmdOrCtrl+E'),
        command('applyModel', 'Apply a Model…'),
        command('batch', 'Segment Many Images…', 'CmdOrCtrl+B'),
        LINE,
        {
          id: 'close',
          label: 'Close File',
          accelerator: 'CmdOrCtrl+W',
          click: () => attempt(() => workspace.close()),
        },
        ...(isMac ? [] : [{ role: 'quit' } as const]),
      ],
    },
    {
      label: '&Edit',
      submenu: [
        command('undo', 'Undo', 'CmdOrCtrl+Z'),
        command('redo', 'Redo', 'CmdOrCtrl+Shift+Z'),
        LINE,
        { role: 'cut' },
        { role: 'copy' },
        { role: 'paste' },
        { role: 'selectAll' },
      ],
    },
    {
      label: '&View',
      submenu: [
        command('data', 'Data', 'CmdOrCtrl+1'),
        command('groups', 'Groups', 'CmdOrCtrl+2'),
        { ...command('report', 'Report', 'CmdOrCtrl+3'), id: 'reportPlace' },
        LINE,
        { label: 'Theme', submenu: themes },
        LINE,
        { role: 'zoomIn' },
        // On most keyboards Plus needs Shift, which people do not press.
        alsoOn('zoomIn', 'CmdOrCtrl+='),
        alsoOn('zoomIn', 'CmdOrCtrl+numadd'),
        { role: 'zoomOut' },
        alsoOn('zoomOut', 'CmdOrCtrl+numsub'),
        { role: 'resetZoom' },
        LINE,
        { role: 'togglefullscreen' },
      ],
    },
    ...(isMac ? [{ role: 'windowMenu' } as const] : []),
    {
      label: '&Help',
      role: 'help',
      submenu: [
        command('help', 'Sfumato Help', 'F1'),
        command('log', 'Show the Log'),
        command('about', 'About Sfumato'),
      ],
    },
  ];
}

/** Electron holds on to replaced menus, so a new one is built only when the recent files change. */
export function installMenu(parts: Parts): void {
  let recent: string | null = null;
  parts.workspace.onChange = () => {
    const latest = parts.preferences.get('recent').toSorted().join('\n');
    if (latest !== recent) Menu.setApplicationMenu(Menu.buildFromTemplate(template(parts)));
    recent = latest;
    const kind = parts.workspace.document?.state.work.recipe.kind;
    for (const id of FOR_A_FILE) {
      const item = Menu.getApplicationMenu()?.getMenuItemById(id);
      if (item) item.enabled = id === 'batch' ? kind === 'image' : kind !== undefined;
    }
  };
  parts.workspace.onChange();
}
