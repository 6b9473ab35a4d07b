import { existsSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { app, dialog, type BrowserWindow, type FileFilter, type OpenDialogOptions } from 'electron';
import { IMAGE_ENDINGS } from '@shared/images/views';
import { Cancellation } from '@shared/ipc/outcome';
import type { Preferences } from './preferences';

const TABLE_ENDINGS = ['csv', 'tsv', 'txt', 'dat', 'xlsx'];

export const FILTERS = {
  anyInput: { name: 'Tables, images and projects', extensions: [...TABLE_ENDINGS, ...IMAGE_ENDINGS, 'sfumato'] },
  tables: { name: 'Tables', extensions: TABLE_ENDINGS },
  images: { name: 'Images', extensions: IMAGE_ENDINGS },
  models: { name: 'Sfumato models', extensions: ['json'] },
};

/** Every path comes from one of these. Dismissing a dialog cancels the call that showed it. */
export class Dialogs {
  constructor(
    private readonly window: BrowserWindow,
    private readonly preferences: Preferences,
  ) {}

  chooseFiles(title: string, filter: FileFilter, isMany = false): Promise<string[]> {
    const filters = [filter, { name: 'All files', extensions: ['*'] }];
    return this.open({ title, filters, properties: isMany ? ['openFile', 'multiSelections'] : ['openFile'] });
  }

  async chooseFolder(title: string): Promise<string> {
    return (await this.open({ title, properties: ['openDirectory', 'createDirectory'] }))[0];
  }

  async chooseTarget(name: string, kind: string): Promise<string> {
    const ending = extname(name);
    const defaultPath = join(this.folder, name.replace(/[\\/:*?"<>|]/g, '-'));
    const { canceled, filePath } = await dialog.showSaveDialog(this.window, {
      defaultPath,
      filters: [{ name: kind, extensions: [ending.slice(1)] }],
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    });
    if (canceled) throw new Cancellation();
    void this.preferences.set('folder', dirname(filePath));
    // Linux adds no ending. Adding one must not land on a file that the user was not asked about.
    return extname(filePath) || existsSync(filePath + ending) ? filePath : filePath + ending;
  }

  async wantsToSave(name: string): Promise<boolean> {
    const { response } = await dialog.showMessageBox(this.window, {
      type: 'question',
      message: `Save your work on ${name}?`,
      detail: 'Its runs, names and notes will be lost otherwise.',
      buttons: ['Save', "Don't Save", 'Cancel'],
      defaultId: 0,
      cancelId: 2,
    });
    if (response === 2) throw new Cancellation();
    return response === 0;
  }

  private get folder(): string {
    return this.preferences.get('folder') ?? app.getPath('home');
  }

  private async open(options: OpenDialogOptions): Promise<string[]> {
    const { canceled, filePaths } = await dialog.showOpenDialog(this.window, { ...options, defaultPath: this.folder });
    if (canceled) throw new Cancellation();
    void this.preferences.set('folder', dirname(filePaths[0]));
    return filePaths;
  }
}
