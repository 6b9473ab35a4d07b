// What the table and the charts share: the filter, the order, and the selected row.
import { inject, provide, ref, shallowRef, watch, type InjectionKey, type Ref } from 'vue';
import { usualAxes } from '@shared/charts/scatter';
import { haveSameRows } from '@shared/tables/recipe';
import type { TableResult } from '@shared/tables/result';
import { NO_FILTER, type Axis, type RowFilter, type RowSort } from '@shared/tables/views';

const BY_ROW: RowSort = { by: 'row', descending: false };

function createExploration(shown: Ref<TableResult | null>) {
  const filter = shallowRef(NO_FILTER);
  const sort = shallowRef(BY_ROW);
  const selectedRow = ref<number | null>(null);
  const axes = shallowRef<Axis[]>([]);

  // Synchronous, so that no view asks about a new result with the old one's clusters or columns.
  watch(
    shown,
    (result, before) => {
      if (!result || result.id === before?.id) return;
      filter.value = { ...filter.value, group: null, brush: null, isFar: false };
      if (result.columns.join('\n') !== before?.columns.join('\n')) axes.value = usualAxes(result);
      if (before && !haveSameRows(result.recipe, before.recipe)) [sort.value, selectedRow.value] = [BY_ROW, null];
    },
    { immediate: true, flush: 'sync' },
  );

  return {
    filter,
    sort,
    selectedRow,
    axes,
    setFilter: (change: Partial<RowFilter>) => (filter.value = { ...filter.value, ...change }),
  };
}

type Exploration = ReturnType<typeof createExploration>;

const KEY: InjectionKey<Exploration> = Symbol('exploration');

export const provideExploration = (shown: Ref<TableResult | null>): void => provide(KEY, createExploration(shown));

export const useExploration = (): Exploration => inject(KEY) as Exploration;
