<script setup lang="ts">
import type { ChartConfiguration } from 'chart.js';
import { onWatcherCleanup, useTemplateRef, watch } from 'vue';
import { backdrop } from '@shared/charts/chart';
import { Chart } from '@shared/charts/library';
import { useTheme } from './use-theme';
import { inTurn } from './in-turn';

const props = defineProps<{ config: ChartConfiguration; label: string }>();
const emit = defineEmits<{ drawn: [chart: Chart] }>();

const canvas = useTemplateRef<HTMLCanvasElement>('canvas');
const theme = useTheme();

watch([canvas, () => props.config], ([element, config]) => {
  if (!element) return;
  const forget = inTurn(() => {
    Chart.getChart(element)?.destroy();
    emit('drawn', new Chart(element, { ...config, plugins: [backdrop(theme.value), ...(config.plugins ?? [])] }));
  });
  onWatcherCleanup(forget);
});
watch(canvas, (element) => onWatcherCleanup(() => element && Chart.getChart(element)?.destroy()));
</script>

<template>
  <div class="frame">
    <div class="fill"><canvas ref="canvas" role="img" :aria-label="label" /></div>
    <slot />
  </div>
</template>

<style scoped>
.frame {
  position: relative;
  flex: 1;
  min-width: 0;
  min-height: var(--chart-height, 220px);
}
.fill {
  position: absolute;
  inset: 0;
  overflow: hidden;
}
</style>
