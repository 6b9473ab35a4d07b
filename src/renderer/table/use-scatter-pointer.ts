import type { Chart } from 'chart.js';
import { onWatcherCleanup, shallowRef, watch, type Ref } from 'vue';
import type { Bounds } from '@shared/tables/views';
import { boundsBetween, pointAt } from './scatter-interaction';

const MIN_DRAG_PIXELS = 5;

interface Reactions {
  onBrush(bounds: Bounds): void;
  /** With the place in the plot of the clicked row, or null for a click on nothing. */
  onClick(at: number | null): void;
}

/** Hovering, clicking and brushing. With Shift held, a drag is left to the zoom plugin, which pans. */
export function useScatterPointer(chart: Ref<Chart | undefined>, reactions: Reactions) {
  const hovered = shallowRef<{ at: number; x: number; y: number } | null>(null);
  const dragged = shallowRef<Bounds | null>(null);

  watch(chart, (drawn) => {
    if (!drawn) return;
    const listening = new AbortController();
    const on = (name: `pointer${'down' | 'move' | 'up' | 'leave'}`, listener: (event: PointerEvent) => void): void =>
      drawn.canvas.addEventListener(name, listener, { signal: listening.signal });
    let start: PointerEvent | null = null;
    on('pointerdown', (event) => {
      start = event.shiftKey || event.button !== 0 ? null : event;
      if (start) drawn.canvas.setPointerCapture(event.pointerId);
    });
    on('pointermove', (event) => {
      if (start && Math.hypot(event.offsetX - start.offsetX, event.offsetY - start.offsetY) > MIN_DRAG_PIXELS)
        dragged.value = boundsBetween(drawn, start, event);
      const at = event.buttons ? null : pointAt(drawn, event);
      hovered.value = at === null ? null : { at, x: event.offsetX, y: event.offsetY };
    });
    on('pointerup', (event) => {
      if (dragged.value) reactions.onBrush(dragged.value);
      else if (start) reactions.onClick(pointAt(drawn, event));
      [start, dragged.value] = [null, null];
    });
    on('pointerleave', () => (hovered.value = null));
    onWatcherCleanup(() => {
      listening.abort();
      hovered.value = null;
    });
  });
  return { hovered, dragged };
}
