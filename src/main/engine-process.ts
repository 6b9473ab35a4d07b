import { utilityProcess } from 'electron';
import type { Progress } from '@core/job';
import type { AnswerFor, ArgsFor, FromEngine, RequestName, ToEngine } from '@engine/service/messages';
import { engineCalls } from '@shared/ipc/contract';
import { CANCELLED, unwrap, type Failure, type Outcome } from '@shared/ipc/outcome';
import { log, logFailure } from './log';

const ENGINE_STOPPED: Failure = {
  status: 'failed',
  code: 'engine-stopped',
  message: 'The engine stopped unexpectedly, perhaps for lack of memory. Your work is safe; try again.',
};

/** A new call of one of these ends the one before it. */
const LATEST_WINS: RequestName[] = [
  ...(Object.keys(engineCalls) as (keyof typeof engineCalls)[]).filter((name) => engineCalls[name].isLatestOnly),
  'report',
];
/** Only the engine knows whether a cancel came before the file was in place, so these wait for its word. */
const WRITING: RequestName[] = ['write', 'saveProject', 'batch', 'writeView'];

export const CANCELLABLE: Record<'fit' | 'views' | 'all', RequestName[]> = {
  fit: ['fit'],
  views: LATEST_WINS,
  all: [...LATEST_WINS, ...WRITING, 'reread', 'printableReport'],
};

/** One utility process, from its start to its exit. Each call settles once: done, cancelled or failed. */
export class EngineProcess {
  private readonly child;
  private readonly pending = new Map<number, { request: RequestName; settle: (outcome: Outcome<unknown>) => void }>();
  private lastId = 0;
  /** How calls end, once the process is gone. */
  private ending: Outcome<never> | null = null;

  constructor(path: string, onProgress: (progress: Progress) => void) {
    this.child = utilityProcess.fork(path, [], { serviceName: 'Sfumato engine' });
    this.child.on('message', (message: FromEngine) => {
      if ('progress' in message) onProgress(message.progress);
      else if ('trace' in message) logFailure('The engine', { code: 'unexpected', trace: message.trace });
      else this.settle(message.id, message.outcome);
    });
    this.child.once('exit', (code) => {
      const unanswered = [...this.pending.values()].map(({ request }) => request).join(', ') || 'nothing';
      log(this.ending ? 'The engine was closed' : `The engine stopped with exit code ${code}, during ${unanswered}`);
      this.end(ENGINE_STOPPED);
    });
  }

  get hasCrashed(): boolean {
    return this.ending === ENGINE_STOPPED;
  }

  async call<M extends RequestName>(request: M, ...args: ArgsFor<M>): Promise<AnswerFor<M>> {
    if (LATEST_WINS.includes(request)) this.cancel([request]);
    const id = ++this.lastId;
    const outcome =
      this.ending ??
      (await new Promise<Outcome<unknown>>((settle) => {
        this.pending.set(id, { request, settle });
        this.post({ id, request, args });
      }));
    if (outcome.status === 'failed') logFailure(`The engine's ${request}`, outcome);
    return unwrap(outcome) as AnswerFor<M>;
  }

  cancel(requests: RequestName[]): void {
    for (const [id, { request }] of this.pending) {
      if (!requests.includes(request)) continue;
      this.post({ cancel: id });
      if (!WRITING.includes(request)) this.settle(id, CANCELLED);
    }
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
