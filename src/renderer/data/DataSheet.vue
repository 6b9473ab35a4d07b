<script setup lang="ts">
// Only the rows and columns in sight are drawn, and fetched in blocks around them.
import { dequal } from 'dequal';
import { computed } from 'vue';
import { range } from '@core/arrays';
import type { TableRecipe } from '@shared/tables/recipe';
import { count } from '@shared/wording/format';
import { shortNames, textWidth } from '@shared/wording/short-names';
import { bridge } from '../bridge';
import { ROW_HEIGHT, useVirtualRows } from '../table/use-virtual-rows';
import VirtualRows from '../table/VirtualRows.vue';
import QueryStatus from '../ui/QueryStatus.vue';
import { useQuery } from '../ui/use-query';
import { useColumnBoard } from './column-board';
import ColumnHeading from './ColumnHeading.vue';

const props = defineProps<{ recipe: TableRecipe; rows: number }>();

const [ROW_BLOCK, COLUMN_BLOCK] = [40, 4];
const [NARROW, WIDE] = [156, 216];
/** Names up to this long fit two lines of a narrow column, and the longest that are shown fit three of a wide one. */
const [SHORT_NAME, LONG_NAME] = [28, 68];

const { columns, specs, matching, useDistributions } = useColumnBoard();
const names = computed(() => columns.value.map(({ name }) => name));
const titles = computed(() => shortNames(names.value, LONG_NAME));
const hasLongNames = computed(() => names.value.some((name) => textWidth(name) > SHORT_NAME));
/** The heading's height, in rows. */
const headRows = computed(() => (hasLongNames.value ? 6 : 5.3));

const total = computed(() => props.rows + Math.ceil(headRows.value) - 1);
const list = useVirtualRows(total);
const { first, visible, left, width: room } = list;

const margin = computed(() => 28 + 8 * count(props.rows).length);
const width = computed(() => {
  const even = Math.floor((room.value - margin.value) / matching.value.length);
  return Math.max(hasLongNames.value ? WIDE : NARROW, Math.min(2 * NARROW, even));
});
/** One column more than is in sight on each side, so that the Tab key always finds the next. */
const start = computed(() => Math.max(0, Math.floor(left.value / width.value) - 1));
const end = computed(() => Math.ceil((left.value + room.value) / width.value) + 1);
const drawn = computed(() => matching.value.slice(start.value, end.value));

const blockOf = (at: number, size: number): number => size * Math.floor(at / size);
const fetched = computed<number[]>((before = []) => {
  const places = matching.value.slice(
    blockOf(start.value, COLUMN_BLOCK),
    blockOf(end.value, COLUMN_BLOCK) + COLUMN_BLOCK,
  );
  return dequal(places, before) ? before : places;
});
const distributions = useDistributions(fetched);
const { answer, state } = useQuery(
  () => [
    props.recipe,
    fetched.value,
    Math.max(0, blockOf(first.value, ROW_BLOCK) - ROW_BLOCK),
    Math.min(500, visible.value + 3 * ROW_BLOCK),
  ],
  bridge.sheetRows,
);

const lines = computed(() => {
  const [places, from] = [answer.value?.args[1] ?? [], answer.value?.args[2] ?? 0];
  return range(Math.max(0, Math.min(visible.value, props.rows - first.value))).map((i) => {
    const row = first.value + i;
    const known = row >= from ? answer.value?.value.at(row - from) : undefined;
    return { row, isOut: known?.isOut, cells: drawn.value.map((k) => known?.cells[places.indexOf(k)] ?? '') };
  });
});
</script>

<template>
  <div class="sheet">
    <QueryStatus :state="state" />
    <VirtualRows :list="list" :width="margin + width * matching.length" aria-label="Sheet">
      <div
        role="table"
        aria-label="The table’s cells"
        :aria-rowcount="rows + 1"
        :aria-colcount="matching.length + 1"
        :style="{
          '--margin': `${margin}px`,
          '--skipped': `${start * width}px`,
          '--width': `${width}px`,
          '--row': `${ROW_HEIGHT}px`,
        }"
      >
        <div role="row" aria-rowindex="1" class="head" :style="{ height: `${headRows * ROW_HEIGHT}px` }">
          <div role="columnheader" class="margin"><span class="unseen">Row</span></div>
          <div v-for="(k, i) in drawn" :key="k" role="columnheader" :aria-colindex="start + i + 2">
            <ColumnHeading :place="k" :title="specs[k].label ?? titles[k]" :distribution="distributions.get(k)" />
          </div>
        </div>
        <div
          v-for="({ row, isOut, cells }, i) in lines"
          :key="i"
          role="row"
          :aria-rowindex="row + 2"
          :class="{ out: isOut }"
          :title="isOut ? 'This row is left out' : undefined"
        >
          <div role="rowheader" class="margin number muted">{{ count(row + 1) }}</div>
          <div
            v-for="(k, at) in drawn"
            :key="k"
            role="cell"
            class="clipped"
            :class="{ number: columns[k].kind === 'number', muted: specs[k].role === 'ignored' }"
            :title="cells[at].length > 18 ? cells[at] : undefined"
          >
            {{ cells[at] }}
          </div>
        </div>
      </div>
    </VirtualRows>
  </div>
</template>

<style scoped>
.sheet {
  position: relative;
  flex: 1;
  display: flex;
  flex-direction: column;
}
.scroller {
  outline-offset: -2px;
  scroll-padding-left: 100px;
}
[role='row'] {
  display: flex;
  height: var(--row);
  border-bottom: 1px solid var(--line);
}
[role='row'] > div {
  flex: 0 0 var(--width);
  min-width: 0;
  border-right: 1px solid var(--line);
}
[role='cell'],
[role='rowheader'] {
  padding-inline: 10px;
  line-height: calc(var(--row) - 1px);
}
[role='row'] > .margin {
  position: sticky;
  left: 0;
  z-index: 1;
  flex-basis: var(--margin);
  background: var(--ground);
  font-size: 0.92rem;
}
.margin + div {
  margin-left: var(--skipped);
}
.head {
  border-color: var(--edge);
}
[role='row']:not(.head):hover {
  background: var(--hover);
}
.out {
  color: var(--muted);
  text-decoration: line-through;
}
</style>
