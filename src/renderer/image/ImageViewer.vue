<script setup lang="ts">
import { useElementSize } from '@vueuse/core';
import { computed, ref, shallowRef, toRef, useTemplateRef } from 'vue';
import type { ImageResult } from '@shared/images/result';
import { percent } from '@shared/wording/format';
import type { ImageOverview, PixelView, View } from '@shared/images/views';
import { bridge } from '../bridge';
import MembershipTip from '../ui/MembershipTip.vue';
import QueryStatus from '../ui/QueryStatus.vue';
import { useQuery } from '../ui/use-query';
import CompareHandle from './CompareHandle.vue';
import ImageLayer from './ImageLayer.vue';
import { useLayers } from './use-layers';
import { useViewport } from './use-viewport';

const props = defineProps<{ image: ImageOverview; result: ImageResult; view: View; isPicking: boolean }>();
const emit = defineEmits<{ pick: [pixel: PixelView] }>();

const KEY_STEP = 40;
const ARROWS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const frame = useTemplateRef<HTMLElement>('frame');
const { width: frameWidth, height: frameHeight } = useElementSize(frame);
const size = computed(() => ({ width: Math.round(frameWidth.value), height: Math.round(frameHeight.value) }));
const { placement, visibleTile, zoomTo, panBy, fit, pixelAt } = useViewport(props.image, size);
const { before, after, isDraft, state } = useLayers(
  props.image,
  toRef(props, 'result'),
  toRef(props, 'view'),
  visibleTile,
);
const split = ref(30);

const pointer = shallowRef<{ x: number; y: number; isKeyboard?: boolean } | null>(null);
const pixel = computed(() => pointer.value && pixelAt(pointer.value.x, pointer.value.y));
const probe = useQuery(() => pixel.value && [props.result, pixel.value.x, pixel.value.y], bridge.pixel);
let dragDistance = 0;

function onPointerDown({ pointerId }: PointerEvent): void {
  frame.value?.setPointerCapture(pointerId);
  dragDistance = 0;
}

function onPointerMove({ buttons, movementX, movementY, offsetX, offsetY }: PointerEvent): void {
  pointer.value = { x: offsetX, y: offsetY };
  if (!buttons) return;
  dragDistance += Math.hypot(movementX, movementY);
  panBy(movementX, movementY);
}

async function pick(): Promise<void> {
  const outcome = props.isPicking && pixel.value && (await bridge.pixel(props.result, pixel.value.x, pixel.value.y));
  if (outcome && outcome.status === 'done' && outcome.value) emit('pick', outcome.value);
}

/** The arrows move a cursor, which pushes the image along when it meets the frame's edge. */
function moveCursor([dx, dy]: [number, number], step: number): void {
  const { width, height } = size.value;
  const from = pointer.value ?? { x: width / 2, y: height / 2 };
  const [x, y] = [from.x + dx * step, from.y + dy * step];
  pointer.value = { x: Math.min(width - 1, Math.max(0, x)), y: Math.min(height - 1, Math.max(0, y)), isKeyboard: true };
  panBy(pointer.value.x - x, pointer.value.y - y);
}

function onKey(event: KeyboardEvent): void {
  const arrow = ARROWS[event.key];
  const factor = { '+': 1.5, '=': 1.5, '-': 1 / 1.5 }[event.key];
  if (event.ctrlKey || event.metaKey) return;
  if (arrow) moveCursor(arrow, event.shiftKey ? 2 : KEY_STEP);
  else if (factor) zoomTo(placement.value.scale * factor, pointer.value?.x, pointer.value?.y);
  else if (event.key === 'Enter') void pick();
  else return;
  event.preventDefault();
}
</script>

<template>
  <section class="panel stack viewer" aria-label="Picture">
    <div class="row wrap">
      <slot />
      <span class="row zoom">
        <button class="quiet" aria-label="Zoom out" @click="zoomTo(placement.scale / 1.5)">−</button>
        <span class="muted level">{{ percent(placement.scale || 0) }}</span>
        <button class="quiet" aria-label="Zoom in" @click="zoomTo(placement.scale * 1.5)">+</button>
        <button class="quiet" @click="fit">Fit</button>
        <button class="quiet" title="Real pixels" @click="zoomTo(1)">1:1</button>
      </span>
    </div>
    <div class="stage">
      <div
        ref="frame"
        class="frame"
        :class="{ picking: isPicking }"
        tabindex="0"
        role="application"
        aria-label="The image. Arrow keys move a cursor; plus and minus zoom."
        @pointerdown="onPointerDown"
        @pointermove="onPointerMove"
        @pointerleave="pointer = null"
        @blur="pointer = null"
        @click="dragDistance < 4 && pick()"
        @wheel.prevent="zoomTo(placement.scale * 1.0015 ** -$event.deltaY, $event.offsetX, $event.offsetY)"
        @keydown="onKey"
      >
        <template v-if="size.width">
          <ImageLayer :bitmaps="after" :image="image" :placement="placement" :size="size" data-layer="after" />
          <ImageLayer
            :bitmaps="before"
            :image="image"
            :placement="placement"
            :size="size"
            :style="{ clipPath: `inset(0 ${isPicking ? 0 : 100 - split}% 0 0)` }"
          />
        </template>
        <span v-if="pointer?.isKeyboard" class="cursor" :style="{ left: `${pointer.x}px`, top: `${pointer.y}px` }" />
      </div>
      <CompareHandle v-if="!isPicking" v-model="split" :after="isDraft ? 'Preview' : 'After'" />
      <MembershipTip
        v-if="pointer && probe.answer.value?.value"
        :result="probe.answer.value.args[0]"
        :memberships="probe.answer.value.value.memberships"
        :x="pointer.x"
        :y="pointer.y"
      >
        {{ image.isGrey ? `Level ${probe.answer.value.value.levels[0]}` : probe.answer.value.value.hex }} at
        {{ probe.answer.value.args[1] }}, {{ probe.answer.value.args[2] }}
      </MembershipTip>
    </div>
    <QueryStatus :state="state" />
    <slot name="caption" />
  </section>
</template>

<style scoped>
.viewer {
  gap: 6px;
}
.zoom {
  gap: 0;
  margin-left: auto;
}
.level {
  min-width: 46px;
  text-align: center;
}
.stage {
  position: relative;
  flex: 1;
  min-height: 220px;
}
.frame {
  position: absolute;
  inset: 0;
  overflow: hidden;
  border-radius: 4px;
  background: var(--ground);
  cursor: grab;
  touch-action: none;
}
.picking {
  cursor: crosshair;
}
.cursor {
  position: absolute;
  width: 14px;
  height: 14px;
  border: 2px solid #fff;
  border-radius: 50%;
  outline: 2px solid #000;
  translate: -50% -50%;
  pointer-events: none;
}
</style>
