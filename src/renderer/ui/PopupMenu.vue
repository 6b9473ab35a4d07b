<script setup lang="ts">
import { useId, useTemplateRef } from 'vue';

export interface MenuEntry {
  label: string;
  hint?: string;
  act: () => unknown;
}

defineProps<{ label: string; entries: MenuEntry[]; buttonClass?: string; isDisabled?: boolean }>();

const id = useId();
const popup = useTemplateRef<HTMLElement>('popup');

function step(by: number): void {
  const buttons = [...(popup.value?.querySelectorAll('button') ?? [])];
  buttons.at((buttons.findIndex((button) => button === document.activeElement) + by) % buttons.length)?.focus();
}

function choose(entry: MenuEntry): void {
  popup.value?.hidePopover();
  entry.act();
}
</script>

<template>
  <button :popovertarget="id" :class="buttonClass" :aria-label="label" :disabled="isDisabled" aria-haspopup="menu">
    <slot>{{ label }} ▾</slot>
  </button>
  <div
    :id="id"
    ref="popup"
    popover
    role="menu"
    :aria-label="label"
    @keydown.down.prevent="step(1)"
    @keydown.up.prevent="step(-1)"
  >
    <button
      v-for="(entry, i) in entries"
      :key="entry.label"
      class="quiet"
      role="menuitem"
      :autofocus="i === 0"
      @click="choose(entry)"
    >
      {{ entry.label }}
      <span v-if="entry.hint" class="muted small">{{ entry.hint }}</span>
    </button>
  </div>
</template>

<style scoped>
[popover] {
  inset: auto;
  position-area: bottom span-left;
  position-try-fallbacks: flip-block;
  max-height: 85vh;
  margin: 4px 0;
  padding: 4px;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--surface);
  color: inherit;
  box-shadow: var(--shadow);
}
[role='menuitem'] {
  display: grid;
  width: 100%;
  padding: 5px 10px;
  text-align: left;
  white-space: nowrap;
}
</style>
