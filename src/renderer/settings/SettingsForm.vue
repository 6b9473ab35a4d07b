<script setup lang="ts">
import { computed } from 'vue';
import { DISTANCES, METHODS, type Settings } from '@core/settings';
import { counted } from '@shared/wording/format';
import { DISTANCE_LABELS, METHOD_LABELS, START_LABELS } from '@shared/wording/labels';
import { conflictIn } from '@shared/settings/fit';
import SelectField from '../ui/SelectField.vue';
import { useSession } from '../work/session';
import SettingNumber from './SettingNumber.vue';

const METHOD_HINTS = {
  fcm: null,
  gk: 'Gustafson-Kessel: each cluster has its own shape and tilt.',
  noise: 'A noise cluster takes what is far from every centre.',
};
const STOP_LABELS = { memberships: 'Memberships settle', centers: 'Centres settle' };

const session = useSession();
const { recipe, setSettings, setRecipe } = session;
const settings = computed(() => recipe.value.settings);
const conflict = (change: Partial<Settings>): string | null => conflictIn({ ...settings.value, ...change });
const barredMethods = computed(() => METHODS.filter((method) => conflict({ method })));
const barredDistances = computed(() => DISTANCES.filter((distance) => conflict({ distance })));
const methodHint = computed(() =>
  barredMethods.value.length ? conflict({ method: barredMethods.value[0] }) : METHOD_HINTS[settings.value.method],
);
</script>

<template>
  <section v-if="recipe.saved" class="stack">
    <h2>Saved model</h2>
    <p class="muted">
      The clusters and settings come from a model with {{ counted(recipe.saved.model.centers.length, 'centre') }}.
    </p>
    <button @click="setRecipe({ ...recipe, saved: null })">Fit this data instead</button>
  </section>
  <section v-else class="stack form">
    <h2>Clustering</h2>
    <SettingNumber label="Clusters" setting="clusters" />
    <SettingNumber label="Fuzziness" setting="fuzziness" />
    <slot />
    <SelectField
      label="Look for"
      :model-value="settings.method"
      :options="METHOD_LABELS"
      :barred="barredMethods"
      :hint="methodHint"
      @update:model-value="setSettings({ method: $event })"
    />
    <SettingNumber v-if="settings.method === 'noise'" label="Outliers past" setting="noiseDistance" />
    <SelectField
      label="Distance"
      :model-value="settings.distance"
      :options="DISTANCE_LABELS"
      :barred="barredDistances"
      :hint="barredDistances.length ? conflict({ distance: barredDistances[0] }) : null"
      @update:model-value="setSettings({ distance: $event })"
    />
    <p v-if="settings.centers" class="row">
      <span class="grow muted">Starting from {{ counted(settings.centers.length, 'given centre') }}</span>
      <button class="link" @click="setSettings({ centers: null })">Forget</button>
    </p>
    <details>
      <summary>Advanced</summary>
      <div class="stack form">
        <slot name="advanced" />
        <template v-if="!settings.centers">
          <SelectField
            label="Start"
            :model-value="settings.init"
            :options="START_LABELS"
            @update:model-value="setSettings({ init: $event })"
          />
          <SettingNumber v-if="settings.init === 'kmeans++'" label="Candidates" setting="candidates" />
          <SettingNumber label="Restarts" setting="restarts" />
          <SettingNumber label="Seed" setting="seed" />
        </template>
        <SelectField
          label="Stop when"
          :model-value="settings.stop"
          :options="STOP_LABELS"
          @update:model-value="setSettings({ stop: $event })"
        />
        <SettingNumber label="Tolerance" setting="tolerance" />
        <SettingNumber label="Iteration limit" setting="maxIterations" />
        <button @click="session.applyModel">Apply a saved model…</button>
      </div>
    </details>
  </section>
</template>

<style scoped>
.form {
  gap: 6px;
}
</style>
