<script setup lang="ts">
// A scroller as long as a whole list, in which the rows in view stand still.
import { syncRefs } from '@vueuse/core';
import { useTemplateRef } from 'vue';
import type { useVirtualRows } from './use-virtual-rows';

const props = defineProps<{ list: ReturnType<typeof useVirtualRows>; width?: number }>();

const { scroller, height, travel, onScroll, onWheel } = props.list;
syncRefs(useTemplateRef('element'), scroller);
</script>

<template>
  <div ref="element" class="scroller" tabindex="0" role="group" @scroll.passive="onScroll" @wheel="onWheel">
    <div :style="{ height: `${height + travel}px`, width: width && `${width}px` }">
      <div class="view" :style="{ height: `${height}px` }"><slot /></div>
    </div>
  </div>
</template>

<style scoped>
.scroller {
  flex: 1;
  overflow: auto;
  contain: size;
}
.view {
  position: sticky;
  top: 0;
  overflow-y: clip;
}
</style>
