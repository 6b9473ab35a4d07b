import { promiseTimeout } from '@vueuse/core';
import { onScopeDispose, ref, shallowRef, toRaw, watch, type Ref } from 'vue';
import type { Outcome } from '@shared/ipc/outcome';

export interface Query<Args, T> {
  /** With the arguments that it answers, so that it is never drawn against another result. */
  answer: Ref<{ args: Args; value: T } | null>;
  state: QueryState;
}

export interface QueryState {
  isBusy: Ref<boolean>;
  failure: Ref<string | null>;
  retry(): void;
}

/** Asks again whenever the arguments change; null means there is nothing to ask. One call is in flight at a time. */
export function useQuery<const Args extends readonly unknown[], T>(
  getArgs: () => Args | null,
  ask: (...args: Args) => Promise<Outcome<T>>,
): Query<Args, T> {
  const answer: Query<Args, T>['answer'] = shallowRef(null);
  const isBusy = ref(false);
  const failure = ref<string | null>(null);
  let wanted: Args | null = null;

  async function catchUp(): Promise<void> {
    if (isBusy.value) return;
    isBusy.value = true;
    for (let asked: Args | null = null; wanted && wanted !== asked;) {
      const args: Args = (asked = wanted);
      // Vue's proxies cannot be sent to another process.
      const outcome = await ask(...(args.map(toRaw) as unknown as Args));
      // Taking in a large answer and showing it are two tasks, so that neither holds up input for long.
      await promiseTimeout(0);
      failure.value = outcome.status === 'failed' ? outcome.message : null;
      if (outcome.status !== 'cancelled')
        answer.value = outcome.status === 'done' ? { args, value: outcome.value } : null;
    }
    if (!wanted) answer.value = null;
    isBusy.value = false;
  }

  const isSame = (a: Args | null, b: Args | null): boolean =>
    a !== null && b !== null && a.every((value, i) => value === b[i]);
  watch(
    getArgs,
    (args) => {
      if (isSame(args, wanted)) return;
      wanted = args;
      void catchUp();
    },
    { immediate: true },
  );
  onScopeDispose(() => (wanted = null));
  return { answer, state: { isBusy, failure, retry: () => void catchUp() } };
}
