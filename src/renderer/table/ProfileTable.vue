<script setup lang="ts">
import { computed, ref } from 'vue';
import { sum } from '@core/arrays';
import type { ProfilePart } from '@shared/tables/profile-order';
import { profiledClusters, totalName, type ColumnProfile, type Profiles } from '@shared/tables/profiles';
import type { TableResult } from '@shared/tables/result';
import { count, counted, figure, percent } from '@shared/wording/format';
import {
  afterName,
  partKey,
  partTitle,
  profileLines,
  shadeColor,
  testMark,
  type ProfileCell,
  type ProfileLine,
} from '@shared/wording/profile-lines';
import { numberOf, type Terms } from '@shared/wording/terms';
import GroupBadge from '../ui/GroupBadge.vue';
import { useTheme } from '../ui/use-theme';

const props = defineProps<{
  result: TableResult;
  profiles: Profiles;
  part: ProfilePart;
  terms: Terms;
  showsMedians: boolean;
  showsBases: boolean;
  showsTests: boolean;
}>();

/** About this many cells are added at a time, so that the window never stalls. */
const CELLS_PER_PAGE = 300;
const MAX_GROUPS = 40;
/** More groups than this scroll sideways. */
const FITTING_GROUPS = 6;

const theme = useTheme();
const pages = ref(1);
const title = computed(() => partTitle(props.part.isClustered, props.terms));
const clusters = computed(() =>
  profiledClusters(props.result).map((cluster, j) => ({ ...cluster, rows: props.profiles.groups[j].rows })),
);
const groups = computed(() => Math.min(MAX_GROUPS, clusters.value.length));
const areNamesShort = computed(() => clusters.value.every(({ name }) => name.length <= 12));
const hasStars = computed(() => props.showsTests && !props.part.isClustered);
const shown = computed(() => {
  const columns: ProfileLine[][] = [];
  let room = pages.value * CELLS_PER_PAGE;
  for (const lines of profileLines(props.profiles, props.part)) {
    if (room <= 0) break;
    columns.push(
      lines
        .filter(({ kind }) => kind !== 'bases' || !props.showsBases)
        .map((line) => ({
          ...line,
          cells: line.cells.filter((_, j, { length }) => j < groups.value || j === length - 1),
        })),
    );
    room -= lines.length * (groups.value + 1);
  }
  return columns;
});

const pText = (p: number): string => (p < 0.001 ? 'p < 0.001' : `p = ${figure(p, 2)}`);
const starsTip = (column: ColumnProfile | null): string | undefined =>
  column?.p === null || !column ? undefined : `${pText(column.p)}, before allowing for the number of columns`;
const sideOf = ({ mark }: ProfileCell): string => ('▲△'.includes(mark) ? 'above the rest' : 'below the rest');

function cellTip(cell: ProfileCell): string {
  const base = `Base: ${numberOf(cell.base, props.terms.row)}.`;
  if (Number.isNaN(cell.p)) return base;
  if (props.part.isClustered) return cell.mark ? `${base} It lies ${sideOf(cell)}, by construction.` : base;
  return `${base} ${cell.mark ? `It lies ${sideOf(cell)}` : 'Its difference from the rest could be chance'} (${pText(cell.p)}).`;
}
</script>

<template>
  <section class="panel stack tight" :aria-label="title">
    <h3>{{ title }}</h3>
    <p v-if="showsTests" class="muted small">{{ partKey(part.isClustered, terms) }}</p>
    <div :class="{ scrolls: groups > FITTING_GROUPS }" tabindex="0" role="group" :aria-label="`${title}, as a table`">
      <table :style="{ '--names-width': groups > 3 ? '24%' : '42%' }">
        <thead>
          <tr>
            <th scope="col"><span class="unseen">Column</span></th>
            <th v-for="({ name, rows, share }, j) in clusters.slice(0, groups)" :key="j" scope="col" class="number">
              <span class="heading" :class="{ short: areNamesShort }"
                ><GroupBadge :result="result" :group="j" /><bdi>{{ name }}</bdi></span
              >
              <span class="size">{{ count(rows) }} ({{ percent(share) }})</span>
            </th>
            <th scope="col" class="number">
              <span class="heading">{{ totalName(result, terms.row.many) }}</span>
              <span class="size">{{ count(sum(clusters.map(({ rows }) => rows))) }}</span>
            </th>
            <th v-if="hasStars" scope="col" class="number test">Test</th>
          </tr>
        </thead>
        <tbody v-for="(lines, k) in shown" :key="k">
          <tr v-for="(line, i) in lines" :key="i" :class="line.kind">
            <th
              :scope="line.cells.length ? 'row' : 'rowgroup'"
              :colspan="line.cells.length ? undefined : groups + 2"
              :style="{ paddingLeft: `${6 + 14 * line.depth}px` }"
              :title="line.column?.isRelabelled ? line.column.name : undefined"
            >
              <template v-if="line.column"
                ><bdi :class="{ name: line.depth === 0 }">{{ line.column.item }}</bdi
                >{{ afterName(line) }}</template
              >
              <template v-else>{{ line.text }}</template>
            </th>
            <td
              v-for="(cell, j) in line.cells"
              :key="j"
              class="number"
              :style="cell.shade ? { background: shadeColor(cell.shade, theme.surface) } : {}"
              :title="cellTip(cell)"
            >
              <span class="figure"
                ><span v-if="showsTests && cell.mark" class="mark" role="img" :aria-label="sideOf(cell)">{{
                  cell.mark
                }}</span
                >{{ cell.text }}</span
              >
              <span v-if="showsMedians && cell.median" class="base">({{ cell.median }})</span>
              <span v-if="showsBases" class="base">n = {{ count(cell.base) }}</span>
            </td>
            <td v-if="hasStars" class="number muted" :title="starsTip(line.column)">
              {{ line.column ? testMark(line.column) : '' }}
            </td>
          </tr>
        </tbody>
      </table>
    </div>
    <button v-if="shown.length < part.columns.length" @click="pages++">
      Show more of the profile ({{ counted(part.columns.length - shown.length, 'column') }} left)
    </button>
    <p v-if="groups < clusters.length" class="muted small">
      The first {{ groups }} clusters are shown, and the workbook has them all.
    </p>
  </section>
</template>

<style scoped>
.scrolls {
  max-height: 70vh;
}
thead th {
  position: sticky;
  top: -8px;
  background: var(--surface);
  line-height: 1.25;
  vertical-align: bottom;
}
thead th:first-child {
  width: var(--names-width);
}
.scrolls thead th {
  top: 0;
  white-space: normal;
}
th,
td {
  padding: 3px 6px;
}
/* The heading stays in view as the tab scrolls only while the table does not scroll by itself. */
@container (width < 760px) {
  [role='group'] {
    overflow: auto;
  }
  [role='group'] thead th {
    top: 0;
  }
}
@container (width >= 760px) {
  .panel:not(:has(.scrolls)) {
    min-width: min-content;
  }
}
tbody th {
  min-width: 130px;
  font-variant-numeric: normal;
}
.name,
.stem th {
  font-weight: 600;
}
:is(.stem, tr.heading) th {
  padding-top: 8px;
}
.bases,
.remark {
  color: var(--muted);
  font-size: 0.92rem;
}
span.heading {
  color: var(--text);
}
span.heading > :first-child {
  margin-right: 5px;
}
/* Over the names if any is long, so that it has its column's whole width. */
span.heading:not(.short) > :first-child {
  display: grid;
  width: fit-content;
  margin: 0 0 2px auto;
}
.short,
.figure {
  white-space: nowrap;
}
.test {
  width: 64px;
}
.size,
.base {
  display: block;
  font-weight: 400;
  white-space: nowrap;
}
.base {
  font-size: 0.82rem;
}
.mark {
  margin-right: 4px;
  font-size: 0.72em;
  vertical-align: 0.12em;
}
</style>
