<script setup lang="ts">
import { computed, onMounted, ref } from 'vue';
import { sweepChart } from '@shared/charts/quality';
import { problemWith } from '@shared/settings/checks';
import { favouriteCount, rating, sweepRemarks } from '@shared/wording/findings';
import { tabular } from '@shared/wording/format';
import { CRITERIA, CRITERION_LABELS, SCALE_PHRASES, type Criterion } from '@shared/wording/labels';
import type { Result } from '@shared/result';
import { settingsSchema } from '@shared/settings/fit';
import { useShell } from '../app/shell';
import { bridge } from '../bridge';
import { useTheme } from '../ui/use-theme';
import ChartCard from '../ui/ChartCard.vue';
import EmptyState from '../ui/EmptyState.vue';
import NumberField from '../ui/NumberField.vue';
import { recipeFromSweep } from '../work/runs';
import { useSession } from '../work/session';

const props = defineProps<{ result: Result }>();

const shell = useShell();
const { amend, setRecipe, setSettings } = useSession();
const theme = useTheme();
const index = ref<Criterion>('merit');
const isBusy = ref(false);
const sweep = computed(() => props.result.sweep);
const range = computed(() => ({
  minClusters: Math.max(2, sweep.value?.rows[0].clusters ?? props.result.recipe.settings.minClusters),
  maxClusters: Math.max(2, sweep.value?.rows.at(-1)?.clusters ?? props.result.recipe.settings.maxClusters),
}));
const chart = computed(() => sweep.value && sweepChart(sweep.value, index.value, theme.value));
const check = (end: string) => (value: unknown) =>
  problemWith(settingsSchema, { ...props.result.recipe.settings, clusters: 'auto', ...range.value, [end]: value });

async function compareCounts(change: object = {}): Promise<void> {
  const { result } = props;
  const wanted = { ...range.value, ...change };
  if (result.recipe.settings.clusters === 'auto') return setSettings(wanted);
  isBusy.value = true;
  const found = await shell.attempt(
    shell.track('Comparing counts', () => bridge.sweep(result, wanted.minClusters, wanted.maxClusters)),
  );
  isBusy.value = false;
  if (found) amend(result.id, { sweep: found });
}

function isShown(clusters: number): boolean {
  const { settings } = props.result;
  return (
    settings.clusters === clusters &&
    settings.fuzziness === sweep.value?.fuzziness &&
    settings.scale === sweep.value.scale &&
    !settings.centers
  );
}

function show(clusters: number): void {
  if (sweep.value && !isShown(clusters)) setRecipe(recipeFromSweep(props.result.recipe, sweep.value, clusters));
}

onMounted(() => sweep.value ?? props.result.recipe.saved ?? void compareCounts());
</script>

<template>
  <EmptyState
    v-if="result.recipe.saved"
    title="The model sets the count"
    text="Fit this data instead to compare other counts."
  />
  <EmptyState
    v-else-if="!sweep || !chart"
    :title="isBusy ? 'Comparing counts…' : 'Which count fits best?'"
    :text="`Sfumato fits ${range.minClusters} to ${range.maxClusters} clusters and scores each.`"
  >
    <button v-if="!isBusy" class="primary" @click="compareCounts()">Compare counts</button>
  </EmptyState>
  <template v-else>
    <section class="panel stack">
      <div class="row wrap">
        <div class="lead">
          <h3>The suggested count is {{ sweep.suggested }}.</h3>
          <p class="muted">
            {{ sweepRemarks(sweep).join(' ') }} Every count was fitted at fuzziness {{ sweep.fuzziness
            }}{{ result.kind === 'image' ? '' : `, with columns ${SCALE_PHRASES[sweep.scale]}`
            }}{{ sweep.isSampled ? ', on a summary of the data' : '' }}. Click a row to see that fit. Each index’s best
            is bold.
          </p>
        </div>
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
          :check="check('maxClusters')"
          @change="compareCounts({ maxClusters: $event })"
        />
      </div>
      <div class="scrolls">
        <table aria-label="Indices by count">
          <thead>
            <tr>
              <th scope="col">Clusters</th>
              <th
                v-for="name in CRITERIA"
                :key="name"
                scope="col"
                class="number"
                :title="CRITERION_LABELS[name].reading"
              >
                {{ CRITERION_LABELS[name].short }}
              </th>
            </tr>
          </thead>
          <tbody>
            <tr
              v-for="row in sweep.rows"
              :key="row.clusters"
              :class="{ chosen: isShown(row.clusters) }"
              @click="show(row.clusters)"
            >
              <th scope="row">
                <button
                  class="link count"
                  :aria-label="`Show ${row.clusters} clusters`"
                  :aria-current="isShown(row.clusters)"
                >
                  {{ row.clusters }}
                </button>
                <span class="muted small">{{
                  row.clusters === sweep.suggested ? 'suggested' : row.collapsed ? 'centres coincide' : ''
                }}</span>
              </th>
              <td
                v-for="name in CRITERIA"
                :key="name"
                class="number"
                :class="{ best: favouriteCount(sweep, name) === row.clusters }"
              >
                {{ tabular(rating(row, name), 3) }}
              </td>
            </tr>
          </tbody>
        </table>
      </div>
    </section>
    <ChartCard :chart="chart" class="chart">
      <template #heading>
        <select v-model="index" aria-label="Index to chart">
          <option v-for="name in CRITERIA" :key="name" :value="name">{{ CRITERION_LABELS[name].name }}</option>
        </select>
      </template>
    </ChartCard>
  </template>
</template>

<style scoped>
.lead {
  flex: 1 1 340px;
}
.field.end {
  grid-template-columns: auto 56px;
  max-width: 200px;
}
tbody tr {
  cursor: pointer;
}
tbody tr:hover {
  background: var(--hover);
}
tbody :is(th, td) {
  padding-block: 1px;
}
button.count,
button.count:hover:enabled {
  min-width: 28px;
}
.best {
  font-weight: 700;
}
.chart {
  flex: 1 0 auto;
  --chart-height: 170px;
}
</style>
