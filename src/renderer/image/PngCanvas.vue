<script setup lang="ts">
// The page's policy lets no image element show bytes, so they are drawn.
import { useTemplateRef, watchPostEffect } from 'vue';

const props = defineProps<{ png: Uint8Array }>();

const canvas = useTemplateRef<HTMLCanvasElement>('canvas');

watchPostEffect(() => {
  const target = canvas.value;
  void createImageBitmap(new Blob([props.png.slice()])).then((bitmap) => {
    if (target) Object.assign(target, { width: bitmap.width, height: bitmap.height });
    target?.getContext('2d')?.drawImage(bitmap, 0, 0);
    bitmap.close();
  });
});
</script>

<template>
  <canvas ref="canvas" aria-hidden="true" />
</template>
