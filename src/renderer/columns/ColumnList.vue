<script setup lang="ts">
import { computed, ref } from 'vue';
import { having, SINGLE_ROLES, withRole, type ColumnSpec, type Role } from '@shared/tables/columns';
import type { TableOverview } from '@shared/tables/overview';
import { withColumns, type TableRecipe } from '@shared/tables/recipe';
import { capitalised, count } from '@shared/wording/format';
import { useSession } from '../work/session';

const props = defineProps<{ recipe: TableRecipe; overview: TableOverview }>();
defineEmits<{ reading: [] }>();

const ROLES = {
  feature: 'Feature',
  rowName: 'Row name',
  knownClass: 'Known class',
  weight: 'Weight',
  ignored: 'Ignored',
};
const KINDS = { number: 'Number', text: 'Text', date: 'Date', empty: 'Empty', unclear: 'Unclear number' };
const PAGE = 14;

const { setRecipe } = useSession();
const search = ref('');
const most = ref(PAGE);
const matching = computed(() =>
  props.overview.columns
    .map((column, k) => ({ ...column, k }))
    .filter(({ name }) => name.toLowerCase().includes(search.value.toLowerCase())),
);

const roleIn = (specs: ColumnSpec[], k: number): Role => specs.find(({ place }) => place === k)?.role ?? 'ignored';

function setRole(k: number, role: Role): void {
  const { columns } = props.recipe;
  const others = SINGLE_ROLES.includes(role) ? [] : having(columns, role).map(({ place }) => place);
  const places = [...others, k].sort((a, b) => a - b);
  setRecipe(withColumns(props.recipe, withRole(columns, role, places)));
}

/** A saved model fixes the features, and text can be neither a feature nor a weight. */
function isBarred(k: number, role: Role): boolean {
  if (props.recipe.saved && (role === 'feature') !== (roleIn(props.recipe.columns, k) === 'feature')) return true;
  return (role === 'feature' || role === 'weight') && !['number', 'unclear'].includes(props.overview.columns[k].kind);
}

/** Why a column was not made a feature, while it still has the role that it was given. */
function remark(k: number): string {
  const [first, now] = [roleIn(props.overview.specs, k), roleIn(props.recipe.columns, k)];
  return first !== 'feature' && first === now ? `. ${capitalised(props.overview.columns[k].reason)}.` : '';
}

function bars(histogram: number[]): string {
  const tallest = Math.max(...histogram);
  const step = Math.min(10, 42 / histogram.length);
  return histogram
    .map((size, i) => `M${i * step} 14v${size && -Math.max(1, (14 * size) / tallest)}h${step - 1}V14z`)
    .join('');
}
</script>

<template>
  <section class="stack tight">
    <div class="row">
      <h2 class="grow">Columns</h2>
      <button class="link" @click="$emit('reading')">How it was read…</button>
    </div>
    <input
      v-if="overview.columns.length > PAGE"
      v-model="search"
      type="search"
      aria-label="Find a column"
      placeholder="Find a column"
    />
    <ul class="plain">
      <li
        v-for="{ k, name, kind, missing, histogram, reason } in matching.slice(0, most)"
        :key="k"
        :class="{ feature: roleIn(recipe.columns, k) === 'feature' }"
      >
        <span class="clipped name" :title="name">{{ name }}</span>
        <select
          :aria-label="`Role of ${name}`"
          :title="`${capitalised(reason)}.`"
          :value="roleIn(recipe.columns, k)"
          @change="setRole(k, ($event.target as HTMLSelectElement).value as Role)"
        >
          <option v-for="(label, role) in ROLES" :key="role" :value="role" :disabled="isBarred(k, role)">
            {{ label }}
          </option>
        </select>
        <span class="row muted small details">
          <svg width="42" height="14" aria-hidden="true"><path :d="bars(histogram)" /></svg>
          <span class="grow"> {{ KINDS[kind] }}{{ missing ? `, ${count(missing)} missing` : '' }}{{ remark(k) }} </span>
        </span>
      </li>
    </ul>
    <button v-if="matching.length > most" class="link" @click="most += 50">
      Show more ({{ count(matching.length - most) }} left)
    </button>
    <p v-if="matching.length === 0" class="muted">No column has that in its name.</p>
  </section>
</template>

<style scoped>
li {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 106px;
  align-items: center;
  gap: 0 6px;
  padding: 4px 0;
  border-top: 1px solid var(--line);
}
select {
  min-height: 24px;
  padding-block: 0;
  font-size: 0.92rem;
}
.details {
  grid-column: 1 / -1;
  align-items: start;
}
svg {
  flex: none;
  margin-top: 1px;
  fill: var(--edge);
}
.feature svg {
  fill: var(--accent);
}
li:not(.feature) .name {
  color: var(--muted);
}
</style>
