<script setup lang="ts">
// A row's or a pixel's highest memberships, beside the pointer.
import { computed } from 'vue';
import { percent } from '@shared/wording/format';
import type { Result } from '@shared/result';
import GroupBadge from './GroupBadge.vue';

const props = defineProps<{ result: Result; memberships: number[]; x: number; y: number }>();

const highest = computed(() =>
  props.memberships
    .map((share, group) => ({ share, group }))
    .sort((a, b) => b.share - a.share)
    .slice(0, 4),
);
</script>

<template>
  <div
    class="tip small"
    role="status"
    :style="{
      left: `min(${x + 16}px, 100% - 200px)`,
      top: `${y}px`,
      translate: y > 130 ? '0 calc(-100% - 12px)' : '0 16px',
    }"
  >
    <b class="row clipped"><slot /></b>
    <div v-for="{ share, group } in highest" :key="group" class="row">
      <GroupBadge :result="result" :group="group" has-name class="grow" />{{ percent(share, 1) }}
    </div>
  </div>
</template>

<style scoped>
.tip {
  position: absolute;
  z-index: 3;
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 2px;
  width: 196px;
  padding: 6px 9px;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--surface);
  box-shadow: var(--shadow);
  pointer-events: none;
}
</style>
