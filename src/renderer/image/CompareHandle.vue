<script setup lang="ts">
// The line between before and after, as a percentage from the left.
import { useTemplateRef } from 'vue';

defineProps<{ after: string }>();
const split = defineModel<number>({ required: true });

const KEYS: Partial<Record<string, number>> = {
  ArrowLeft: -2,
  ArrowDown: -2,
  ArrowRight: 2,
  ArrowUp: 2,
  PageDown: -20,
  PageUp: 20,
  Home: -100,
  End: 100,
};

const track = useTemplateRef<HTMLElement>('track');
const moveTo = (share: number): number => (split.value = Math.min(100, Math.max(0, share)));

function onDrag({ target, pointerId, clientX }: PointerEvent): void {
  const box = track.value?.getBoundingClientRect();
  if (box && (target as Element).hasPointerCapture(pointerId)) moveTo((100 * (clientX - box.left)) / box.width);
}

function onKey(event: KeyboardEvent): void {
  const step = KEYS[event.key];
  if (!step) return;
  event.preventDefault();
  moveTo(split.value + step);
}
</script>

<template>
  <div ref="track" class="track">
    <span v-if="split > 8" class="tag before small">Before</span>
    <span v-if="split < 92" class="tag after small">{{ after }}</span>
    <div
      class="handle"
      role="slider"
      tabindex="0"
      aria-label="Before and after"
      :aria-valuenow="Math.round(split)"
      :style="{ left: `${split}%` }"
      @pointerdown="($event.target as Element).setPointerCapture($event.pointerId)"
      @pointermove="onDrag"
      @keydown="onKey"
    />
  </div>
</template>

<style scoped>
.track {
  position: absolute;
  inset: 0;
  pointer-events: none;
}
.tag {
  position: absolute;
  top: 8px;
  padding: 1px 8px;
  border-radius: 10px;
  background: #1d2430;
  color: #fff;
}
.before {
  left: 8px;
}
.after {
  right: 8px;
}
.handle {
  position: absolute;
  inset-block: 0;
  width: 24px;
  translate: -50%;
  outline: none;
  background: linear-gradient(
    90deg,
    transparent 10px,
    #0005 10px 11px,
    #fff 11px 13px,
    #0005 13px 14px,
    transparent 14px
  );
  cursor: ew-resize;
  pointer-events: auto;
  touch-action: none;
}
.handle::after {
  content: '↔';
  position: absolute;
  top: calc(50% - 12px);
  width: 24px;
  border-radius: 50%;
  background: #fff;
  color: #1d2430;
  box-shadow: 0 0 4px #000a;
  line-height: 24px;
  text-align: center;
}
.handle:focus-visible::after {
  outline: 3px solid var(--accent);
}
</style>
