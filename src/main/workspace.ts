import { basename } from 'node:path';
import type { BrowserWindow } from 'electron';
import { InputError } from '@core/input-error';
import { makeFolder, writeAtomically } from '@engine/files/disk';
import { stemOf } from '@shared/wording/format';
import { Cancellation, failureOf } from '@shared/ipc/outcome';
import { FILTERS, type Dialogs } from './dialogs';
import { Document } from './document';
import { EngineProcess } from './engine-process';
import type { Send } from './ipc';
import type { Preferences } from './preferences';
import { copyIn, findLeftovers, newFolder, removeFolder, type Leftover, type State } from './recovery';

export interface Surroundings {
  enginePath: string;
  window: BrowserWindow;
  dialogs: Dialogs;
  preferences: Preferences;
  send: Send;
}

type Origin = { path: string; isSample?: boolean } | { name: string; bytes: Uint8Array } | Leftover;

const MAX_RECENT = 8;

const nameOf = (origin: Origin): string =>
  'path' in origin ? basename(origin.path) : 'bytes' in origin ? origin.name : origin.state.name;

/** Which file is open. The one before it stays until the new one has been read. */
export class Workspace {
  document: Document | null = null;
  readonly leftovers = findLeftovers();
  opening: { name: string; engine: EngineProcess } | null = null;
  /** Kept until the page, which may still be loading, has collected it. */
  problem: string | null = null;
  /** False from a change of file until the page has heard of it. Its calls until then are about the old file. */
  isPageCurrent = false;
  /** Called when the open file or the recent files change. */
  onChange = (): void => {};

  constructor(private readonly around: Surroundings) {}

  get current(): Document {
    if (!this.document || !this.isPageCurrent) throw new Cancellation();
    return this.document;
  }

  complain(message: string): void {
    if (this.isPageCurrent) this.around.send('onProblem', message);
    else this.problem = message;
  }

  async choose(): Promise<void> {
    const [path] = await this.around.dialogs.chooseFiles('Open', FILTERS.anyInput);
    await this.open({ path });
  }

  async open(origin: Origin): Promise<void> {
    const before = this.document?.state.work;
    await this.offerToSave();
    this.opening?.engine.stop();
    const opening = { name: nameOf(origin), engine: this.startEngine() };
    const folder = 'folder' in origin ? origin.folder : newFolder();
    this.announce(opening);
    try {
      const { overview, state } = await this.read(opening.engine, origin, folder);
      // A long read leaves time to go on working.
      if (this.document?.state.work.recipe !== before?.recipe) await this.offerToSave();
      if (this.opening !== opening) throw new Cancellation();
      if ('path' in origin && !origin.isSample) this.addRecent(origin.path);
      const onAutosaveFailure = (error: unknown): void =>
        this.complain(`Your work is not protected against a crash. ${failureOf(error).message}`);
      await this.replace(
        new Document(folder, opening.engine, () => this.startEngine(), overview, state, onAutosaveFailure),
      );
    } catch (error) {
      opening.engine.stop();
      if (!('folder' in origin)) removeFolder(folder);
      throw error instanceof InputError
        ? new InputError(error.code, `${opening.name} was not opened. ${error.message}`)
        : error;
    } finally {
      if (this.opening === opening) this.announce(null);
    }
  }

  async recover(isWanted: boolean): Promise<void> {
    const leftover = this.leftovers.at(0);
    if (!leftover) return;
    if (isWanted) await this.open(leftover);
    else removeFolder(leftover.folder);
    this.leftovers.shift();
  }

  /** Returns the project's name. */
  async save(isNew: boolean, document = this.current): Promise<string> {
    const { name, projectPath, sourcePath } = document.state;
    const path =
      (!isNew && projectPath) ||
      (await this.around.dialogs.chooseTarget(`${stemOf(basename(projectPath ?? name))}.sfumato`, 'Sfumato project'));
    const { work } = document.state;
    await document.call('saveProject', work, path, sourcePath ? [sourcePath] : []);
    document.update({ projectPath: path, isEdited: document.state.work !== work });
    this.addRecent(path);
    this.showTitle();
    return basename(path);
  }

  async close(): Promise<void> {
    await this.offerToSave();
    this.opening?.engine.stop();
    await this.replace(null);
  }

  cancel(): void {
    this.opening?.engine.stop();
    this.document?.cancel('all');
  }

  showTitle(): void {
    const state = this.document?.state;
    this.around.window.setTitle(
      state ? `${state.isEdited ? '• ' : ''}${basename(state.projectPath ?? state.name)} – Sfumato` : 'Sfumato',
    );
  }

  private async offerToSave(): Promise<void> {
    const { document } = this;
    if (!document?.state.isEdited || !(await this.around.dialogs.wantsToSave(document.state.name))) return;
    await this.save(false, document).catch((error: unknown) => {
      if (!(error instanceof Cancellation)) this.complain(failureOf(error).message);
      throw new Cancellation();
    });
  }

  private async read(engine: EngineProcess, origin: Origin, folder: string) {
    await makeFolder(folder);
    const copy = copyIn(folder);
    if ('bytes' in origin) await writeAtomically(copy, [origin.bytes]);
    const path = 'path' in origin ? origin.path : null;
    const known = 'state' in origin ? origin.state : null;
    const { name, overview, work, isProject } = await engine.call(
      'open',
      path ?? copy,
      nameOf(origin),
      known?.work ?? null,
      path && copy,
    );
    const state: State = {
      name,
      work,
      isEdited: false,
      sourcePath: isProject ? null : path,
      projectPath: isProject ? path : null,
    };
    return { overview, state: known ? { ...known, isEdited: true } : state };
  }

  private async replace(document: Document | null): Promise<void> {
    const old = this.document;
    this.document = document;
    this.isPageCurrent = false;
    this.announce(null);
    this.showTitle();
    this.around.send('onDocument', null);
    this.onChange();
    await old?.close();
  }

  private announce(opening: Workspace['opening']): void {
    this.opening = opening;
    this.around.send('onOpening', opening?.name ?? null);
  }

  private addRecent(path: string): void {
    const { preferences } = this.around;
    void preferences.set('recent', [...new Set([path, ...preferences.get('recent')])].slice(0, MAX_RECENT));
    this.onChange();
  }

  private startEngine(): EngineProcess {
    return new EngineProcess(this.around.enginePath, (progress) => this.around.send('onProgress', progress));
  }
}
