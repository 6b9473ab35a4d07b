<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import { clusterCount } from '@core/groups/groups';
import { isTaught } from '@shared/tables/steered-recipe';
import { UNADJUSTED } from '@shared/settings/adjustments';
import { problemWith } from '@shared/settings/checks';
import { countSentence } from '@shared/wording/counts';
import { isFirstLook, type Result } from '@shared/result';
import { settingsSchema } from '@shared/settings/fit-schemas';
import { useShell } from '../app/shell';
import { bridge } from '../bridge';
import EmptyState from '../ui/EmptyState.vue';
import NumberField from '../ui/NumberField.vue';
import { sweepFor, withCount } from '../work/runs';
import { useSession } from '../work/session';
import CountFlow from './CountFlow.vue';
import CountIndices from './CountIndices.vue';

const props = defineProps<{ result: Result }>();

const shell = useShell();
const { amend, setRecipe, setSettings } = useSession();
const isOpen = ref(false);
const isBusy = ref(false);
const sweep = computed(() => props.result.sweep);
const followsExamples = computed(() => props.result.kind === 'table' && isTaught(props.result.recipe));
const asked = ref({ ...props.result.recipe.settings });
const range = computed(() => {
  const { minClusters, maxClusters } =
    props.result.recipe.settings.clusters === 'auto' ? props.result.recipe.settings : asked.value;
  return { minClusters, maxClusters };
});
const check = (end: string) => (value: unknown) =>
  problemWith(settingsSchema, { ...props.result.recipe.settings, clusters: 'auto', ...range.value, [end]: value });

async function compareCounts(change: object = {}): Promise<void> {
  const { result } = props;
  const wanted = { ...range.value, ...change };
  asked.value = { ...asked.value, ...wanted };
  if (result.recipe.settings.clusters === 'auto') return setSettings(wanted);
  isBusy.value = true;
  const found = await shell.attempt(
    shell.track('Comparing counts', () => bridge.sweep(result, wanted.minClusters, wanted.maxClusters)),
  );
  isBusy.value = false;
  if (found) amend(result.id, { sweep: sweepFor({ ...result, sweep: found }, []) });
}

function show(clusters: number): void {
  const { settings, recipe, model } = props.result;
  // The other counts are pictured as they are found, without the merges and splits of this one.
  const found = recipe.kind === 'table' ? { ...recipe, steering: [] } : { ...recipe, ...UNADJUSTED };
  if (clusterCount(model) !== clusters || settings.centers) setRecipe(withCount(found, clusters));
}

watch(
  () => props.result.id,
  () => {
    const { result } = props;
    if (!result.sweep && !result.recipe.saved && !followsExamples.value && !isFirstLook(result)) void compareCounts();
  },
  { immediate: true },
);
</script>

<template>
  <EmptyState
    v-if="result.recipe.saved"
    title="The model sets the count"
    text="Fit this data instead to compare other counts."
  />
  <EmptyState
    v-else-if="followsExamples"
    title="Your examples set the count"
    text="There is a group for each name that you taught. Raise the count to look for more among the other rows."
  />
  <EmptyState
    v-else-if="!sweep"
    :title="isBusy ? 'Comparing counts…' : 'Which count fits best?'"
    text="Sfumato fits each count in turn, and scores them all on one scale."
  >
    <button v-if="!isBusy" class="primary" @click="compareCounts()">Compare counts</button>
  </EmptyState>
  <template v-else>
    <CountFlow :result="result" @choose="show">
      <p class="lead">{{ countSentence(sweep) }}</p>
    </CountFlow>
    <details class="panel" @toggle="isOpen = ($event.target as HTMLDetailsElement).open">
      <summary>Indices, and the range of counts</summary>
      <div v-if="isOpen" class="stack">
        <div class="row wrap">
          <NumberField
            class="end"
            label="From"
            :value="range.minClusters"
            :check="check('minClusters')"
            @change="compareCounts({ minClusters: $event })"
          />
          <NumberField
            class="end"
            label="To"
            :value="range.maxClusters"
            :resolved="sweep.rows.at(-1)?.clusters"
            :check="check('maxClusters')"
            @change="compareCounts({ maxClusters: $event })"
          />
        </div>
        <CountIndices :sweep="sweep" :shown="clusterCount(result.model)" @choose="show" />
      </div>
    </details>
  </template>
</template>

<style scoped>
.lead {
  flex: 1 1 340px;
}
.field.end {
  grid-template-columns: auto 84px;
  max-width: 220px;
}
details {
  padding-block: 4px;
}
details > div {
  padding-block: 6px;
}
</style>
