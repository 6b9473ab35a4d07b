<script setup lang="ts">
import { computed, ref, shallowRef, watch } from 'vue';
import { count, counted } from '@shared/wording/format';
import { SCALE_LABELS } from '@shared/wording/labels';
import type { TableRecipe } from '@shared/recipe';
import type { TableOverview } from '@shared/tables/views';
import { useShell } from '../app/shell';
import { bridge } from '../bridge';
import SettingsForm from '../settings/SettingsForm.vue';
import SelectField from '../ui/SelectField.vue';
import BenchFrame from '../work/BenchFrame.vue';
import { isSame } from '../work/runs';
import { useSession } from '../work/session';
import ClusterCards from './ClusterCards.vue';
import ColumnList from '../columns/ColumnList.vue';
import { provideExploration } from './exploration';
import PairMatrix from './PairMatrix.vue';
import ProfilesView from './ProfilesView.vue';
import ReadingDialog from '../columns/ReadingDialog.vue';
import RowTable from './RowTable.vue';
import ScatterPanel from './ScatterPanel.vue';

const props = defineProps<{ name: string; recipe: TableRecipe; opened: TableOverview }>();

const shell = useShell();
const { shown, isCurrent, setSettings } = useSession();
provideExploration(shown);
const tab = ref('Overview');
const isReading = ref(false);

const overview = shallowRef(props.opened);
watch(
  () => props.recipe.reading,
  async (reading, before) => {
    const read = isSame(reading, before) ? null : await shell.attempt(bridge.reread(reading));
    if (read && isSame(reading, props.recipe.reading)) overview.value = read;
  },
);

const extent = computed(() => {
  const { read, used } = shown.value?.rows ?? { read: overview.value.rows, used: overview.value.rows };
  return `${used < read ? `${count(used)} of ` : ''}${counted(read, 'row')}, ${counted(shown.value?.columns.length ?? props.recipe.roles.features.length, 'column')}`;
});
const scales = computed(() => {
  const resolved =
    isCurrent.value && shown.value && props.recipe.settings.scale === 'auto'
      ? ` (${SCALE_LABELS[shown.value.settings.scale].replace(/ \(.*/, '').toLowerCase()})`
      : '';
  return { auto: `Auto${resolved}`, ...SCALE_LABELS };
});

async function chooseCenters(): Promise<void> {
  const centers = await shell.attempt(
    bridge.chooseCenters(props.recipe.roles.features.map((k) => overview.value.columns[k].name)),
  );
  if (centers) setSettings({ centers });
}
</script>

<template>
  <BenchFrame
    v-model:tab="tab"
    :name="name"
    :extent="extent"
    :tabs="['Overview', 'Profiles', 'Pairs', 'Memberships']"
    :exports="[
      ['xlsx', 'Workbook…', 'Memberships, centres, quality and settings'],
      ['csv', 'CSV…', 'Every row with its memberships'],
    ]"
  >
    <template #settings>
      <SettingsForm>
        <SelectField
          label="Scaling"
          :model-value="recipe.settings.scale"
          :options="scales"
          @update:model-value="setSettings({ scale: $event })"
        />
        <template #advanced>
          <SelectField
            label="Missing cells"
            :model-value="recipe.settings.method === 'gk' ? 'drop' : recipe.settings.missing"
            :options="{ partial: 'Keep the row', drop: 'Drop the row' }"
            :barred="recipe.settings.method === 'gk' ? ['partial'] : []"
            :hint="recipe.settings.method === 'gk' ? 'Gustafson-Kessel needs complete rows.' : null"
            @update:model-value="setSettings({ missing: $event })"
          />
          <button @click="chooseCenters">Start from centres in a file…</button>
        </template>
      </SettingsForm>
      <ColumnList :recipe="recipe" :overview="overview" @reading="isReading = true" />
    </template>
    <template #mend><button @click="isReading = true">Set the decimal mark…</button></template>
    <template #view="{ result }">
      <template v-if="tab === 'Overview'">
        <div class="top">
          <ScatterPanel :result="result" />
          <ClusterCards :result="result" />
        </div>
        <RowTable :result="result" :overview="overview" class="rows" />
      </template>
      <ProfilesView v-else-if="tab === 'Profiles'" :result="result" />
      <PairMatrix v-else-if="tab === 'Pairs'" :result="result" @open="tab = 'Overview'" />
      <RowTable v-else :result="result" :overview="overview" class="rows" />
    </template>
  </BenchFrame>
  <ReadingDialog v-if="isReading" :recipe="recipe" :overview="overview" @close="isReading = false" />
</template>

<style scoped>
.top {
  flex: 5 0 380px;
  display: grid;
  grid-template-columns: minmax(0, 1fr) clamp(250px, 33%, 380px);
  grid-template-rows: minmax(0, 1fr);
  gap: 10px;
  min-height: 380px;
}
.rows {
  flex: 2 0 220px;
}
@container (width < 620px) {
  .top {
    flex: none;
    grid-template-columns: minmax(0, 1fr);
    grid-template-rows: 400px 300px;
  }
}
</style>
