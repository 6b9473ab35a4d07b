<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import { ofKind } from '@shared/of-kind';
import { having } from '@shared/tables/columns';
import type { TableOverview } from '@shared/tables/overview';
import type { TableRecipe } from '@shared/tables/recipe';
import { partOf, USUAL_TERMS } from '@shared/wording/terms';
import { tableHeadline } from '@shared/wording/headline';
import { useShell } from '../app/shell';
import { bridge } from '../bridge';
import DataPlace from '../data/DataPlace.vue';
import StepDialog from '../steps/StepDialog.vue';
import StepList from '../steps/StepList.vue';
import { provideStepping } from '../steps/stepping';
import { useOverviews } from '../steps/use-overviews';
import RulesView from '../rules/RulesView.vue';
import { provideSteering } from '../steering/steering';
import TeachView from '../steering/TeachView.vue';
import BenchFrame from '../work/BenchFrame.vue';
import { useSession } from '../work/session';
import ClusterCards from './ClusterCards.vue';
import CurvesView from './CurvesView.vue';
import { provideExploration } from './exploration';
import PairMatrix from './PairMatrix.vue';
import ProfilesView from './ProfilesView.vue';
import ReadingDialog from '../columns/ReadingDialog.vue';
import RowTable from './RowTable.vue';
import ScatterPanel from './ScatterPanel.vue';
import WithRowPanel from './WithRowPanel.vue';

const props = defineProps<{ name: string; recipe: TableRecipe; opened: TableOverview }>();

const shell = useShell();
const { shown, work, setSettings } = useSession();
const result = computed(() => shown.value && ofKind('table', shown.value));
const { curveAxis, profiles, terms, selectedRow } = provideExploration(
  result,
  computed(() => work.value.report.rowWord),
);
provideSteering();
const tab = ref('Map');
const hasCurves = ref(false);
// Only a profile that has come can tell, so the tab stays through a refit.
watch([profiles, curveAxis], ([known, axis]) => {
  if (known) hasCurves.value = axis !== null;
  if (!hasCurves.value && tab.value === 'Curves') tab.value = 'Map';
});
const tabs = computed(() => [
  'Map',
  ...(hasCurves.value ? ['Curves'] : []),
  'Profiles',
  'Pairs',
  'Rows',
  'Teach',
  'Rules',
]);
watch(selectedRow, (row) => row === null || ['Rows', 'Teach'].includes(tab.value) || (tab.value = 'Map'));
const isReading = ref(false);

const follow = useOverviews({ recipe: props.recipe, overview: props.opened });
const [prepared, fitted] = [follow(() => props.recipe), follow(() => result.value?.recipe ?? props.recipe)];
const overview = computed(() => prepared.value.overview);
/** The columns of the result that is shown, whose steps may be earlier ones. */
const fittedOverview = computed(() => (fitted.value.recipe === result.value?.recipe ? fitted.value.overview : null));
const { editing } = provideStepping();

const features = computed(() => having(props.recipe.columns, 'feature'));
const extent = computed(() => {
  const { read, used } = shown.value?.rows ?? { read: overview.value.rows, used: overview.value.rows };
  const { columns } = result.value?.recipe ?? props.recipe;
  const clustered = partOf(having(columns, 'feature').length, columns.length, { one: 'column', many: 'columns' });
  return `${partOf(used, read, USUAL_TERMS.row)}, ${clustered}`;
});

async function chooseCenters(): Promise<void> {
  const centers = await shell.attempt(
    bridge.chooseCenters(features.value.map(({ place }) => overview.value.columns[place].name)),
  );
  if (centers) setSettings({ centers });
}
</script>

<template>
  <BenchFrame
    v-model:tab="tab"
    :name="name"
    :extent="extent"
    :tabs="tabs"
    :headline="result ? tableHeadline(result, profiles, terms) : undefined"
  >
    <template #data
      ><DataPlace v-bind="prepared" @reading="isReading = true"
        ><template #steps><StepList :recipe="recipe" /></template></DataPlace
    ></template>
    <template #cards><ClusterCards v-if="result" :result="result" /></template>
    <template #advanced><button @click="chooseCenters">Start from centres in a file…</button></template>
    <template #mend><button @click="isReading = true">Set the decimal mark…</button></template>
    <template v-if="result" #view>
      <CurvesView v-if="tab === 'Curves'" :result="result" />
      <RulesView v-else-if="tab === 'Rules'" :result="result" />
      <ProfilesView v-else-if="tab === 'Profiles'" :result="result" />
      <PairMatrix v-else-if="tab === 'Pairs'" :result="result" @open="tab = 'Map'" />
      <WithRowPanel v-else :result="result">
        <ScatterPanel v-if="tab === 'Map'" :result="result" @list="tab = 'Rows'" />
        <TeachView v-else-if="tab === 'Teach' && fittedOverview" :result="result" :overview="fittedOverview" />
        <RowTable v-else-if="fittedOverview" :result="result" :overview="fittedOverview" />
      </WithRowPanel>
    </template>
  </BenchFrame>
  <ReadingDialog v-if="isReading" :recipe="recipe" :overview="overview" @close="isReading = false" />
  <StepDialog v-if="editing" :recipe="recipe" :editing="editing" @close="editing = null" />
</template>
