<script setup lang="ts">
defineProps<{ title: string; text: string }>();
</script>

<template>
  <div class="empty stack">
    <h3>{{ title }}</h3>
    <p class="muted">{{ text }}</p>
    <slot />
  </div>
</template>

<style scoped>
.empty {
  flex: 1;
  align-items: center;
  justify-content: center;
  gap: 6px;
  padding: 28px 16px;
  text-align: center;
}
p {
  max-width: 46ch;
}
</style>
