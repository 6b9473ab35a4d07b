<script setup lang="ts">
import type { QueryState } from './use-query';

defineProps<{ state: QueryState }>();
</script>

<template>
  <div v-if="state.failure.value" class="notice failure row" role="alert">
    <span class="grow">{{ state.failure.value }}</span>
    <button @click="state.retry()">Try again</button>
  </div>
  <div v-else-if="state.isBusy.value" class="busy" aria-hidden="true" data-busy />
</template>

<style scoped>
/* It shows late, so that a quick answer does not flicker. */
.busy {
  position: absolute;
  inset: 0;
  z-index: 2;
  display: grid;
  place-items: center;
  border-radius: inherit;
  background: color-mix(in srgb, var(--surface) 60%, transparent);
  pointer-events: none;
  animation: appear 0.2s 0.35s backwards;
}
.busy::after {
  content: '';
  width: 26px;
  height: 26px;
  border: 3px solid var(--line);
  border-top-color: var(--accent);
  border-radius: 50%;
  animation: turn 0.9s linear infinite;
}
@keyframes appear {
  from {
    opacity: 0;
  }
}
@keyframes turn {
  to {
    rotate: 1turn;
  }
}
</style>
