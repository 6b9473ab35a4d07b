/** Keeps the last few answers of `compute`, by key. A failure is not kept. */
export function remember<Args extends unknown[], T>(
  most: number,
  keyOf: (...args: Args) => unknown,
  compute: (...args: Args) => Promise<T>,
): (...args: Args) => Promise<T> {
  const answers = new Map<string, Promise<T>>();
  return (...args) => {
    const key = JSON.stringify(keyOf(...args));
    const answer = answers.get(key) ?? compute(...args);
    answer.catch(() => answers.delete(key));
    answers.delete(key);
    answers.set(key, answer);
    for (const oldest of answers.keys()) if (answers.size > most) answers.delete(oldest);
    return answer;
  };
}
