<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import { clusterColor } from '@shared/groups';
import type { TableOverview } from '@shared/tables/overview';
import type { TableResult } from '@shared/tables/result';
import { count, percent } from '@shared/wording/format';
import type { RowSort, RowView } from '@shared/tables/views';
import { shortNames, textWidth } from '@shared/wording/short-names';
import { bridge } from '../bridge';
import EmptyState from '../ui/EmptyState.vue';
import GroupBadge from '../ui/GroupBadge.vue';
import QueryStatus from '../ui/QueryStatus.vue';
import ShareBar from '../ui/ShareBar.vue';
import { useQuery } from '../ui/use-query';
import { useExploration } from './exploration';
import RowFilters from './RowFilters.vue';
import { ROW_HEIGHT, useVirtualRows } from './use-virtual-rows';
import VirtualRows from './VirtualRows.vue';

const props = defineProps<{ result: TableResult; overview: TableOverview }>();

/** Pages start at multiples of this, so that scrolling a little asks for nothing. */
const STRIDE = 20;
const MAX_COLUMNS = 50;
/** Laying out every cell of a wide table would stall the page, so later columns are filled as they scroll into view. */
const MIN_FILLED = 16;
const MIN_WIDTH = 84;
const OWN_COLUMNS: { label: string; by: RowSort['by'] | null; width: number; isNumber?: boolean }[] = [
  { label: 'Row', by: 'row', width: 96, isNumber: true },
  { label: 'Cluster', by: 'cluster', width: 126 },
  { label: 'Memberships', by: null, width: 150 },
  { label: 'Sure', by: 'certainty', width: 66, isNumber: true },
  { label: 'Runner-up', by: 'runnerUp', width: 126 },
  { label: 'Margin', by: 'margin', width: 80, isNumber: true },
];

const { filter, sort, selectedRow, picked, togglePicked } = useExploration();
const total = ref(0);
const list = useVirtualRows(total);
const { first, visible, scrollTo, reveal } = list;
const right = computed(() => list.left.value + list.width.value);
const filled = computed(() => Math.min(MAX_COLUMNS, Math.max(MIN_FILLED, Math.ceil(right.value / MIN_WIDTH))));
const { answer, state } = useQuery(
  () => [
    props.result,
    filter.value,
    sort.value,
    first.value - (first.value % STRIDE),
    Math.min(500, visible.value + STRIDE),
  ],
  bridge.rowPage,
);
watch(answer, (page) => (total.value = page?.value.total ?? 0));
watch([filter, sort], () => scrollTo(0));

const paged = computed(() => answer.value?.args[0] ?? props.result);
const colors = computed(() => paged.value.names.map((_, j) => clusterColor(paged.value, j)));
const labels = computed(() => {
  const given = new Map(props.result.recipe.columns.map(({ place, label }) => [place, label]));
  return shortNames(
    props.overview.columns.slice(0, MAX_COLUMNS).map(({ name }) => name),
    22,
  ).map((short, k) => given.get(k) ?? short);
});
const columns = computed(() => [
  ...OWN_COLUMNS.map((column) => ({ ...column, name: column.label })),
  ...props.overview.columns.slice(0, MAX_COLUMNS).map(({ name, kind }, by) => ({
    name,
    label: labels.value[by],
    by,
    width: Math.min(190, Math.max(kind === 'number' ? MIN_WIDTH : 116, 36 + 7.4 * textWidth(labels.value[by]))),
    isNumber: kind === 'number',
  })),
]);
/** Until the next page comes, the nearest rows of the last one stay in view. */
const rows = computed(() => {
  const page = answer.value?.value ?? { first: 0, rows: [] };
  const start = Math.max(0, Math.min(first.value - page.first, page.rows.length - visible.value));
  return page.rows.slice(start, start + visible.value).map((view, i) => ({ ...view, place: page.first + start + i }));
});

const selection = useQuery(
  () => (selectedRow.value === null ? null : [props.result, filter.value, sort.value, selectedRow.value]),
  bridge.findRow,
);
// The list changes its size when the row's panel opens, and has no rows until its first page comes.
watch(
  [() => selection.answer.value?.args[3], visible, () => total.value > 0],
  () => {
    const place = selection.answer.value?.value.place ?? -1;
    if (place >= 0) reveal(place);
  },
  { flush: 'post' },
);

async function moveSelection(by: number): Promise<void> {
  const from = rows.value.find(({ row }) => row === selectedRow.value)?.place ?? first.value - Math.sign(by);
  const outcome = await bridge.rowPage(
    props.result,
    filter.value,
    sort.value,
    Math.max(0, Math.min(total.value - 1, from + by)),
    1,
  );
  if (outcome.status === 'done') selectedRow.value = outcome.value.rows.at(0)?.row ?? null;
}

const sortBy = (by: RowSort['by']): RowSort =>
  (sort.value = { by, descending: sort.value.by === by && !sort.value.descending });
const shareOf = ({ memberships }: RowView, label: number): number => memberships[label - 1] ?? 0;
const spoken = ({ memberships }: RowView): string =>
  memberships.flatMap((share, j) => (share >= 0.005 ? [`${paged.value.names[j]} ${percent(share)}`] : [])).join(', ');
</script>

<template>
  <section class="panel stack" aria-label="Memberships">
    <RowFilters :result="result" :has-few-values="answer?.value.hasFewValues ?? false" />
    <QueryStatus :state="state" />
    <VirtualRows
      :list="list"
      aria-label="Rows. The arrow keys open one, and the space bar ticks it."
      @keydown.down.prevent="moveSelection(1)"
      @keydown.up.prevent="moveSelection(-1)"
      @keydown.space.self.prevent="selectedRow === null || togglePicked(selectedRow)"
    >
      <table
        :aria-rowcount="total + 1"
        :style="{
          width: `${columns.reduce((sum, { width }) => sum + width, 0)}px`,
          '--row-height': `${ROW_HEIGHT}px`,
        }"
      >
        <thead>
          <tr aria-rowindex="1">
            <th
              v-for="({ name, label, by, width, isNumber }, k) in columns"
              :key="k"
              scope="col"
              :class="{ number: isNumber }"
              :style="{ width: `${width}px` }"
              :aria-sort="sort.by === by ? (sort.descending ? 'descending' : 'ascending') : undefined"
            >
              <button v-if="by !== null" class="link clipped" :title="`Sort by ${name}`" @click="sortBy(by)">
                {{ sort.by === by ? (sort.descending ? '▼ ' : '▲ ') : '' }}{{ label }}
              </button>
              <template v-else>{{ label }}</template>
            </th>
          </tr>
        </thead>
        <tbody>
          <tr
            v-for="(view, i) in rows"
            :key="i"
            :aria-rowindex="view.place + 2"
            :class="{ chosen: view.row === selectedRow }"
            @click="selectedRow = view.row === selectedRow ? null : view.row"
          >
            <th scope="row" class="number muted">
              <input
                type="checkbox"
                tabindex="-1"
                :aria-label="`Tick ${view.name}`"
                :checked="picked.includes(view.row)"
                @click.stop="togglePicked(view.row)"
              />{{ count(view.row + 1) }}
            </th>
            <template v-if="view.label">
              <td><GroupBadge :result="paged" :group="view.label - 1" has-name /></td>
              <td>
                <span class="row"
                  ><ShareBar class="grow" :shares="view.memberships" :colors="colors" :label="spoken(view)" /><b
                    v-if="view.isFar"
                    class="far small"
                    >far</b
                  ><b
                    v-if="view.hasFewValues"
                    class="far small"
                    title="Half or more of its clustered values are missing"
                    >few values</b
                  ><b v-if="view.isTaught" class="taught small" title="You said which group it is in">taught</b></span
                >
              </td>
              <td class="number">{{ percent(shareOf(view, view.label), 1) }}</td>
              <td><GroupBadge v-if="view.runnerUp" :result="paged" :group="view.runnerUp - 1" has-name /></td>
              <td class="number">{{ percent(shareOf(view, view.label) - shareOf(view, view.runnerUp), 1) }}</td>
            </template>
            <td v-else colspan="5" class="muted">No cluster: it was left out, or its values are missing</td>
            <td
              v-for="(cell, k) in view.cells.slice(0, filled)"
              :key="k"
              :class="{ number: overview.columns[k]?.kind === 'number' }"
            >
              {{ cell }}
            </td>
          </tr>
        </tbody>
      </table>
      <EmptyState
        v-if="answer && total === 0"
        title="No row matches"
        text="Loosen the search, the cluster or the threshold."
      />
    </VirtualRows>
    <p v-if="overview.columns.length > MAX_COLUMNS" class="muted small">
      The first {{ MAX_COLUMNS }} of {{ count(overview.columns.length) }} source columns are shown. Exports have them
      all.
    </p>
  </section>
</template>

<style scoped>
.panel {
  gap: 4px;
  padding-block: 6px 2px;
}
.scroller {
  min-height: 96px;
}
table {
  min-width: 100%;
  table-layout: fixed;
}
th,
td {
  height: var(--row-height);
  padding-block: 0;
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}
thead button.link,
thead button.link:hover:enabled {
  max-width: 100%;
  color: inherit;
  outline-offset: -2px;
  vertical-align: middle;
}
tbody tr:hover:not(.chosen) {
  background: var(--hover);
}
[type='checkbox'] {
  float: left;
  margin: 3px 0 0;
}
.taught {
  color: var(--accent);
}
.far {
  color: var(--warning);
}
</style>
