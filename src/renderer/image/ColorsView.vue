<script setup lang="ts">
import { computed } from 'vue';
import { colorChart } from '@shared/charts/scatter';
import type { ImageResult } from '@shared/images/result';
import { bridge } from '../bridge';
import { useTheme } from '../ui/use-theme';
import ChartCard from '../ui/ChartCard.vue';
import QueryStatus from '../ui/QueryStatus.vue';
import { useQuery } from '../ui/use-query';

const props = defineProps<{ result: ImageResult }>();

const theme = useTheme();
const { answer, state } = useQuery(() => [props.result], bridge.colorCloud);
const chart = computed(() => answer.value && colorChart(answer.value.args[0], answer.value.value, theme.value));
</script>

<template>
  <QueryStatus :state="state" />
  <ChartCard v-if="chart" :chart="chart" class="grow" />
</template>
