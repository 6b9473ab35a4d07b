<script setup lang="ts">
// A small box beside the pointer, which keeps inside its frame.
defineProps<{ x: number; y: number }>();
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
    <slot />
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
