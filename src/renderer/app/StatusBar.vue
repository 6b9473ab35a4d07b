<script setup lang="ts">
import { bridge } from '../bridge';
import { useShell } from './shell';

const { activity, progress, news } = useShell();
</script>

<template>
  <footer class="row">
    <span role="status" class="clipped">{{ activity ? `${activity}…` : news || 'Ready' }}</span>
    <template v-if="activity">
      <progress v-if="typeof progress?.fraction === 'number'" :value="progress.fraction" aria-label="Progress" />
      <progress v-else aria-label="Progress" />
      <button @click="bridge.cancel('all')">Cancel</button>
      <span class="clipped">{{ progress?.stage }}</span>
    </template>
  </footer>
</template>

<style scoped>
footer {
  flex: none;
  height: 32px;
  padding: 0 14px;
  border-top: 1px solid var(--line);
  background: var(--surface);
  color: var(--muted);
}
progress {
  flex: none;
  width: 150px;
}
button {
  min-height: 24px;
  padding-block: 0;
  color: var(--text);
}
</style>
