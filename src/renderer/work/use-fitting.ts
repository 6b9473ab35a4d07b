import { onScopeDispose, ref, shallowRef, watch, type Ref } from 'vue';
import type { Failure } from '@shared/ipc/outcome';
import { isRenamed, type Result } from '@shared/result';
import type { Work } from '@shared/work';
import type { Shell } from '../app/shell';
import { bridge } from '../bridge';
import { hasSameGroups, isSame, sweepFor, withRun } from './runs';

const PAUSE_MS = 200;

/** Keeps the shown result in step with the recipe. The last result stays until the next has come. */
export function useFitting(shell: Shell, work: Ref<Work>, update: (change: Partial<Work>) => void) {
  const isFitting = ref(false);
  const failure = shallowRef<Failure | null>(null);
  let timer: number | undefined;
  /** Only the latest round may change anything. */
  let round = 0;

  async function inheritedNames(result: Result): Promise<string[]> {
    const before = work.value.runs.find(({ id }) => id === work.value.shownId);
    if (!before || result.recipe.saved || !isRenamed(before) || before.sizes.length !== result.sizes.length)
      return result.names;
    const outcome = await bridge.compare(result, before);
    return outcome.status === 'done' && hasSameGroups(outcome.value) ? before.names : result.names;
  }

  async function fit(own: number): Promise<void> {
    const outcome = await shell.track('Clustering', () => bridge.fit(work.value.recipe));
    const names = outcome.status === 'done' && own === round ? await inheritedNames(outcome.value) : [];
    if (own !== round) return;
    isFitting.value = false;
    if (outcome.status === 'failed') failure.value = outcome;
    if (outcome.status !== 'done') return;
    const { runs } = work.value;
    update({
      runs: withRun(runs, { ...outcome.value, names, sweep: sweepFor(outcome.value, runs) }),
      shownId: outcome.value.id,
    });
  }

  function refresh(pause = 0): void {
    const own = ++round;
    clearTimeout(timer);
    if (isFitting.value) void bridge.cancel('fit');
    const { runs, recipe, shownId } = work.value;
    const known = runs.findLast((run) => isSame(run.recipe, recipe));
    failure.value = null;
    isFitting.value = !known;
    if (!known) timer = window.setTimeout(() => void fit(own), pause);
    else if (known.id !== shownId) update({ shownId: known.id });
  }

  watch(
    () => work.value.recipe,
    () => refresh(PAUSE_MS),
  );
  refresh();
  onScopeDispose(() => {
    round++;
    clearTimeout(timer);
  });
  return { isFitting, failure, refit: () => refresh() };
}
