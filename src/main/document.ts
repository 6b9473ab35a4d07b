import { basename } from 'node:path';
import type { AnswerFor, ArgsFor, Method } from '@engine/messages';
import type { OpenDocument, Overview } from '@shared/ipc/contract';
import { Cancellation } from '@shared/ipc/outcome';
import { readingKey } from '@shared/recipe';
import { CANCELLABLE, type EngineProcess } from './engine-process';
import { LatestWriter } from './latest-writer';
import { copyIn, removeFolder, stateIn, type State } from './recovery';

/**
 * An open file: the user's work, and an engine process of its own. Closing it ends the process, which returns
 * all its memory. If the process dies, a new one reads the copy of the data, and nothing is lost.
 */
export class Document {
  private readonly writer: LatestWriter;
  private ready: Promise<unknown> = Promise.resolve();
  private readonly running = new Set<Promise<unknown>>();
  /** The overview is for the reading that the file was opened with. */
  private readonly openedAs: string;
  private cancels = 0;

  constructor(
    readonly folder: string,
    private engine: EngineProcess,
    private readonly startEngine: () => EngineProcess,
    private readonly overview: Overview,
    public state: State,
    onAutosaveFailure: (error: unknown) => void,
  ) {
    this.writer = new LatestWriter(stateIn(folder), onAutosaveFailure);
    this.openedAs = readingKey(state.work.recipe);
    this.update({});
  }

  /** Files that an export must not replace. */
  get inputs(): string[] {
    return [this.state.sourcePath, this.state.projectPath].filter((path) => path !== null);
  }

  update(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
    void this.writer.write(this.state);
  }

  async describe(): Promise<OpenDocument> {
    const { recipe } = this.state.work;
    const overview =
      recipe.kind === 'table' && readingKey(recipe) !== this.openedAs
        ? await this.call('reread', recipe.reading)
        : this.overview;
    const { name, work, isEdited, projectPath } = this.state;
    return { name, overview, work, isEdited, projectName: projectPath && basename(projectPath) };
  }

  /** A call that a crash cut short is tried once more. */
  call<M extends Method>(method: M, ...args: ArgsFor<M>): Promise<AnswerFor<M>> {
    const { cancels } = this;
    const attempt = async (mayRetry: boolean): Promise<AnswerFor<M>> => {
      const engine = await this.liveEngine();
      if (cancels !== this.cancels && method === 'fit') throw new Cancellation();
      return engine.call(method, ...args).catch((error: unknown) => {
        if (mayRetry && engine.hasCrashed) return attempt(false);
        throw error;
      });
    };
    const answer = attempt(true);
    this.running.add(answer);
    return answer.finally(() => this.running.delete(answer));
  }

  cancel(what: keyof typeof CANCELLABLE): void {
    this.cancels++;
    this.engine.cancel(CANCELLABLE[what]);
  }

  /** An export that is under way is let finish, since stopping it would lose it without a word. */
  async close(): Promise<void> {
    while (this.engine.isWriting) await Promise.race([...this.running].map((answer) => answer.catch(() => {})));
    this.engine.stop();
    await this.writer.finished;
    removeFolder(this.folder);
  }

  private async liveEngine(): Promise<EngineProcess> {
    if (this.engine.hasCrashed) {
      this.engine = this.startEngine();
      this.ready = this.engine.call('open', copyIn(this.folder), this.state.name, this.state.work, null);
    }
    await this.ready;
    return this.engine;
  }
}
