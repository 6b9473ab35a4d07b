<script setup lang="ts">
// Draws bitmaps of parts of the image, each over the one before, where the viewport puts them.
import { computed, useTemplateRef, watchPostEffect } from 'vue';
import type { Bitmap, ImageOverview } from '@shared/images/views';
import { oncePer } from '@core/once-per';
import { canvasOf } from '../ui/canvas-of';
import { useTheme } from '../ui/use-theme';
import type { Placement } from './use-viewport';

const props = defineProps<{
  bitmaps: Bitmap[];
  image: ImageOverview;
  placement: Placement;
  size: { width: number; height: number };
}>();

const CHECK = 8;

const canvas = useTemplateRef<HTMLCanvasElement>('canvas');
const theme = useTheme();
const sheetOf = oncePer(({ rgba, width, height }: Bitmap) => canvasOf(new ImageData(rgba, width, height)));

/** The chequered ground that shows through transparent pixels. */
const checks = computed(() => {
  const tile = new OffscreenCanvas(2 * CHECK, 2 * CHECK);
  const pen = tile.getContext('2d');
  [0, 1, 2, 3].forEach((at) => {
    if (pen) pen.fillStyle = at % 3 ? theme.value.surface : theme.value.grid;
    pen?.fillRect((at % 2) * CHECK, (at >> 1) * CHECK, CHECK, CHECK);
  });
  return tile;
});

watchPostEffect(() => {
  const pen = canvas.value?.getContext('2d');
  if (!pen) return;
  const { x, y, scale } = props.placement;
  const toScreen = (value: number): number => Math.round(value * devicePixelRatio);
  const rectangle = (left: number, top: number, width: number, height: number): [number, number, number, number] => {
    const [fromX, fromY] = [toScreen(x + left * scale), toScreen(y + top * scale)];
    return [fromX, fromY, toScreen(x + (left + width) * scale) - fromX, toScreen(y + (top + height) * scale) - fromY];
  };
  Object.assign(pen.canvas, { width: toScreen(props.size.width), height: toScreen(props.size.height) });
  pen.rect(...rectangle(0, 0, props.image.width, props.image.height));
  pen.clip();
  pen.fillStyle = pen.createPattern(checks.value, 'repeat') ?? theme.value.surface;
  for (const bitmap of props.bitmaps) {
    const { left, top, step, width, height } = bitmap;
    const place = rectangle(left, top, width * step, height * step);
    pen.imageSmoothingEnabled = scale * Math.max(1, step) < 2 || step > 1;
    pen.fillRect(...place);
    pen.drawImage(sheetOf(bitmap), ...place);
  }
});
</script>

<template>
  <canvas ref="canvas" class="layer" aria-hidden="true" />
</template>
