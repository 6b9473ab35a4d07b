<script setup lang="ts">
import { computed } from 'vue';
import { histogramChart } from '@shared/images/histogram-chart';
import type { ImageResult } from '@shared/images/result';
import { bridge } from '../bridge';
import ChartCard from '../ui/ChartCard.vue';
import QueryStatus from '../ui/QueryStatus.vue';
import { useQuery } from '../ui/use-query';
import { useTheme } from '../ui/use-theme';

const props = defineProps<{ result: ImageResult }>();

const theme = useTheme();
const { answer, state } = useQuery(() => [props.result], bridge.histogram);
const chart = computed(() => answer.value && histogramChart(answer.value.args[0], answer.value.value, theme.value));
</script>

<template>
  <QueryStatus :state="state" />
  <ChartCard v-if="chart" :chart="chart" class="grow" />
</template>
