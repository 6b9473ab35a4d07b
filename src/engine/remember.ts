import QuickLRU from 'quick-lru';

/** Keeps the last few answers of `compute`, by key. A failure is not kept. */
export function remember<Args extends unknown[], T>(
  maxSize: number,
  keyOf: (...args: Args) => unknown,
  compute: (...args: Args) => Promise<T>,
): (...args: Args) => Promise<T> {
  const answers = new QuickLRU<string, Promise<T>>({ maxSize });
  return (...args) => {
    const key = JSON.stringify(keyOf(...args));
    const answer = answers.get(key) ?? compute(...args);
    answer.catch(() => answers.delete(key));
    answers.set(key, answer);
    return answer;
  };
}
