<script setup lang="ts">
import { groupColor } from '@shared/colors';
import type { ImageResult } from '@shared/images/result';
import { counted, figure, percent } from '@shared/wording/format';
import { sharesOf } from '@shared/result';
import GroupHeading from '../result/GroupHeading.vue';
import ShareBar from '../ui/ShareBar.vue';

const props = defineProps<{ result: ImageResult; isolated: number | null }>();
defineEmits<{ isolate: [group: number] }>();

const swatchOf = (group: number) => props.result.palette.at(group);
const colorOf = (group: number): string => swatchOf(group)?.hex ?? groupColor(group, 0);

function valuesOf(group: number): string {
  const swatch = swatchOf(group);
  if (!swatch) return 'Far from every centre';
  return `${swatch.hex} · ${swatch.levels.length === 1 ? `level ${figure(swatch.levels[0])}` : `Lab ${swatch.lab.map((value) => Math.round(value) + 0).join(', ')}`}`;
}
</script>

<template>
  <section class="palette" aria-label="Palette">
    <article v-for="(share, j) in sharesOf(result)" :key="j" class="panel" :class="{ chosen: isolated === j }">
      <span class="swatch" :style="{ background: colorOf(j) }" />
      <GroupHeading :result="result" :group="j" :is-alone="isolated === j" @isolate="$emit('isolate', j)" />
      <p class="small">
        <b>{{ percent(share, 2) }}</b> <span class="muted">{{ ` ${counted(result.sizes[j], 'pixel')}` }}</span>
      </p>
      <p class="muted small">{{ valuesOf(j) }}</p>
      <ShareBar :shares="[share]" :colors="['var(--muted)']" :label="percent(share, 2)" class="share" />
    </article>
  </section>
</template>

<style scoped>
.palette {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  align-content: start;
  gap: 6px;
  overflow: auto;
  contain: size;
}
.panel {
  display: grid;
  grid-template-columns: 38px minmax(0, 1fr);
  gap: 1px 10px;
  padding: 7px 9px;
}
.chosen {
  border-color: var(--accent);
}
.swatch {
  grid-row: span 4;
  border-radius: 5px;
  box-shadow: inset 0 0 0 1px #8885;
}
.panel .share {
  height: 4px;
  margin-top: 2px;
}
</style>
