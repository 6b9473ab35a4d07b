import { utilityProcess } from 'electron';
import type { Progress } from '@core/job';
import type { AnswerFor, ArgsFor, FromEngine, Method, ToEngine } from '@engine/messages';
import { CANCELLED, unwrap, type Failure, type Outcome } from '@shared/ipc/outcome';

const ENGINE_STOPPED: Failure = {
  status: 'failed',
  code: 'engine-stopped',
  message: 'The engine stopped unexpectedly, perhaps for lack of memory. Your work is safe; try again.',
};

/** A new call of one of these ends the one before it. */
const LATEST_WINS: Method[] = ['fit', 'sweep', 'stability', 'draft', 'report'];
/** Only the engine knows whether a cancel came before the file was in place, so these wait for its word. */
const WRITING: Method[] = ['write', 'saveProject', 'batch'];

export const CANCELLABLE: Record<'fit' | 'reading' | 'all', Method[]> = {
  fit: ['fit'],
  reading: LATEST_WINS,
  all: [...LATEST_WINS, ...WRITING, 'reread', 'printableReport'],
};

/** One utility process, from its start to its exit. Each call settles once: done, cancelled or failed. */
export class EngineProcess {
  private readonly child;
  private readonly pending = new Map<number, { method: Method; settle: (outcome: Outcome<unknown>) => void }>();
  private lastId = 0;
  /** How calls end, once the process is gone. */
  private ending: Outcome<never> | null = null;

  constructor(path: string, onProgress: (progress: Progress) => void) {
    this.child = utilityProcess.fork(path, [], { serviceName: 'Sfumato engine' });
    this.child.on('message', (message: FromEngine) =>
      'progress' in message ? onProgress(message.progress) : this.settle(message.id, message.outcome),
    );
    this.child.once('exit', () => this.end(ENGINE_STOPPED));
  }

  get hasCrashed(): boolean {
    return this.ending === ENGINE_STOPPED;
  }

  async call<M extends Method>(method: M, ...args: ArgsFor<M>): Promise<AnswerFor<M>> {
    if (LATEST_WINS.includes(method)) this.cancel([method]);
    const id = ++this.lastId;
    const outcome =
      this.ending ??
      (await new Promise<Outcome<unknown>>((settle) => {
        this.pending.set(id, { method, settle });
        this.post({ id, method, args });
      }));
    return unwrap(outcome) as AnswerFor<M>;
  }

  cancel(methods: Method[]): void {
    for (const [id, { method }] of this.pending) {
      if (!methods.includes(method)) continue;
      this.post({ cancel: id });
      if (!WRITING.includes(method)) this.settle(id, CANCELLED);
    }
  }

  get isWriting(): boolean {
    return [...this.pending.values()].some(({ method }) => WRITING.includes(method));
  }

  stop(): void {
    this.end(CANCELLED);
    // kill() does nothing before the process has spawned.
    if (!this.child.kill()) this.child.once('spawn', () => this.child.kill());
  }

  private post(message: ToEngine): void {
    this.child.postMessage(message);
  }

  private settle(id: number, outcome: Outcome<unknown>): void {
    this.pending.get(id)?.settle(outcome);
    this.pending.delete(id);
  }

  private end(outcome: Outcome<never>): void {
    this.ending ??= outcome;
    for (const id of this.pending.keys()) this.settle(id, this.ending);
  }
}
