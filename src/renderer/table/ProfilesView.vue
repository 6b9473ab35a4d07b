<script setup lang="ts">
import { computed, ref } from 'vue';
import { DISTRIBUTION_CAPTION, distributionChart, profileChart, tellingColumns } from '@shared/charts/profiles';
import type { TableResult } from '@shared/tables/result';
import { tabular } from '@shared/wording/format';
import { bridge } from '../bridge';
import { useTheme } from '../ui/use-theme';
import ChartCard from '../ui/ChartCard.vue';
import DataTable from '../ui/DataTable.vue';
import QueryStatus from '../ui/QueryStatus.vue';
import { useQuery } from '../ui/use-query';

const props = defineProps<{ result: TableResult }>();

const PAGE = 12;
const MAX_CENTER_CELLS = 3000;

const theme = useTheme();
const most = ref(PAGE);
const { answer, state } = useQuery(() => [props.result], bridge.profiles);

const views = computed(() => {
  if (!answer.value) return null;
  const {
    args: [result],
    value: profiles,
  } = answer.value;
  const { centers } = result.model;
  const telling = tellingColumns(profiles);
  const listed = telling.slice(0, Math.ceil(MAX_CENTER_CELLS / centers.length)).sort((a, b) => a - b);
  return {
    isSampled: profiles.isSampled,
    unlisted: telling.length - listed.length,
    profile: profileChart(result, profiles, theme.value),
    distributions: telling.slice(0, most.value).map((k) => distributionChart(result, profiles.columns[k], theme.value)),
    centers: {
      head: ['Column', ...result.names.slice(0, centers.length), 'Overall mean'],
      rows: listed.map((k) => [
        result.columns[k],
        ...centers.map((center) => tabular(center[k])),
        tabular(profiles.columns[k].mean),
      ]),
    },
  };
});
</script>

<template>
  <QueryStatus :state="state" />
  <template v-if="views">
    <div class="panels">
      <ChartCard :chart="views.profile" class="profile" />
      <section class="panel stack tight centers">
        <h3>Centres, in the original units</h3>
        <DataTable :table="views.centers" label="Centres" />
        <p v-if="views.unlisted" class="muted small">
          {{ views.unlisted }} less telling columns are only in the workbook.
        </p>
      </section>
    </div>
    <p class="muted">
      Each column by cluster, the most telling first. {{ DISTRIBUTION_CAPTION }}
      {{ views.isSampled ? 'Drawn from a sample.' : '' }}
    </p>
    <div class="boxes" :style="{ '--chart-height': `${Math.min(600, 36 + 26 * result.names.length)}px` }">
      <ChartCard v-for="chart in views.distributions" :key="chart.title" :chart="chart" />
    </div>
    <button v-if="result.columns.length > most" @click="most += PAGE">
      Show more columns ({{ result.columns.length - most }} left)
    </button>
  </template>
</template>

<style scoped>
.profile {
  --chart-height: 320px;
}
.centers {
  max-height: 420px;
}
.boxes {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(100%, 340px), 1fr));
  gap: 10px;
}
</style>
