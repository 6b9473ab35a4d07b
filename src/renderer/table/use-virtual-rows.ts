import { useResizeObserver } from '@vueuse/core';
import { computed, ref, shallowRef, watch, type Ref } from 'vue';

export const ROW_HEIGHT = 27;
/** Browsers cap an element's height, so a longer list scrolls in proportion. */
const TALLEST = 4_000_000;

/** Which rows of a long list are in view, under one header row. */
export function useVirtualRows(total: Ref<number>) {
  const scroller = shallowRef<HTMLElement | null>(null);
  const [width, height, left] = [ref(0), ref(0), ref(0)];
  // `useElementSize` would force a layout in the very task that builds the table.
  useResizeObserver(scroller, ([{ contentRect }]) => {
    [width.value, height.value] = [contentRect.width, contentRect.height];
  });
  const place = ref(0);
  const visible = computed(() => Math.max(1, Math.floor(height.value / ROW_HEIGHT) - 1));
  const last = computed(() => Math.max(0, total.value - visible.value));
  const travel = computed(() => Math.min(TALLEST, last.value * ROW_HEIGHT));
  const first = computed(() => Math.min(last.value, Math.round(place.value)));
  let ownTop = 0;

  function scrollTo(row: number): void {
    place.value = Math.max(0, Math.min(last.value, row));
    if (!scroller.value) return;
    scroller.value.scrollTop = (travel.value * place.value) / (last.value || 1);
    ownTop = scroller.value.scrollTop;
  }

  function onScroll(): void {
    const top = scroller.value?.scrollTop ?? 0;
    left.value = scroller.value?.scrollLeft ?? 0;
    if (top !== ownTop) place.value = (last.value * (ownTop = top)) / (travel.value || 1);
  }

  /** In proportion, one notch of the wheel would skip rows. */
  function onWheel(event: WheelEvent): void {
    if (travel.value < TALLEST || event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) return;
    event.preventDefault();
    scrollTo(place.value + event.deltaY / ROW_HEIGHT);
  }

  function reveal(row: number): void {
    if (row < first.value) scrollTo(row);
    else if (row >= first.value + visible.value) scrollTo(row - visible.value + 1);
  }

  watch(travel, () => scrollTo(place.value), { flush: 'post' });
  return { scroller, first, visible, width, height, left, travel, scrollTo, reveal, onScroll, onWheel };
}
