import { dequal } from 'dequal';
import { onScopeDispose, ref, shallowRef, watch, type Ref } from 'vue';
import { groupsOf } from '@shared/groups';
import type { Failure } from '@shared/ipc/outcome';
import { isRenamed, type Result } from '@shared/result';
import { newestFirst, type Work } from '@shared/work';
import type { Shell } from '../app/shell';
import { bridge } from '../bridge';
import { sweepFor, withRun } from './runs';

const PAUSE_MS = 200;

const hasNamesToPass = (run: Result): boolean => isRenamed(run) || groupsOf(run).some((group) => group.isBackground);

/** Keeps the shown result in step with the recipe. The last result stays until the next has come. */
export function useFitting(shell: Shell, work: Ref<Work>, update: (change: Partial<Work>) => void) {
  const isFitting = ref(false);
  const failure = shallowRef<Failure | null>(null);
  let timer: number | undefined;
  /** Only the latest round may change anything. */
  let round = 0;

  /** Names follow their groups from the runs before. */
  async function show(result: Result, own: number): Promise<void> {
    const earlier = newestFirst(work.value).filter((run) => run.id !== result.id && hasNamesToPass(run));
    const outcome = earlier.length > 0 ? await bridge.inheritNames(result, earlier) : null;
    if (own !== round) return;
    const { runs } = work.value;
    const latest = runs.find(({ id }) => id === result.id) ?? result;
    // An undo may have changed its names in the meantime.
    const named = outcome?.status === 'done' && latest === result ? outcome.value : latest;
    isFitting.value = false;
    update({ runs: withRun(runs, { ...named, sweep: sweepFor(named, runs) }), shownId: named.id });
  }

  async function fit(own: number): Promise<void> {
    const outcome = await shell.track('Clustering', () => bridge.fit(work.value.recipe));
    if (own !== round) return;
    if (outcome.status === 'done') return show(outcome.value, own);
    isFitting.value = false;
    if (outcome.status === 'failed') failure.value = outcome;
  }

  function refresh(pause = 0): void {
    const own = ++round;
    clearTimeout(timer);
    if (isFitting.value) void bridge.cancel('fit');
    const { runs, recipe, shownId } = work.value;
    const known = runs.findLast((run) => dequal(run.recipe, recipe));
    failure.value = null;
    isFitting.value = known?.id !== shownId;
    if (!known) timer = window.setTimeout(() => void fit(own), pause);
    else if (known.id !== shownId) void show(known, own);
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
