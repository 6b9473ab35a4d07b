<script setup lang="ts">
import { dequal } from 'dequal';
import { computed } from 'vue';
import type { TableResult } from '@shared/tables/result';
import { count, counted } from '@shared/wording/format';
import { NO_FILTER } from '@shared/tables/views';
import { fieldValue } from '../ui/field-value';
import { useExploration } from './exploration';

defineProps<{ result: TableResult; total: number }>();

const { filter, setFilter } = useExploration();
const sure = computed(() => Math.round(100 * (filter.value.below ?? 1)));
const isFiltered = computed(() => !dequal(filter.value, NO_FILTER));
</script>

<template>
  <div class="row wrap filters">
    <input
      type="search"
      aria-label="Search the rows"
      placeholder="Search"
      :value="filter.search"
      @input="setFilter({ search: fieldValue($event) })"
    />
    <select
      aria-label="Cluster to show"
      :value="filter.group ?? 0"
      @change="setFilter({ group: Number(fieldValue($event)) || null })"
    >
      <option :value="0">All clusters</option>
      <option v-for="(name, j) in result.names" :key="j" :value="j + 1">{{ name }}</option>
    </select>
    <label class="row">
      <input
        type="range"
        min="20"
        max="100"
        aria-label="Rows below this percentage sure"
        :value="sure"
        @input="setFilter({ below: fieldValue($event) === '100' ? null : Number(fieldValue($event)) / 100 })"
      />
      <span class="threshold">{{ filter.below === null ? 'However sure' : `Below ${sure}% sure` }}</span>
    </label>
    <label v-if="result.far !== null" class="row"
      ><input type="checkbox" :checked="filter.isFar" @change="setFilter({ isFar: !filter.isFar })" />Far from every
      centre</label
    >
    <span class="muted total" role="status"
      >{{ isFiltered ? `${count(total)} of ` : '' }}{{ counted(result.rows.read, 'row')
      }}{{ filter.brush ? ', selected in the chart' : '' }}</span
    >
    <button v-if="isFiltered" class="link" @click="filter = NO_FILTER">Clear</button>
  </div>
</template>

<style scoped>
.filters {
  gap: 4px 10px;
}
[type='search'],
select {
  width: 128px;
}
[type='range'] {
  width: 110px;
}
.threshold {
  min-width: 108px;
}
.total {
  margin-left: auto;
}
</style>
