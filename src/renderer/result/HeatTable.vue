<script setup lang="ts">
// A table with a row for each of a result's groups, whose cells are shaded by their size.
import { computed } from 'vue';
import type { Result } from '@shared/result';
import GroupBadge from '../ui/GroupBadge.vue';

const props = defineProps<{
  result: Result;
  label: string;
  head: string[];
  cells: number[][];
  format: (value: number) => string;
  full?: number;
}>();

const MAX_SHOWN = 40;
const largest = computed(() => props.full ?? props.cells.reduce((most, row) => Math.max(most, ...row), 0));
const shade = (value: number): string =>
  `color-mix(in srgb, var(--accent) ${(36 * value) / largest.value || 0}%, transparent)`;
</script>

<template>
  <div class="scrolls" tabindex="0" role="group" :aria-label="label">
    <table>
      <thead>
        <tr>
          <td />
          <th v-for="(name, k) in head.slice(0, MAX_SHOWN)" :key="k" scope="col" class="number">{{ name }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(row, j) in cells.slice(0, MAX_SHOWN)" :key="j">
          <th scope="row"><GroupBadge :result="result" :group="j" has-name /></th>
          <td
            v-for="(value, k) in row.slice(0, MAX_SHOWN)"
            :key="k"
            class="number"
            :style="{ background: shade(value) }"
          >
            {{ Number.isNaN(value) ? '' : format(value) }}
          </td>
        </tr>
      </tbody>
    </table>
    <p v-if="Math.max(head.length, cells.length) > MAX_SHOWN" class="muted small">
      Only the first {{ MAX_SHOWN }} are shown.
    </p>
  </div>
</template>
