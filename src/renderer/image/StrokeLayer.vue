<script setup lang="ts">
// The strokes on this page, and the brush's outline at the pointer.
import { computed, useTemplateRef, watchPostEffect } from 'vue';
import type { Stroke } from '@shared/images/teaching';
import { bridge } from '../bridge';
import { canvasOf } from '../ui/canvas-of';
import { useQuery } from '../ui/use-query';
import { useStudio } from './studio';
import { BRUSH_SIZES } from './use-brush';
import type { Placement } from './use-viewport';

const props = defineProps<{
  placement: Placement;
  size: { width: number; height: number };
  pointer: { x: number; y: number } | null;
}>();

/** In the frame's pixels. A thinner stroke could not be seen. */
const MIN_WIDTH = 2;

const { recipe, brush } = useStudio();
const canvas = useTemplateRef<HTMLCanvasElement>('canvas');
const colors = computed(() => brush.classes.value.map(({ color }) => color));
const file = useQuery(() => {
  const image = brush.sheet.value?.image;
  return image ? [recipe.value, image, colors.value] : null;
}, bridge.strokeImage);
const underlay = computed(() => {
  const bitmap = file.answer.value?.value;
  return bitmap && { step: bitmap.step, drawn: canvasOf(new ImageData(bitmap.rgba, bitmap.width, bitmap.height)) };
});
const width = computed(() => `${Math.max(MIN_WIDTH, BRUSH_SIZES[brush.size.value] * props.placement.scale)}px`);

function draw(pen: CanvasRenderingContext2D, { label, radius, points }: Stroke): void {
  pen.globalCompositeOperation = label === 0 ? 'destination-out' : 'source-over';
  pen.strokeStyle = colors.value[Math.max(0, label - 1)];
  pen.lineWidth = Math.max(2 * radius, MIN_WIDTH / props.placement.scale);
  pen.beginPath();
  // A line of no length would not be drawn.
  pen.moveTo(points[0][0] + 0.01, points[0][1]);
  for (const point of points) pen.lineTo(...point);
  pen.stroke();
}

watchPostEffect(() => {
  const pen = canvas.value?.getContext('2d');
  if (!pen) return;
  const [{ x, y, scale }, dots] = [props.placement, devicePixelRatio];
  Object.assign(pen.canvas, {
    width: Math.round(dots * props.size.width),
    height: Math.round(dots * props.size.height),
  });
  pen.setTransform(dots * scale, 0, 0, dots * scale, dots * x, dots * y);
  Object.assign(pen, { lineCap: 'round', lineJoin: 'round', imageSmoothingEnabled: false });
  if (underlay.value) {
    const { drawn, step } = underlay.value;
    pen.drawImage(drawn, 0, 0, step * drawn.width, step * drawn.height);
  }
  for (const stroke of [...(brush.sheet.value?.strokes ?? []), brush.wet.value]) if (stroke) draw(pen, stroke);
});
</script>

<template>
  <canvas ref="canvas" class="layer" aria-hidden="true" data-layer="strokes" />
  <span v-if="pointer" class="tip" :style="{ left: `${pointer.x}px`, top: `${pointer.y}px`, width, height: width }" />
</template>

<style scoped>
canvas {
  /* A stroke lies on the tint of its own colour. */
  filter: drop-shadow(0 0 1px #fff) drop-shadow(0 0 0.5px #fff);
}
.tip {
  position: absolute;
  border-radius: 50%;
  box-shadow:
    0 0 0 1px #fff,
    0 0 0 2px #000a;
  translate: -50% -50%;
  pointer-events: none;
}
</style>
