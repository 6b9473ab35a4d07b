const waiting = new Set<() => void>();

function runNext(): void {
  const [next] = [...waiting] as ((() => void) | undefined)[];
  if (!next) return;
  waiting.delete(next);
  if (waiting.size > 0) setTimeout(runNext);
  next();
}

/** Runs work in a task of its own, so that a page full of charts never blocks input. Returns a way to withdraw it. */
export function inTurn(work: () => void): () => void {
  if (waiting.size === 0) setTimeout(runNext);
  waiting.add(work);
  return () => waiting.delete(work);
}
