import { parentPort } from 'node:worker_threads';

export interface Numbered<Value> {
  number: number;
  value: Value;
}

/** All that a helper of `inOrder` does. The buffers of an answer are handed over, not copied. */
export function serve<Answer>(work: (task: never) => Answer, buffersOf: (answer: Answer) => ArrayBuffer[]): void {
  parentPort?.on('message', ({ number, value }: Numbered<never>) => {
    const answer = work(value);
    parentPort?.postMessage({ number, value: answer }, buffersOf(answer));
  });
}
