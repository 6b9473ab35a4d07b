import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { range } from '@core/arrays';
import type { Numbered } from './serve';

/** One function, both as this thread calls it and as the script of a thread that serves it. */
export interface Work<Task, Answer> {
  run(task: Task): Answer;
  script: string;
}

/** A helper must not run dry while this thread does a task of its own and uses the answers. */
const TASKS_PER_HELPER = 3;
/** Beyond this many, handing out the tasks and using the answers is what takes the time. */
const MAX_HELPERS = 5;
/** A helper's garbage dies young, so a small nursery serves it. */
const HELPER_LIMITS = { maxYoungGenerationSizeMb: 12 };

class Helper<Task, Answer> {
  private readonly worker: Worker;
  private readonly owed = new Map<number, Task>();
  private state: 'starting' | 'up' | 'failed' = 'starting';

  constructor(
    private readonly work: Work<Task, Answer>,
    private readonly onAnswer: (number: number, answer: () => Answer) => void,
  ) {
    this.worker = new Worker(work.script, { eval: true, resourceLimits: HELPER_LIMITS })
      .on('online', () => (this.state = 'up'))
      .on('message', ({ number, value }: Numbered<Answer>) => {
        this.owed.delete(number);
        onAnswer(number, () => value);
      })
      .on('error', () => {
        this.state = 'failed';
        for (const [number, value] of this.owed) this.give({ number, value });
      });
  }

  get wantsMore(): boolean {
    return this.state === 'up' && this.owed.size < TASKS_PER_HELPER;
  }

  /** What a failed helper owes is done on this thread, where the fault can be told. */
  give(task: Numbered<Task>): void {
    if (this.state === 'failed') return this.onAnswer(task.number, () => this.work.run(task.value));
    this.owed.set(task.number, task.value);
    this.worker.postMessage(task);
  }

  stop(): void {
    void this.worker.terminate();
  }
}

/** The answers to the tasks, in their order. This thread does a task too whenever the next answer is not ready. */
export async function* inOrder<Task, Answer>(
  work: Work<Task, Answer>,
  tasks: Iterator<Task> | AsyncIterator<Task>,
  threads: number,
): AsyncGenerator<Answer> {
  const answers = new Map<number, () => Answer>();
  let wake = (): void => {};
  const helpers = range(Math.min(threads - 1, MAX_HELPERS)).map(
    () =>
      new Helper(work, (number, answer) => {
        answers.set(number, answer);
        wake();
      }),
  );
  // A helper is slow at first, and this thread must be able to work on past it.
  const lead = 6 * TASKS_PER_HELPER * helpers.length + 1;
  let [given, wanted, isSpent] = [0, 0, false];

  /** Null if there is none left, or if enough answers are waiting. */
  async function nextTask(): Promise<Numbered<Task> | null> {
    if (isSpent || given >= wanted + lead) return null;
    const next = await tasks.next();
    isSpent = next.done === true;
    return next.done ? null : { number: given++, value: next.value };
  }

  async function feedHelpers(): Promise<void> {
    for (const helper of helpers) {
      while (helper.wantsMore) {
        const task = await nextTask();
        if (!task) return;
        helper.give(task);
      }
    }
  }

  try {
    while (!isSpent || wanted < given) {
      await feedHelpers();
      const answer = answers.get(wanted);
      if (answer) {
        answers.delete(wanted++);
        yield answer();
        continue;
      }
      const task = await nextTask();
      if (task) {
        const value = work.run(task.value);
        answers.set(task.number, () => value);
        if (helpers.length > 0) await setImmediate();
      } else if (wanted < given && !answers.has(wanted)) await new Promise<void>((resolve) => (wake = resolve));
    }
  } finally {
    for (const helper of helpers) helper.stop();
  }
}
