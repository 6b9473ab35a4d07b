<script setup lang="ts">
import { computed, nextTick, ref, useTemplateRef } from 'vue';

const props = defineProps<{ levels: string[]; present: string[] }>();
const emit = defineEmits<{ change: [levels: string[]] }>();

const list = useTemplateRef<HTMLElement>('list');
const offScale = computed(() =>
  props.present.filter((own) => !props.levels.some((level) => level.toLowerCase() === own.toLowerCase())),
);
const dragged = ref(-1);

function move(from: number, to: number): void {
  if (from >= 0 && to >= 0 && to < props.levels.length)
    emit('change', props.levels.toSpliced(from, 1).toSpliced(to, 0, props.levels[from]));
}

/** A line that moves in the page loses the focus. */
async function step(from: number, by: number, { currentTarget }: Event): Promise<void> {
  move(from, from + by);
  await nextTick();
  (currentTarget as HTMLElement).focus();
}

async function remove(at: number): Promise<void> {
  emit('change', props.levels.toSpliced(at, 1));
  await nextTick();
  list.value?.querySelector('button')?.focus();
}
</script>

<template>
  <div class="field" role="group" aria-label="Levels from low to high">
    <span class="heading">Low to high</span>
    <div class="stack tight">
      <ol ref="list" class="plain">
        <li
          v-for="(level, i) in levels"
          :key="level"
          class="row tight"
          draggable="true"
          @dragstart="dragged = i"
          @dragover.prevent
          @drop.stop.prevent="move(dragged, i)"
        >
          <span class="muted place">{{ i + 1 }}</span>
          <span class="grow clipped" :title="level">{{ level }}</span>
          <button type="button" class="quiet" :aria-label="`Move ${level} up`" @click="step(i, -1, $event)">↑</button>
          <button type="button" class="quiet" :aria-label="`Move ${level} down`" @click="step(i, 1, $event)">↓</button>
          <button
            type="button"
            class="quiet"
            :aria-label="`Read ${level} as missing`"
            title="Read as missing"
            @click="remove(i)"
          >
            ×
          </button>
        </li>
      </ol>
      <div v-for="level in offScale" :key="level" class="row small muted">
        <span class="grow clipped">“{{ level }}” is read as missing.</span>
        <button
          type="button"
          class="link"
          :aria-label="`Put it on the scale: ${level}`"
          @click="emit('change', [...levels, level])"
        >
          Put it on the scale
        </button>
      </div>
    </div>
  </div>
</template>

<style scoped>
.heading {
  align-self: start;
  padding-top: 4px;
}
ol {
  max-height: 300px;
  overflow: auto;
  border: 1px solid var(--line);
  border-radius: 6px;
}
li {
  padding-left: 8px;
  cursor: grab;
}
li + li {
  border-top: 1px solid var(--line);
}
.place {
  width: 18px;
}
li button {
  min-width: 26px;
  padding: 0;
}
</style>
