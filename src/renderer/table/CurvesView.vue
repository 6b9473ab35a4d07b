<script setup lang="ts">
import { computed, ref } from 'vue';
import { curveCharts, curvesCaption } from '@shared/charts/curves';
import type { TableResult } from '@shared/tables/result';
import { bridge } from '../bridge';
import { useTheme } from '../ui/use-theme';
import ChartCard from '../ui/ChartCard.vue';
import QueryStatus from '../ui/QueryStatus.vue';
import { useQuery } from '../ui/use-query';
import { useExploration } from './exploration';

const props = defineProps<{ result: TableResult }>();

const PAGE = 24;

const theme = useTheme();
const most = ref(PAGE);
const { curveAxis } = useExploration();
const { answer, state } = useQuery(() => [props.result], bridge.curves);
const charts = computed(() =>
  curveAxis.value && answer.value?.args[0].id === props.result.id
    ? curveCharts(props.result, curveAxis.value, answer.value.value, theme.value)
    : [],
);
</script>

<template>
  <QueryStatus :state="state" />
  <p v-if="answer" class="muted">{{ curvesCaption(answer.value) }}</p>
  <div class="small-charts">
    <ChartCard v-for="(chart, j) in charts.slice(0, most)" :key="j" :chart="chart" />
  </div>
  <button v-if="charts.length > most" @click="most += PAGE">
    Show more clusters ({{ charts.length - most }} left)
  </button>
</template>

<style scoped>
.small-charts {
  --chart-height: 190px;
}
</style>
