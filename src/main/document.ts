import { basename } from 'node:path';
import type { AnswerFor, ArgsFor, RequestName } from '@engine/service/messages';
import type { OpenDocument } from '@shared/ipc/app-calls';
import { Cancellation } from '@shared/ipc/outcome';
import { CANCELLABLE, type EngineProcess } from './engine-process';
import { LatestWriter } from './latest-writer';
import { copyIn, recorded, removeFolder, stateIn, type State } from './recovery';

/**
 * An open file: the user's work, and an engine process of its own. Closing it ends the process, which returns
 * all its memory. If the process dies, a new one reads the copy of the data, and nothing is lost.
 */
export class Document {
  private readonly writer: LatestWriter;
  private ready: Promise<unknown> = Promise.resolve();
  private readonly deliveries = new Map<AbortController, Promise<unknown>>();
  private cancels = 0;

  constructor(
    readonly folder: string,
    private engine: EngineProcess,
    private readonly startEngine: () => EngineProcess,
    public state: State,
    onAutosaveFailure: (error: unknown) => void,
  ) {
    this.writer = new LatestWriter(stateIn(folder), onAutosaveFailure);
    this.update({});
  }

  /** Files that an export must not replace. */
  get inputs(): string[] {
    return [this.state.sourcePath, this.state.projectPath].filter((path) => path !== null);
  }

  update(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
    void this.writer.write(recorded(this.state));
  }

  async describe(): Promise<OpenDocument> {
    const overview = await this.call('overview', this.state.work.recipe);
    const { name, work, isEdited, projectPath } = this.state;
    return { name, overview, work, isEdited, projectName: projectPath && basename(projectPath) };
  }

  /** A call that a crash cut short is tried once more. */
  call<M extends RequestName>(request: M, ...args: ArgsFor<M>): Promise<AnswerFor<M>> {
    const { cancels } = this;
    const attempt = async (mayRetry: boolean): Promise<AnswerFor<M>> => {
      const engine = await this.liveEngine();
      if (cancels !== this.cancels && request === 'fit') throw new Cancellation();
      return engine.call(request, ...args).catch((error: unknown) => {
        if (mayRetry && engine.hasCrashed) return attempt(false);
        throw error;
      });
    };
    return attempt(true);
  }

  /** Runs work that ends in a file of the user's. The document stays open for it, and only Cancel aborts its signal. */
  delivering<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const controller = new AbortController();
    const answer = work(controller.signal).finally(() => this.deliveries.delete(controller));
    this.deliveries.set(controller, answer);
    return answer;
  }

  get isDelivering(): boolean {
    return this.deliveries.size > 0;
  }

  /** Waits for the files that are being written. Rejects if one of them fails. */
  async delivered(): Promise<void> {
    while (this.isDelivering) await Promise.all(this.deliveries.values());
  }

  cancel(what: keyof typeof CANCELLABLE): void {
    this.cancels++;
    this.engine.cancel(CANCELLABLE[what]);
    if (what === 'all') for (const controller of this.deliveries.keys()) controller.abort(new Cancellation());
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.deliveries.values());
    this.engine.stop();
    await this.writer.finished;
    removeFolder(this.folder);
  }

  private async liveEngine(): Promise<EngineProcess> {
    if (this.engine.hasCrashed) {
      const { name, stored, work } = this.state;
      this.engine = this.startEngine();
      this.ready = this.engine.call('open', { path: copyIn(this.folder), name, known: { stored, work }, copyTo: null });
    }
    await this.ready;
    return this.engine;
  }
}
