<script setup lang="ts">
defineProps<{ shares: number[]; colors: string[]; label: string }>();
</script>

<template>
  <span class="bar" role="img" :aria-label="label" :title="label">
    <template v-for="(share, j) in shares" :key="j">
      <span v-if="share > 0.002" :style="{ width: `${100 * share}%`, background: colors[j] }" />
    </template>
  </span>
</template>

<style scoped>
.bar {
  display: flex;
  gap: 1px;
  min-width: 60px;
  height: 10px;
  border-radius: 3px;
  overflow: hidden;
  background: var(--line);
}
</style>
