<script setup lang="ts">
import { Lasso, Scan, ZoomIn, ZoomOut } from '@lucide/vue';
import type { Chart, ChartConfiguration } from 'chart.js';
import zoomPlugin from 'chartjs-plugin-zoom';
import { dequal } from 'dequal';
import { computed, ref, shallowRef, watch } from 'vue';
import { SCATTER_ROWS, scatterChart, shownAxes } from '@shared/charts/scatter';
import { having } from '@shared/tables/columns';
import { isByShape } from '@shared/tables/curves';
import type { TableResult } from '@shared/tables/result';
import { NO_FILTER, type Bounds } from '@shared/tables/views';
import { bridge } from '../bridge';
import { useTheme } from '../ui/use-theme';
import ChartCard from '../ui/ChartCard.vue';
import IconButton from '../ui/IconButton.vue';
import MembershipTip from '../ui/MembershipTip.vue';
import QueryStatus from '../ui/QueryStatus.vue';
import { useQuery } from '../ui/use-query';
import { useExploration } from './exploration';
import MapViews from './MapViews.vue';
import { boundsOf, decorations, mapImage, pointBeside, type Decorations } from './scatter-interaction';
import SelectionBar from './SelectionBar.vue';
import { useScatterPointer, type SelectionTool } from './use-scatter-pointer';

const props = defineProps<{ result: TableResult }>();
defineEmits<{ list: [] }>();

const WAYS: Partial<Record<string, number[]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** With Shift held, an arrow key goes about this far. */
const LONG_STRIDE_PIXELS = 60;

const isMac = navigator.userAgent.includes('Mac');
const theme = useTheme();
const exploration = useExploration();
const { filter, selection, hasSelection, selectedRow, picked, togglePicked, setFilter } = exploration;
const best = useQuery(() => [props.result], bridge.bestAxes);
const bestAxes = computed(() => (best.answer.value?.args[0].id === props.result.id ? best.answer.value.value : null));
const wantedAxes = computed(() => exploration.axes.value ?? bestAxes.value?.overall ?? null);
const tool = ref<SelectionTool>('box');
const drawn = shallowRef<Chart>();
const view = shallowRef<Bounds | null>(null);
const zoomedTo = shallowRef<Bounds | null>(null);

/** A selected row that the sample lacks is added to it. */
const extraRow = shallowRef<number | null>(null);
type PlotArgs = Parameters<typeof bridge.plot>;
// The last picture stays until the view for a new result is known.
const plotArgs = computed<PlotArgs | null>((before) =>
  wantedAxes.value ? [props.result, wantedAxes.value, selection.value, SCATTER_ROWS, extraRow.value] : (before ?? null),
);
const { answer, state } = useQuery(() => plotArgs.value, bridge.plot);
const axes = computed(() => answer.value?.args[1] ?? []);
watch(
  () => JSON.stringify([answer.value?.args[0].id, axes.value]),
  () => (zoomedTo.value = null),
);
watch([selectedRow, answer], ([row, now]) => {
  if (row !== null && now && !now.value.rows.includes(row)) extraRow.value = row;
});

const hasRegions = computed(
  () =>
    props.result.columns.length === 2 &&
    answer.value?.args[0].id === props.result.id &&
    axes.value[0].of === 'column' &&
    axes.value[0].index !== axes.value[1].index &&
    !isByShape(props.result) &&
    having(props.result.recipe.columns, 'feature').every(({ type }) => type === 'number'),
);
const map = useQuery(
  () => (hasRegions.value && view.value ? [props.result, axes.value[0].index === 1, view.value] : null),
  bridge.membershipMap,
);
const mapLayer = computed(
  () =>
    map.answer.value && {
      image: mapImage(map.answer.value.value, map.answer.value.args[0]),
      bounds: map.answer.value.args[2],
    },
);

const rowAt = (at: number | null | undefined): number | null =>
  typeof at === 'number' ? (answer.value?.value.rows[at] ?? null) : null;
const { hovered, dragged } = useScatterPointer(drawn, tool, {
  onBrush(outline) {
    picked.value = [];
    setFilter({ brush: { x: axes.value[0], y: axes.value[1], outline } });
  },
  onClick(at, { ctrlKey, metaKey }) {
    const row = rowAt(at);
    if (row !== null && (ctrlKey || metaKey)) return togglePicked(row);
    selectedRow.value = row;
    if (row === null && filter.value.brush) setFilter({ brush: null });
  },
});
useQuery(() => (dragged.value ? [props.result, axes.value] : null), bridge.placeRows);
const tip = useQuery(
  () => (hovered.value ? [props.result, NO_FILTER, exploration.sort.value, rowAt(hovered.value.at) ?? 0] : null),
  bridge.findRow,
);

const decorated = computed((): Decorations => {
  const { brush } = selection.value;
  const at = answer.value?.value.rows.indexOf(selectedRow.value ?? -1) ?? -1;
  const [x, y] = answer.value && at >= 0 ? shownAxes(answer.value.args[0], answer.value.value) : [];
  return {
    theme: theme.value,
    map: hasRegions.value ? mapLayer.value : null,
    outline: dragged.value ?? (brush && dequal([brush.x, brush.y], axes.value) ? brush.outline : null),
    selected: x && y && !Number.isNaN(x.values[at] + y.values[at]) ? { x: x.values[at], y: y.values[at] } : null,
  };
});

function onKey(event: KeyboardEvent): void {
  const way = WAYS[event.key];
  if (!drawn.value?.ctx || !(way ?? event.key === ' ')) return;
  event.preventDefault();
  const stride = event.shiftKey ? LONG_STRIDE_PIXELS : 0;
  if (way)
    selectedRow.value = rowAt(pointBeside(drawn.value, decorated.value.selected, way, stride)) ?? selectedRow.value;
  else if (selectedRow.value !== null) togglePicked(selectedRow.value);
}
watch(decorated, () => drawn.value?.ctx && drawn.value.draw());

function onZoomed({ chart }: { chart: Chart }): void {
  zoomedTo.value = view.value = boundsOf(chart);
}

const chart = computed(() => {
  if (!answer.value) return null;
  const definition = scatterChart(answer.value.args[0], answer.value.value, theme.value);
  const { options, plugins = [] } = definition.config;
  const zoom = {
    zoom: { wheel: { enabled: true, modifierKey: isMac ? 'meta' : 'ctrl' }, onZoomComplete: onZoomed },
    pan: { enabled: true, modifierKey: 'shift', onPanComplete: onZoomed },
  } as const;
  const config: ChartConfiguration = {
    ...definition.config,
    options: { ...options, events: [], plugins: { ...options?.plugins, zoom } },
    plugins: [zoomPlugin, ...plugins, decorations(() => decorated.value)],
  };
  return { ...definition, config };
});

function onDrawn(fresh: Chart): void {
  drawn.value = fresh;
  const kept = zoomedTo.value;
  if (kept) {
    fresh.zoomScale('x', { min: kept.left, max: kept.right });
    fresh.zoomScale('y', { min: kept.bottom, max: kept.top });
  }
  view.value = boundsOf(fresh);
}

function zoomBy(factor: number | null): void {
  if (!drawn.value?.ctx) return;
  if (factor) drawn.value.zoom(factor);
  else drawn.value.resetZoom();
  view.value = boundsOf(drawn.value);
  zoomedTo.value = factor ? view.value : null;
}
</script>

<template>
  <ChartCard v-if="chart" :chart="chart" class="map" @drawn="onDrawn">
    <template #heading>
      <h3 v-if="result.columns.length < 2">{{ chart.title }}</h3>
      <MapViews
        v-else-if="best.answer.value"
        :result="result"
        :best="bestAxes ?? best.answer.value.value"
        :model-value="wantedAxes ?? axes"
        @update:model-value="exploration.axes.value = $event"
      />
      <span class="row zoom">
        <IconButton
          label="Select with a lasso"
          hint="Select with a lasso, and not a box"
          :icon="Lasso"
          :aria-pressed="tool === 'lasso'"
          @click="tool = tool === 'lasso' ? 'box' : 'lasso'"
        />
        <IconButton label="Zoom out" :icon="ZoomOut" @click="zoomBy(0.6)" />
        <IconButton
          label="Zoom in"
          :hint="`Zoom in. ${isMac ? 'Command' : 'Ctrl'} and the wheel also zoom, and Shift and a drag pans.`"
          :icon="ZoomIn"
          @click="zoomBy(1.3)"
        />
        <IconButton v-if="zoomedTo" label="Show the whole map" :icon="Scan" @click="zoomBy(null)" />
      </span>
    </template>
    <template #overlay>
      <div
        class="keys"
        tabindex="0"
        role="application"
        aria-label="Map. The arrow keys open a row, with Shift a further one, and the space bar ticks it."
        @keydown="onKey"
      />
      <MembershipTip
        v-if="hovered && tip.answer.value"
        :result="tip.answer.value.args[0]"
        :memberships="tip.answer.value.value.view.memberships"
        :x="hovered.x"
        :y="hovered.y"
      >
        {{ tip.answer.value.value.view.name }}
      </MembershipTip>
    </template>
    <div class="row foot">
      <SelectionBar v-if="hasSelection" :result="result" class="grow">
        <button class="link" @click="$emit('list')">List them</button>
      </SelectionBar>
      <p v-else class="muted small">Click a point to open its row, or drag to select many.</p>
    </div>
    <QueryStatus :state="best.state.isBusy.value || best.state.failure.value ? best.state : state" />
  </ChartCard>
  <div v-else class="panel"><QueryStatus :state="bestAxes ? state : best.state" /></div>
</template>

<style scoped>
.map {
  --chart-height: 170px;
}
.map :deep(canvas) {
  cursor: crosshair;
}
.keys {
  position: absolute;
  inset: 0;
  border-radius: 6px;
  pointer-events: none;
}
.foot {
  min-height: 28px;
}
</style>
