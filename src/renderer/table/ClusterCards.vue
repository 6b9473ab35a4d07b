<script setup lang="ts">
import { computed } from 'vue';
import type { TableResult } from '@shared/tables/result';
import { amountOf, marksOf, UNMARKED } from '@shared/wording/findings';
import { figure, percent } from '@shared/wording/format';
import { sharesOf } from '@shared/result';
import { bridge } from '../bridge';
import GroupHeading from '../result/GroupHeading.vue';
import QueryStatus from '../ui/QueryStatus.vue';
import { useQuery } from '../ui/use-query';
import { useExploration } from './exploration';

const props = defineProps<{ result: TableResult }>();

const { filter, selectedRow, setFilter } = useExploration();
const { answer, state } = useQuery(() => [props.result], bridge.profiles);
const cards = computed(() => {
  const { result } = props;
  const profiles = answer.value?.args[0].id === result.id ? answer.value.value : null;
  return sharesOf(result).map((share, j) => ({
    share,
    marks: profiles && j < result.model.centers.length ? marksOf(result, profiles, j) : null,
    typical: profiles?.typical[j] ?? [],
  }));
});
</script>

<template>
  <section class="cards" aria-label="Clusters">
    <QueryStatus :state="state" />
    <article
      v-for="({ share, marks, typical }, j) in cards"
      :key="j"
      class="panel"
      :class="{ chosen: filter.group === j + 1 }"
    >
      <GroupHeading
        :result="result"
        :group="j"
        :is-alone="filter.group === j + 1"
        @isolate="setFilter({ group: filter.group === j + 1 ? null : j + 1 })"
      />
      <p class="muted small">
        {{ amountOf(result, result.sizes[j]) }} ({{ percent(share) }}), fuzzy size {{ figure(result.fuzzySizes[j], 3) }}
      </p>
      <ul v-if="marks?.length" class="plain small">
        <li v-for="{ standing, isHigher, column, own, overall } in marks" :key="column">
          <span class="arrow muted" aria-hidden="true">{{ isHigher ? '▲' : '▼' }}</span>
          <span class="grow"
            >{{ standing }} <b>{{ column }}</b></span
          >
          <span class="muted" :title="`${own} at the centre, against ${overall} overall`"
            >{{ own }} vs {{ overall }}</span
          >
        </li>
      </ul>
      <p v-else class="small">
        {{ j >= result.model.centers.length ? 'Far from every centre.' : marks ? UNMARKED : '' }}
      </p>
      <p v-if="typical.length" class="row wrap small typical">
        <span class="muted">Typical:</span>
        <button v-for="{ row, name } in typical" :key="row" class="link clipped" @click="selectedRow = row">
          {{ name }}
        </button>
      </p>
    </article>
  </section>
</template>

<style scoped>
.cards {
  position: relative;
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  align-content: start;
  gap: 8px;
  overflow: auto;
  contain: size;
}
.panel {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 3px;
  padding: 6px 10px;
}
.chosen {
  border-color: var(--accent);
}
li {
  display: flex;
  gap: 6px;
  overflow-wrap: anywhere;
}
.arrow {
  font-size: 9px;
  line-height: 17px;
}
.typical {
  gap: 0 8px;
}
.typical button {
  max-width: 100%;
}
</style>
